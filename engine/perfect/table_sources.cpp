#include "engine/perfect/table_sources.hpp"

#include "engine/perfect/perfect.hpp"
#include "engine/tables/built_in.hpp"

namespace merel {
namespace {

int stones_in_play(const Position& position) { return position.total(Side::white) + position.total(Side::black); }

}  // namespace

std::optional<SolvedRoot> TableSources::solve_root(Job& job) const {
    if (auto root = files_ != nullptr ? SolvedRoot::find(job, *files_) : std::nullopt) return root;
    return stones_in_play(job.game.position()) <= exact_built_in_ ? SolvedRoot::find(job, *built_in_) : std::nullopt;
}

std::optional<Report> TableSources::answer(Job& job) const {
    const std::optional<SolvedRoot> root = solve_root(job);
    return root ? std::optional{answer_by_tables(job, *root)} : std::nullopt;
}

Move TableSources::advice(Job& job) const {
    if (!built_in_ || stones_in_play(job.game.position()) > tables::built_in_stones_for(job.game.rules())) return {};
    const std::optional<Report> report = play_perfectly(job, *built_in_);
    // What seems lost may have a draw that only the search can find.
    return report && report->lines.front().score >= draw_score ? report->best_move() : Move{};
}

}  // namespace merel
