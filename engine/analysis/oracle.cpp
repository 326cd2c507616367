#include "engine/analysis/oracle.hpp"

#include <algorithm>
#include <utility>

namespace merel {
namespace {

constexpr std::uint64_t short_nodes = 10'000;

// What holds under the rules that stand in for a game's own is only an estimate for that game.
void withdraw_proofs(Report& report) {
    report.plies_to_mill = 0;
    for (Line& line : report.lines) {
        line = {.score = std::clamp(line.score, -max_evaluation, max_evaluation), .wdl = line.wdl, .pv = line.pv};
    }
}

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
    SearchOptions options{.multi_pv = lines, .store_pool = cache_.pool()};
    if (!replay.is_morabaraba()) options.tables = cache_.tables_for(game.rules());
    Report report = searcher_.run(game, limits, options, control_);
    if (replay.is_morabaraba()) withdraw_proofs(report);
    return report;
}

const TableSources* Oracle::tables(Replay& replay) {
    // What the tables answer takes no nodes, and so reaches no other checkpoint.
    if (control_.checkpoint) control_.checkpoint();
    if (replay.is_morabaraba()) return nullptr;
    const Rules& rules = replay.game().rules();
    files_ = cache_.tables_for(rules);
    sources_.prepare(rules, files_.get(), cache_.pool().get());
    return &sources_;
}

}  // namespace merel
