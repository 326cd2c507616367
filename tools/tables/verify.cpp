#include <fmt/format.h>

#include <limits>

#include "engine/tables/verify.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/session/table_folder.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/platform/signals.hpp"
#include "tools/tables/progress.hpp"

namespace merel {
namespace {

int run_verify(const Flags& flags) {
    constexpr int largest = std::numeric_limits<int>::max();
    refuse_together(flags, "all", "sample");
    const tables::VerifyOptions options{
        .folder = read_needed_tables(flags, find_table_folder()),
        .sample = has_flag(flags, "all") ? std::nullopt : find_integer(flags, "sample", 0, largest),
        .seed = static_cast<std::uint64_t>(value_of(flags, "seed").count(0, largest)),
        .threads = read_threads(flags),
    };
    Console console;
    platform::say_if_stopped("\nmerel: interrupted. The tables are not verified\n");
    const tables::Verification result = tables::verify_folder(options, progress_bar(console));
    platform::say_if_stopped(nullptr);
    console.erase_progress();
    if (result.tables == 0 && result.passed()) {
        throw std::runtime_error{
            fmt::format("there are no tables in {}; merel solve writes them", options.folder.string())};
    }

    const bool is_pocket = std::filesystem::is_regular_file(options.folder);
    const auto path_of = [&](const tables::TableName& name) {
        return (is_pocket ? options.folder : options.folder / name.file_name()).string();
    };
    for (const TableProblem& problem : result.problems) fmt::print(stderr, "{}\n", to_text(problem));
    for (const tables::TableName& name : result.missing) {
        fmt::print(stderr, "table {} is missing, and others lead to it; {} writes it again\n", path_of(name),
                   solve_command_for(path_of(name)));
    }
    for (const auto& wrong : result.disagreements) {
        fmt::print(stderr, "table {}: {} values disagree with their successors, as in {}; delete it and solve again\n",
                   path_of(wrong.table), wrong.count, to_text(Setup{wrong.example}));
    }
    fmt::print("{}: checked {} table{} ({}) and {} values in {}\n", result.passed() ? "OK" : "FAILED", result.tables,
               result.tables == 1 ? "" : "s", size_text(result.bytes), result.positions, options.folder.string());
    return result.passed() ? exit_done : exit_failed;
}

}  // namespace

Subcommand verify_command() {
    return {.name = "verify",
            .summary = "check the solved tables",
            .usage = "merel verify [DIR|FILE] [options]",
            .about =
                "Checks every checksum of the solved tables, and values against the positions\n"
                "that they lead to. The exit status is 1 if anything is wrong.",
            .flags = {{"tables", "DIR", "the tables or a pocket file; by default where merel solve writes", "", "dir"},
                      {"sample", "N", "values to check in each table; 0 for checksums only", "500"},
                      {"all", "", "check every value: minutes for small endings, weeks for the whole game"},
                      {"seed", "N", "chooses the sample", "0"},
                      threads_flag},
            .run = run_verify,
            .positional = "tables"};
}

}  // namespace merel
