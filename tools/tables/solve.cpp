#include <fmt/format.h>

#include "engine/platform/atomic_file.hpp"
#include "engine/platform/memory.hpp"
#include "engine/platform/paths.hpp"
#include "engine/platform/standard_streams.hpp"
#include "engine/pocket/stored.hpp"
#include "engine/pocket/writer/writer.hpp"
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

template <typename Solver>
void require_room(const Solver& solver, const std::filesystem::path& folder) {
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

template <typename Solver>
void run_with_progress(Solver& solver, std::string_view deed) {
    Console console;
    const auto start = std::chrono::steady_clock::now();
    platform::say_if_stopped(
        "\nmerel: interrupted. Finished tables are kept, and the same command goes on from them\n");
    solver.run(progress_bar(console));
    platform::say_if_stopped(nullptr);
    console.note(fmt::format("{} in {}.\n", deed, duration_text(std::chrono::steady_clock::now() - start)));
}

void solve_missing_tables(const tables::SolveOptions& options) {
    tables::Solver solver{options};
    for (const TableProblem& problem : solver.problems()) fmt::print(stderr, "{}\n", to_text(problem));
    if (solver.stages().empty()) return fmt::print(stderr, "Nothing is left to solve.\n");
    // Or a folder that cannot be written would show only once the first table is solved.
    static_cast<void>(platform::AtomicFile{options.folder / "trial", options.folder.string()});
    require_room(solver, options.folder);
    fmt::print(stderr, "Solving for {} on {} thread{}, with up to {} of memory and {} of disk.\n",
               describe_table_rules(options.rules), options.threads, options.threads == 1 ? "" : "s",
               size_text(solver.memory_needed()), size_text(solver.disk_needed()));
    run_with_progress(solver, "Solved");
}

std::optional<pocket::WriteOptions> read_pocket_options(const Flags& flags, const tables::SolveOptions& solve) {
    const std::optional<Setting> file = find_value(flags, "pocket");
    if (!file) return std::nullopt;
    if (solve.rules.without_history() != pocket::usual_rules) {
        throw UsageError{fmt::format("--pocket is for the usual rules alone: {}, {}",
                                     title_of(pocket::usual_rules.variant), describe_table_rules(pocket::usual_rules))};
    }
    if (std::error_code unknown; file->value.empty() || std::filesystem::is_directory(file->value, unknown)) {
        file->refuse_value("a file, such as nine.mpk");
    }
    return pocket::WriteOptions{.folder = solve.folder,
                                .file = file->value,
                                .tables = pocket::stored_tables(solve.max_stones),
                                .seed = value_of(flags, "seed").seed(),
                                .threads = solve.threads};
}

void write_pocket(const pocket::WriteOptions& options) {
    pocket::Writer writer{options};
    require_room(writer, platform::absolute_path(options.file).parent_path());
    fmt::print(stderr, "Writing the pocket tables, with up to {} of memory.\n", size_text(writer.memory_needed()));
    run_with_progress(writer, "Written");
    fmt::print("{} holds the pocket tables ({}).\n", options.file.string(),
               size_text(std::filesystem::file_size(options.file)));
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
    if (const auto unsolvable = tables::find_unsolvable(options)) {
        throw UsageError{unsolvable == tables::Unsolvable::distances_with_bans
                             ? "there are no --distances for Morabaraba, as its bans change nearly all of them"
                             : "with --endgame-limit, Lasker Morris needs --count-placements off, or --max-stones"};
    }
    const std::optional<pocket::WriteOptions> pocket = read_pocket_options(flags, options);
    platform::survive_failed_writes();
    constexpr std::string_view resume = "finished tables are kept, and the same command goes on from them";
    try {
        // Or a file that cannot be written would show only at the end.
        if (pocket) static_cast<void>(platform::AtomicFile{pocket->file});
        solve_missing_tables(options);
        print_solve_summary(options);
        if (pocket) write_pocket(*pocket);
    } catch (const tables::FolderBusy& busy) {
        throw std::runtime_error{fmt::format("another merel solve is writing to {}; wait for it to end", busy.what())};
    } catch (const tables::TableError& error) {
        throw std::runtime_error{to_text(error.problem)};
    } catch (const std::system_error& error) {
        throw std::runtime_error{fmt::format("cannot write {}; {}", error.what(), resume)};
    } catch (const std::bad_alloc&) {
        throw std::runtime_error{fmt::format("out of memory; {}", resume)};
    }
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
                {"pocket", "FILE", "also write the pocket tables: every result in one small file"},
                {"seed", "N", "for the network that the pocket tables learn", "0"},
                threads_flag,
            }),
            .run = run_solve};
}

}  // namespace merel
