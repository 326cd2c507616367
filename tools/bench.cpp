#include <fmt/format.h>

#include <array>

#include "engine/searcher.hpp"
#include "protocol/notation/notation.hpp"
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

}  // namespace

int run_bench(const Arguments& arguments) {
    namespace po = boost::program_options;
    po::options_description options{"Options"};
    auto add = options.add_options();
    add("depth", po::value<std::string>()->value_name("N")->default_value("16"), "plies for each position");
    add("hash", po::value<std::string>()->value_name("MB")->default_value("16"), "size of the transposition table");
    add("threads", po::value<std::string>()->value_name("N")->default_value("1"), "search threads");
    const auto values = parse_arguments(
        arguments,
        "Usage: merel bench [options]\n"
        "Searches fixed positions of every phase. With one thread the node count is the same on every machine.",
        options);
    if (!values) return exit_done;
    const auto number = [&](const std::string& name, int most) {
        return static_cast<int>(
            value_or_usage_error(parse_integer((*values)[name].as<std::string>(), "--" + name, 1, most)));
    };
    const Limits limits{.depth = number("depth", max_depth)};
    Searcher searcher;
    if (!searcher.set_hash(number("hash", 1 << 18))) throw UsageError{"this machine cannot give that much --hash"};
    if (!searcher.set_threads(number("threads", 1024)))
        throw UsageError{"this machine cannot give that many --threads"};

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

}  // namespace merel
