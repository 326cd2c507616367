#pragma once

#include <filesystem>
#include <optional>
#include <ostream>
#include <vector>

#include "engine/tables/solver/solver.hpp"
#include "engine/tables/tablebase.hpp"
#include "tests/support/table_positions.hpp"

namespace merel {

void PrintTo(const TableValue& value, std::ostream* out);

namespace test {

// Does the start of a solve: the tables of so many stones, hands included.
void solve_up_to(int stones, const tables::SolveOptions& options);

// A folder solved up to seven stones, placing tables included. Tests share it, and must not change it.
[[nodiscard]] const std::filesystem::path& small_tables(const Rules& rules = {});
// Likewise the endings of up to seven stones, with their distances.
[[nodiscard]] const std::filesystem::path& small_distances(const Rules& rules);
void copy_small_tables(const std::filesystem::path& folder, const Rules& rules = {});
[[nodiscard]] std::vector<tables::TableId> tables_up_to(int stones, Variant variant = Variant::nine);

// The value by a plain forward search of every turn with the referee's rules, repetitions included. It knows nothing of
// tables, and so needs a clock with few plies left.
[[nodiscard]] TableValue plain_value(Game& game);

// Whether the player to move ends the game with this result in at most so many plies, by a plain search with no draws.
[[nodiscard]] bool is_forced(const Position& position, const Rules& rules, Verdict verdict, int plies);

}  // namespace test
}  // namespace merel
