#include <fmt/format.h>

#include "engine/platform/atomic_file.hpp"
#include "engine/platform/memory.hpp"
#include "engine/platform/standard_streams.hpp"
#include "engine/tables/folder_listing.hpp"
#include "engine/tables/solver/solver.hpp"
#include "engine/tables/table_file.hpp"
#include "engine/tables/tablebase.hpp"
#include "protocol/session/table_folder.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/platform/signals.hpp"
#include "tools/tables/progress.hpp"

namespace merel {
namespace {

void require_room(const tables::Solver& solver, const std::filesystem::path& folder) {
    std::error_code unknown;
    const std::uint64_t disk = std::filesystem::space(folder, unknown).available;
    if (!unknown && disk < solver.disk_needed()) {
        throw std::runtime_error{fmt::format(
            "this solve needs up to {} of disk, and {} has {} free; make room, or use --tables or --max-stones",
            size_text(solver.disk_needed()), folder.string(), size_text(disk))};
    }
    if (const std::uint64_t memory = platform::memory_limits().available; memory < solver.memory_needed()) {
        throw std::runtime_error{
            fmt::format("this solve needs {} of memory, and {} is available; close other programs, or use --max-stones",
                        size_text(solver.memory_needed()), size_text(memory))};
    }
}

void print_solve_summary(const tables::SolveOptions& options) {
    int files = 0;
    std::uint64_t bytes = 0;
    for (const tables::TableName& name : tables::FolderListing{options.folder}.all()) {
        std::error_code unreadable;
        const std::uint64_t size = std::filesystem::file_size(options.folder / name.file_name(), unreadable);
        if (unreadable || name != tables::TableName{name.id, options.rules, name.metric}) continue;
        ++files;
        bytes += size;
    }
    fmt::print("{} holds {} table{} ({}) for {}.\n", options.folder.string(), files, files == 1 ? "" : "s",
               size_text(bytes), describe_table_rules(options.rules));
    if (const auto start = Tablebase{options.folder, options.rules}.probe_verdict({start_of(options.rules.variant)})) {
        fmt::print("The game is a {}.\n", *start == Verdict::draw  ? "draw"
                                          : *start == Verdict::win ? "win for White"
                                                                   : "win for Black");
    }
}

void solve_missing_tables(const tables::SolveOptions& options) {
    Console console;
    tables::Solver solver{options};
    for (const TableProblem& problem : solver.problems()) fmt::print(stderr, "{}\n", to_text(problem));
    if (solver.stages().empty()) return fmt::print(stderr, "Nothing is left to solve.\n");
    // Or a folder that cannot be written would show only once the first table is solved.
    static_cast<void>(platform::AtomicFile{options.folder / "trial", options.folder.string()});
    require_room(solver, options.folder);
    fmt::print(stderr, "Solving for {} on {} thread{}, with up to {} of memory and {} of disk.\n",
               describe_table_rules(options.rules), options.threads, options.threads == 1 ? "" : "s",
               size_text(solver.memory_needed()), size_text(solver.disk_needed()));
    const auto start = std::chrono::steady_clock::now();
    platform::say_if_stopped(
        "\nmerel: interrupted. Finished tables are kept, and the same command goes on from them\n");
    solver.run(progress_bar(console));
    platform::say_if_stopped(nullptr);
    console.note(fmt::format("Solved in {}.\n", duration_text(std::chrono::steady_clock::now() - start)));
}

int run_solve(const Flags& flags) {
    const tables::SolveOptions options{
        .folder = read_needed_tables(flags, default_table_folder()),
        .rules = read_rules(flags),
        .max_stones =
            find_integer(flags, "max-stones", 2 * fewest_stones, tables::placements_in(read_rules(flags).variant)),
        .keep_all = has_flag(flags, "keep-all"),
        .threads = read_threads(flags),
        .distances = has_flag(flags, "distances"),
    };
    platform::survive_failed_writes();
    constexpr std::string_view resume = "finished tables are kept, and the same command goes on from them";
    try {
        solve_missing_tables(options);
    } catch (const tables::FolderBusy& busy) {
        throw std::runtime_error{fmt::format("another merel solve is writing to {}; wait for it to end", busy.what())};
    } catch (const tables::TableError& error) {
        throw std::runtime_error{to_text(error.problem)};
    } catch (const std::system_error& error) {
        throw std::runtime_error{fmt::format("cannot write {}; {}", error.what(), resume)};
    } catch (const std::bad_alloc&) {
        throw std::runtime_error{fmt::format("out of memory; {}", resume)};
    }
    print_solve_summary(options);
    return exit_done;
}

}  // namespace

Subcommand solve_command() {
    return {.name = "solve",
            .summary = "solve the game, for perfect play",
            .usage = "merel solve [options]",
            .about =
                "Solves the game and writes the tables for perfect play. If it is interrupted,\n"
                "run it again to go on. One folder can hold tables for several sets of rules.",
            .flags = with_rule_flags({
                {"tables", "DIR", "where to write; by default the data folder, where the engine looks", "", "out"},
                {"max-stones", "N", "only the endings: hands empty and at most N stones in all, from 6"},
                {"distances", "", "also the plies to the end of the game: every win is the shortest"},
                {"keep-all", "", "keep every placing table: more disk, quicker probes in bulk"},
                threads_flag,
            }),
            .run = run_solve};
}

}  // namespace merel
