#include "tests/engine/tables/small_tables.hpp"

#include <map>
#include <tuple>

#include "tests/support/fixtures.hpp"

namespace merel {

void PrintTo(const TableValue& value, std::ostream* out) {
    *out << (value.verdict == Verdict::draw  ? "draw "
             : value.verdict == Verdict::win ? "win "
                                             : "loss ")
         << value.plies;
}

namespace test {
namespace {

struct Interruption {};

int stones_of(tables::TableId id) { return id.mover_total() + id.opponent_total(); }

int plies_allowed(const Game& game) {
    const Rules& rules = game.rules();
    return std::max(0, rules.no_mill_limit + (rules.count_placements ? -game.clock() : tables::placing_plies));
}

// Whether the player to move gets this result with at most so many plies to the next mill or the end.
bool plainly_within(Game& game, Verdict verdict, int plies) {
    if (const auto outcome = game.outcome()) return outcome->winner && verdict == Verdict::loss;
    if (plies == 0) return false;
    const bool wins = verdict == Verdict::win;
    for (const Move move : legal_moves(game.position(), game.rules())) {
        game.play(move);
        const bool kept = plainly_within(game, opposite(verdict), move.is_capture() ? plies_allowed(game) : plies - 1);
        game.undo();
        if (kept == wins) return wins;
    }
    return !wins;
}

}  // namespace

void solve_up_to(int stones, const tables::SolveOptions& options) {
    try {
        tables::Solver{options}.run([&](tables::TableId id, double /*done*/) {
            if (stones_of(id) > stones) throw Interruption{};
        });
    } catch (const Interruption&) {
    }
}

const std::filesystem::path& small_tables(const Rules& rules) {
    static std::map<std::tuple<bool, int, bool>, TemporaryFolder> folders;
    const auto [place, is_new] = folders.try_emplace({rules.flying, rules.no_mill_limit, rules.count_placements});
    if (is_new) solve_up_to(7, {.folder = place->second.path(), .rules = rules});
    return place->second.path();
}

const std::filesystem::path& small_distances(const Rules& rules) {
    static const TemporaryFolder folder;
    tables::Solver{{.folder = folder.path(), .rules = rules, .max_stones = 7, .distances = true}}.run();
    return folder.path();
}

std::vector<tables::TableId> tables_up_to(int stones) {
    std::vector<tables::TableId> ids = tables::all_tables();
    std::erase_if(ids, [&](tables::TableId id) { return stones_of(id) > stones; });
    return ids;
}

TableValue plain_value(Game& game) {
    for (const Verdict verdict : {Verdict::win, Verdict::loss}) {
        if (!plainly_within(game, verdict, plies_allowed(game))) continue;
        int plies = 0;
        while (!plainly_within(game, verdict, plies)) ++plies;
        return {verdict, plies};
    }
    return {};
}

bool is_forced(const Position& position, const Rules& rules, Verdict verdict, int plies) {
    if (has_lost(position, rules)) return verdict == Verdict::loss;
    if (plies <= 0) return false;
    const MoveList moves = legal_moves(position, rules);
    const auto keeps = [&](Move move) { return is_forced(position.after(move), rules, opposite(verdict), plies - 1); };
    return verdict == Verdict::win ? std::ranges::any_of(moves, keeps) : std::ranges::all_of(moves, keeps);
}

}  // namespace test
}  // namespace merel
