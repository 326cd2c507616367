#include "tests/engine/tables/small_tables.hpp"

#include <map>

#include "protocol/notation/rule_table.hpp"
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

int stones_in(tables::TableId id) { return id.mover_total() + id.opponent_total(); }

int plies_allowed(const Game& game) {
    const Rules& rules = game.rules();
    const bool runs_on = rules.count_placements || slides_early(rules.variant);
    return std::max(0, rules.no_mill_limit + (runs_on ? -game.clock() : tables::placements_in(rules.variant)));
}

// Whether the player to move gets this result with at most so many plies to the next mill or the end.
bool plainly_within(Game& game, Verdict verdict, int plies) {
    if (const auto outcome = game.outcome()) return outcome->winner && verdict == Verdict::loss;
    if (plies == 0) return false;
    const bool wins = verdict == Verdict::win;
    for (const Move move : legal_moves(game.position(), game.rules())) {
        game.play(move);
        const bool starts_afresh = tables::is_conversion(move, game.rules());
        const bool kept = plainly_within(game, opposite(verdict), starts_afresh ? plies_allowed(game) : plies - 1);
        game.undo();
        if (kept == wins) return wins;
    }
    return !wins;
}

}  // namespace

void solve_up_to(int stones, const tables::SolveOptions& options) {
    tables::Solver solver{options};
    solver.stop_after(stones);
    solver.run();
}

const std::filesystem::path& small_tables(const Rules& rules) {
    static std::map<std::string, TemporaryFolder> folders;
    const auto [place, is_new] = folders.try_emplace(solve_command_for(rules));
    if (is_new) solve_up_to(7, {.folder = place->second.path(), .rules = rules});
    return place->second.path();
}

const std::filesystem::path& small_distances(const Rules& rules) {
    static const TemporaryFolder folder;
    tables::Solver{{.folder = folder.path(), .rules = rules, .max_stones = 7, .distances = true}}.run();
    return folder.path();
}

// One by one, since MinGW takes any two folders for the same.
void copy_small_tables(const std::filesystem::path& folder, const Rules& rules) {
    for (const auto& table : std::filesystem::directory_iterator{small_tables(rules)}) {
        std::filesystem::copy_file(table, folder / table.path().filename());
    }
}

std::vector<tables::TableId> tables_up_to(int stones, Variant variant) {
    std::vector<tables::TableId> ids = tables::all_tables(variant);
    std::erase_if(ids, [&](tables::TableId id) { return stones_in(id) > stones; });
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
    const auto keeps = [&](Move move) {
        return is_forced(after_turn(position, move, rules), rules, opposite(verdict), plies - 1);
    };
    return verdict == Verdict::win ? std::ranges::any_of(moves, keeps) : std::ranges::all_of(moves, keeps);
}

}  // namespace test
}  // namespace merel
