#include <fmt/format.h>

#include <array>

#include "engine/searcher.hpp"
#include "protocol/notation/notation.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/subcommands.hpp"

namespace merel {
namespace {

// Placing, sliding and flying.
constexpr std::array<std::string_view, 12> bench_positions{
    "......../......../........ w 9 9 0",  "......../.W.B.W.B/........ w 7 7 4", "B...W.../WWW...../.......B b 5 6 0",
    "...W...B/.WWB.BBW/.B....W. w 4 4 10", ".W..W..B/.B.WBBW./BWBB.BBW w 0 0 2", ".WBW.B.B/BWWB.W.W/.BWWBBWB w 0 0 2",
    "W..B.W../.BWB.W.B/B.W.BW.. b 0 0 4",  ".B..W.W./W.B..B.W/.B.W.B.W w 0 0 0", "B.W...B./.W.B.W../W.B...W. b 0 0 6",
    "WW.B..../.B.B..B./.B.W..B. w 0 0 0",  "W.W..B../.W.W.B.W/B...W..W w 0 0 0", ".B..W.../B.W..B../.B.B..WB b 0 0 0",
};

int run_bench(const Flags& flags) {
    const Limits limits{.depth = value_of(flags, "depth").count(1, max_depth)};
    Searcher searcher;
    if (!searcher.set_hash(value_of(flags, "hash").count(1, 1 << 18)))
        throw UsageError{"this machine cannot give that much --hash"};
    if (!searcher.set_threads(read_threads(flags))) throw UsageError{"this machine cannot give that many --threads"};

    Report total;
    for (const std::string_view text : bench_positions) {
        searcher.clear();
        const Report report = searcher.run(Game{{}, *parse_setup(text)}, limits);
        fmt::print("{:<36} {:<9} {:>9}\n", text, to_text(report.best_move()), report.nodes);
        total.nodes += report.nodes;
        total.elapsed += report.elapsed;
    }
    fmt::print("{} nodes {} nps\n", total.nodes, total.nodes_per_second());
    return exit_done;
}

}  // namespace

Subcommand bench_command() {
    return {.name = "bench",
            .summary = "search fixed positions; print nodes and speed",
            .usage = "merel bench [options]",
            .about =
                "Searches fixed positions of every phase. With one thread the node count is the same on every machine.",
            .flags = {{"depth", "N", "plies for each position", "16"},
                      {"hash", "MB", "size of the transposition table", "16"},
                      {"threads", "N", "search threads", "1"}},
            .run = run_bench};
}

}  // namespace merel
