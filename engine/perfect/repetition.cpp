#include "engine/perfect/repetition.hpp"

#include <algorithm>

#include "engine/tables/distances.hpp"

namespace merel {
namespace {

// In positions whose turns are tried. The first so many are searched whatever the limits, as a result hangs on them.
constexpr int assured_detour_nodes = 100;
constexpr int most_detour_nodes = 2000;
// With no limit on the plies, a way round that is longer than this is not looked for.
constexpr int longest_detour = 200;

}  // namespace

RepetitionJudge::RepetitionJudge(const Game& game, tables::Resolver& resolver, std::function<bool()> must_stop,
                                 Judged judged)
    : game_(game), resolver_(resolver), must_stop_(std::move(must_stop)), judged_(judged) {
    for (const Position& position : game.repeated()) {
        if (is_obstacle(position)) obstacles_.push_back({position});
    }
}

bool RepetitionJudge::is_obstacle(const Position& position) const {
    return game_.would_draw(position) && (judged_ == Judged::next_positions || position != game_.position());
}

TableValue RepetitionJudge::value_of(const Obstacle& obstacle) const {
    if (!obstacle.value) obstacle.value = resolver_.value({obstacle.position}).value_or(TableValue{});
    return *obstacle.value;
}

bool RepetitionJudge::has_obstacles() const {
    return std::ranges::any_of(obstacles_,
                               [&](const Obstacle& obstacle) { return value_of(obstacle) != TableValue{}; });
}

// With the winner hurrying, the plies fall by at least one a turn, and a turn moves one stone.
bool RepetitionJudge::may_meet_obstacle(const Position& position, TableValue value) const {
    return std::ranges::any_of(obstacles_, [&](const Obstacle& obstacle) {
        const auto astray = [&](Side side) { return count(position.stones(side) & ~obstacle.position.stones(side)); };
        const auto is_within = [&](int plies) {
            return astray(position.side()) <= (plies + 1) / 2 && astray(other(position.side())) <= plies / 2;
        };
        if (obstacle.position.hands() != position.hands() || !is_within(value.plies)) return false;
        const bool same_mover = obstacle.position.side() == position.side();
        const TableValue there = value_of(obstacle);
        const int plies = value.plies - there.plies;
        return resolver_.failed() || (there.verdict == (same_mover ? value.verdict : opposite(value.verdict)) &&
                                      plies >= (same_mover ? 0 : 1) && is_within(plies));
    });
}

bool RepetitionJudge::all_lie_beyond(tables::Store& store, int plies) const {
    return std::ranges::all_of(obstacles_, [&](const Obstacle& obstacle) {
        if (value_of(obstacle) == TableValue{}) return !resolver_.failed();
        return tables::find_distance(store, obstacle.position).value_or(TableValue{}).plies > plies;
    });
}

RepetitionJudge::Known& RepetitionJudge::known(const Position& position) {
    // Without a capture, no position comes with two different bans.
    const auto [place, is_new] = known_.try_emplace(position.has_bans() ? ~position.key() : position.key());
    Known& entry = place->second;
    if (!is_new) return entry;
    if (!is_obstacle(position)) entry.by_tables = resolver_.value({position}).value_or(TableValue{});
    entry.too_few = entry.by_tables.plies - 1;
    if (entry.by_tables.verdict == Verdict::draw || !may_meet_obstacle(position, entry.by_tables))
        entry.enough = entry.by_tables.plies;
    return entry;
}

bool RepetitionJudge::within(Verdict verdict, const Position& position, int plies) {
    Known& entry = known(position);
    if (entry.by_tables.verdict != verdict || plies <= entry.too_few) return false;
    if (entry.enough && plies >= *entry.enough) return true;
    gave_up_ = ++searched_ > most_detour_nodes || (searched_ > assured_detour_nodes && must_stop_());
    const bool holds = !gave_up_ && within_by_turns(verdict, position, plies);
    if (gave_up_) return false;
    if (holds) {
        entry.enough = std::min(plies, entry.enough.value_or(plies));
    } else {
        entry.too_few = std::max(plies, entry.too_few);
    }
    return holds;
}

bool RepetitionJudge::within_by_turns(Verdict verdict, const Position& position, int plies) {
    // Conversions need no look: a position with one that matters is one ply from its result, and meets no obstacle.
    const Rules& rules = resolver_.rules();
    std::vector<std::pair<int, Position>> next;
    const auto list = [&](Move move) {
        if (tables::is_conversion(move, rules)) return;
        const Position after = after_turn(position, move, rules);
        next.emplace_back(known(after).by_tables.plies, after);
    };
    for_each_quiet(position, gait_of(position, rules), list, rules);
    std::ranges::stable_sort(next, {}, &std::pair<int, Position>::first);
    const auto keeps = [&](const auto& one) { return !gave_up_ && within(opposite(verdict), one.second, plies - 1); };
    return verdict == Verdict::win ? std::ranges::any_of(next, keeps) : std::ranges::all_of(next, keeps);
}

std::optional<TableValue> RepetitionJudge::correct(const Setup& setup, TableValue by_tables) {
    if (by_tables.verdict == Verdict::draw || !may_meet_obstacle(setup.position, by_tables)) return by_tables;
    const bool is_drawn = known(setup.position).by_tables.verdict == Verdict::draw;
    if (resolver_.failed()) return std::nullopt;
    if (is_drawn) return TableValue{};
    const int left = resolver_.plies_left(setup);
    for (int plies = by_tables.plies; plies <= left; ++plies) {
        if (within(by_tables.verdict, setup.position, plies) && !resolver_.failed())
            return TableValue{by_tables.verdict, plies};
        if (gave_up_ || resolver_.failed() || plies > by_tables.plies + longest_detour) return std::nullopt;
    }
    return TableValue{};
}

}  // namespace merel
