#include "tools/puzzles/from_games.hpp"

#include <fmt/format.h>

#include "engine/rules/symmetry.hpp"
#include "protocol/text/words.hpp"
#include "tools/analyse/formats/wording.hpp"

namespace merel::puzzles {

MistakeCollector::MistakeCollector(const Selection& selection, const analyse::AnalysisSettings& settings,
                                   std::string player)
    : selection_(selection),
      player_(std::move(player)),
      tables_(settings.tables),
      analyser_(settings.limits, settings.hash_mb, tables_, puzzle_detail),
      random_(selection.seed) {}

bool MistakeCollector::is_wanted(const Record& record, Side side) const {
    const std::string name = analyse::player_name(record, side);
    return player_.empty() ? !analyse::is_merel_at_a_level(name) : to_lower(name) == to_lower(player_);
}

bool MistakeCollector::concerns(const Record& record) const {
    return is_wanted(record, Side::white) || is_wanted(record, Side::black);
}

void MistakeCollector::add(const analyse::Review& review) {
    const Record& record = review.record();
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        const analyse::Finding& turn = review.findings[index];
        if (!is_wanted(record, turn.mover()) || judge(turn) < analyse::Judgement::mistake) continue;
        ++mistakes_;
        if (!seen_.insert(canonical(turn.setup.position).key).second) continue;
        std::optional<Puzzle> puzzle = make_puzzle(record.game.rules(), turn.setup, analyser_);
        // A turn may be a mistake only because it repeats a position, which a puzzle knows nothing of.
        if (!puzzle || puzzle->line.front() == turn.played->pv.front() || !selection_.admits(*puzzle)) continue;
        puzzle->source = fmt::format("{} - {}, where {} was played", analyse::player_name(record, Side::white),
                                     analyse::player_name(record, Side::black), turn_text(review, index));
        // Reservoir sampling.
        const std::size_t place = ++found_ <= selection_.count ? puzzles_.size() : random_() % found_;
        if (place >= selection_.count) continue;
        puzzles_.resize(std::max(puzzles_.size(), place + 1));
        puzzles_[place] = std::move(*puzzle);
    }
}

std::vector<Puzzle> MistakeCollector::puzzles() const {
    std::vector<Puzzle> sorted = puzzles_;
    sort_by_difficulty(sorted);
    return sorted;
}

}  // namespace merel::puzzles
