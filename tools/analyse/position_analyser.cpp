#include "tools/analyse/position_analyser.hpp"

#include <algorithm>

#include "protocol/session/table_folder.hpp"

namespace merel::analyse {
namespace {

// Among drawing turns the search prefers the more promising, but a draw is worth nothing more for that.
Line first_line(const Report& report) {
    Line line = report.lines.front();
    if (proven_verdict(line) == Verdict::draw) line.score = draw_score;
    return line;
}

}  // namespace

std::vector<PositionRef> positions_to_analyse(const Entry& entry) {
    if (!entry.record) return {};
    const Game& whole = entry.record->game;
    std::vector<PositionRef> positions;
    Game recent{whole.rules(), whole.start()};
    PositionRef place{.first_clock = whole.start().clock};
    const auto start_again = [&](int clock) {
        recent = Game{whole.rules(), {recent.position(), clock}};
        place.first = place.index;
        place.first_clock = clock;
    };
    for (const Move move : whole.moves()) {
        if (recent.outcome()) {
            start_again(whole.rules().clock_expired(recent.clock()) ? 0 : recent.clock());
            place.past_draw = true;
        }
        if (!entry.is_position) positions.push_back(place);
        recent.play(move);
        ++place.index;
        if (move.is_placement() || move.is_capture()) start_again(recent.clock());
    }
    if (entry.is_position) positions.push_back(place);
    return positions;
}

std::shared_ptr<const Tablebase> TableCache::tables_for(const Rules& rules) {
    if (folder_.empty()) return nullptr;
    const std::scoped_lock lock{mutex_};
    for (const auto& tables : open_) {
        if (tables->rules() == rules) return tables;
    }
    // A file could name other rules in every game.
    constexpr std::size_t most_open = 4;
    if (open_.size() == most_open) {
        collect_problems();
        open_.pop_back();
    }
    return open_.emplace_back(std::make_shared<Tablebase>(folder_, rules));
}

void TableCache::collect_problems() {
    for (const auto& tables : open_) {
        for (const TableProblem& problem : tables->take_problems()) {
            std::string text = to_text(problem);
            if (std::find(problems_.begin(), problems_.end(), text) == problems_.end()) {
                problems_.push_back(std::move(text));
            }
        }
    }
}

std::vector<std::string> TableCache::take_problems() {
    const std::scoped_lock lock{mutex_};
    collect_problems();
    const auto first_new = problems_.begin() + static_cast<std::ptrdiff_t>(problems_taken_);
    problems_taken_ = problems_.size();
    return {first_new, problems_.end()};
}

Finding PositionAnalyser::analyse(const Game& whole, const PositionRef& place) {
    Game game{whole.rules(), {whole.history()[place.first].position, place.first_clock}};
    for (std::size_t index = place.first; index < place.index; ++index) game.play(whole.moves()[index]);
    Finding finding{.setup = whole.history()[place.index], .outcome = game.outcome(), .past_draw = place.past_draw};
    if (finding.outcome) return finding;

    const SearchOptions options{.tables = tables_.tables_for(game.rules())};
    searcher_.clear();
    const Report report = searcher_.run(game, limits_, options);
    finding.best = first_line(report);
    finding.depth = report.depth;
    finding.nodes = report.nodes;
    if (place.index == whole.moves().size()) return finding;

    const Move played = whole.moves()[place.index];
    if (played != report.best_move()) {
        // Scores compare only at one depth. The count of nodes keeps this search from outlasting the first.
        Limits limits{.depth = std::max(report.depth, 1), .search_moves = {played}};
        if (limits_.nodes || limits_.move_time) limits.nodes = report.nodes;
        const Report second = searcher_.run(game, limits, options);
        finding.played = first_line(second);
        finding.nodes += second.nodes;
        // Given all the attention, a turn that the first search passed over may prove better.
        if (finding.played->score > finding.best.score && second.depth >= report.depth) finding.best = *finding.played;
    } else {
        finding.played = finding.best;
    }
    return finding;
}

}  // namespace merel::analyse
