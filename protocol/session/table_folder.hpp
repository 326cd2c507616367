#pragma once

#include <filesystem>
#include <string>

#include "engine/tables/problem.hpp"

namespace merel {

// Where `merel solve` writes: $XDG_DATA_HOME/merel/tables, or else
// ~/.local/share/merel/tables. Empty if neither variable is set.
[[nodiscard]] std::filesystem::path default_table_folder();
// Where the engine looks: there, unless only a merel/tables below $XDG_DATA_DIRS holds any tables.
[[nodiscard]] std::filesystem::path find_table_folder();

// One line that names the file, the cause and the cure.
[[nodiscard]] std::string to_text(const TableProblem& problem);

// As in "flying on, no-mill limit 50".
[[nodiscard]] std::string describe_table_rules(const Rules& rules);

// The command that writes such a file.
[[nodiscard]] std::string solve_command_for(const std::filesystem::path& table);
// The one that writes the tables for these rules.
[[nodiscard]] std::string solve_command_for(const Rules& rules);

}  // namespace merel
