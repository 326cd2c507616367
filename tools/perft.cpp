#include "protocol/session/perft.hpp"

#include "tools/cli/common_flags.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/subcommands.hpp"

namespace merel {
namespace {

int run_perft(const Flags& flags) {
    const int depth = Setting{"the depth", "", value_of(flags, "depth").value}.count(0, max_perft_depth);
    Console console;
    write_perft(read_position(flags).game, depth, {}, [&](const std::string& line) { console.result(line); });
    return exit_done;
}

}  // namespace

Subcommand perft_command() {
    return {.name = "perft",
            .summary = "count sequences of turns",
            .usage = "merel perft N [options]",
            .about = "Counts the sequences of N turns, by their first turn. Draws are ignored.",
            .flags = with_rule_flags({{"depth", "N", "turns in each sequence"}, position_flag}),
            .run = run_perft,
            .positional = "depth"};
}

}  // namespace merel
