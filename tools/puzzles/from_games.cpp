#include "tools/puzzles/from_games.hpp"

#include <fmt/format.h>

#include <array>

#include "engine/rules/symmetry.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/text/words.hpp"

namespace merel::puzzles {

bool MistakeCollector::is_wanted(const Record& record, Side side) const {
    const std::string name = player_name(record, side);
    return player_.empty() ? !name.starts_with("Merel (") : to_lower(name) == to_lower(player_);
}

bool MistakeCollector::concerns(const Record& record) const {
    return is_wanted(record, Side::white) || is_wanted(record, Side::black);
}

std::vector<PuzzleRecord> MistakeCollector::puzzles_of(const Review& review) {
    const Record& record = review.record;
    const Rules& rules = record.game.rules();
    const std::array wanted{is_wanted(record, Side::white), is_wanted(record, Side::black)};
    std::vector<PuzzleRecord> puzzles;
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        const Finding& turn = review.findings[index];
        if (!wanted[index_of(turn.mover())] || judge(turn) < Judgement::mistake) continue;
        ++mistakes_;
        if (!seen_.emplace(rules.variant, canonical(turn.setup.position).key).second) continue;
        std::optional<Puzzle> puzzle = puzzle_from_turn(rules, turn, analyser_);
        if (!puzzle || !selection_.admits(*puzzle)) continue;
        puzzles.push_back({std::move(*puzzle), review.colours,
                           fmt::format("{} - {}, where {} was played", player_name(record, Side::white),
                                       player_name(record, Side::black), turn_text(review, index))});
    }
    return puzzles;
}

}  // namespace merel::puzzles
