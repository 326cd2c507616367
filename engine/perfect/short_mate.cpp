#include "engine/perfect/short_mate.hpp"

namespace merel {
namespace {

// A solved root is searched for a mate in so many moves with so many nodes, once the loser is down to so many stones.
constexpr int short_mate_moves = 8;
constexpr std::uint64_t short_mate_nodes = 15'000;
constexpr int short_mate_stones = 5;

// Of a won or lost line from the tables.
int plies_to_mill(Score score) { return (is_mate(score) ? mate_score : table_win_score) - std::abs(score); }

}  // namespace

Report find_short_mate(const Job& root, Report solved, const TableSources& sources, ThreadPool& threads) {
    Limits limits = root.limits;
    const Score score = solved.lines.front().score;
    const Position& position = root.game.position();
    if (!is_decisive(score) || is_mate(score) || solved.lines.size() > 1) return solved;
    // A mate may put off the next mill. Not the second time round, so that the two aims cannot make a cycle.
    const bool may_stray = score > 0 && (limits.mate || root.game.occurrences(position) == 1);
    if (!limits.mate) {
        if (position.total(score > 0 ? other(position.side()) : position.side()) > short_mate_stones) return solved;
        limits.mate = short_mate_moves;
        limits.nodes = std::min(limits.nodes.value_or(short_mate_nodes), short_mate_nodes);
    }
    if ((plies_to_mill(score) + 1) / 2 > *limits.mate) return solved;

    root.table.clear();  // an earlier search's mate may lead through a position that has since occurred twice
    Job job{root, limits};
    Line found = threads.search(job).lines.front();
    if (is_mate(found.score)) {
        limits.search_moves = {found.pv.front()};
        Job check{root, limits};
        const std::optional<Report> by_tables = sources.answer(check);
        const Score judged = by_tables ? by_tables->lines.front().score : draw_score;
        found.exact = is_decisive(judged) && (judged > 0) == (score > 0) && (found.score > 0) == (score > 0);
        if (found.exact && (may_stray || plies_to_mill(judged) == plies_to_mill(score))) {
            solved.selective_depth = std::max(solved.selective_depth, static_cast<int>(found.pv.size()));
            solved.lines.front() = std::move(found);
        }
    }
    solved.nodes += job.nodes;
    solved.elapsed = job.elapsed();
    return solved;
}

}  // namespace merel
