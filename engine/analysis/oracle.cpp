#include "engine/analysis/oracle.hpp"

#include <algorithm>
#include <utility>

namespace merel {
namespace {

constexpr std::uint64_t short_nodes = 10'000;

}  // namespace

Limits Oracle::full_limits(std::vector<Move> among) const {
    Limits limits = limits_;
    limits.search_moves = std::move(among);
    return limits;
}

Limits Oracle::short_limits(std::vector<Move> among) const {
    Limits limits = full_limits(std::move(among));
    limits.nodes = std::min(limits.nodes.value_or(short_nodes), short_nodes);
    return limits;
}

Report Oracle::search(Replay& replay, const Limits& limits, int lines) {
    const Game& game = replay.game();
    const SearchOptions options{
        .multi_pv = lines, .tables = cache_.tables_for(game.rules()), .store_pool = cache_.pool()};
    return searcher_.run(game, limits, options, control_);
}

const TableSources& Oracle::tables(Replay& replay) {
    // What the tables answer takes no nodes, and so reaches no other checkpoint.
    if (control_.checkpoint) control_.checkpoint();
    const Rules& rules = replay.game().rules();
    files_ = cache_.tables_for(rules);
    sources_.prepare(rules, files_.get(), cache_.pool().get());
    return sources_;
}

}  // namespace merel
