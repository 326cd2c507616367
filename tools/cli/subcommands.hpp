#pragma once

#include "tools/cli/command_line.hpp"

namespace merel {

[[nodiscard]] Subcommand accuracy_command();
[[nodiscard]] Subcommand analyse_command();
[[nodiscard]] Subcommand bench_command();
[[nodiscard]] Subcommand match_command();
[[nodiscard]] Subcommand perft_command();
[[nodiscard]] Subcommand play_command();
[[nodiscard]] Subcommand probe_command();
[[nodiscard]] Subcommand puzzles_command();
[[nodiscard]] Subcommand serve_command();
[[nodiscard]] Subcommand solve_command();
[[nodiscard]] Subcommand tables_command();
[[nodiscard]] Subcommand verify_command();

}  // namespace merel
