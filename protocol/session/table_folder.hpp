#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "engine/tables/problem.hpp"
#include "protocol/notation/rule_table.hpp"

namespace merel {

// Where `merel solve` writes: merel/tables in the user's data folder, or empty if there is none.
[[nodiscard]] std::filesystem::path default_table_folder();
// Where the engine looks: there, unless only a merel/tables in one of the system's data folders holds any tables.
[[nodiscard]] std::filesystem::path find_table_folder();
// Likewise among these data folders, the user's first.
[[nodiscard]] std::filesystem::path find_table_folder(std::span<const std::filesystem::path> data_folders);

// None for a folder, or a pocket file with a sound header. `shown` names a path at which there is nothing.
[[nodiscard]] std::optional<std::string> refusal_of_tables(const std::filesystem::path& path, std::string_view shown);

// One line that names the file, the cause and the cure.
[[nodiscard]] std::string to_text(const TableProblem& problem);

// As in "flying on, no-mill limit 50".
[[nodiscard]] std::string describe_table_rules(const Rules& rules);

// The command that writes such a file.
[[nodiscard]] std::string solve_command_for(const std::filesystem::path& table);

}  // namespace merel
