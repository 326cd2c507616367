#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <limits>
#include <sstream>

#include "protocol/notation/notation.hpp"
#include "tools/accuracy/examination.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/match/file_check.hpp"

namespace merel::accuracy {
namespace {

using match::Arity;
using match::Flag;
using match::Pace;
using match::Player;

constexpr std::string_view accuracy_usage = R"(Usage: merel accuracy FILE [flags]
Counts an engine's errors, by phase, on positions whose exact result is known. FILE has tab-separated columns:
position, phase, result, and good, which lists every turn that keeps the result. For example:

  merel accuracy critical.tsv -movetime 1,10,100
  merel accuracy critical.tsv -engine name=merel -engine cmd=./sanmill proto=sanmill

Flags, with one dash or two:
)";

constexpr auto accuracy_flags = std::to_array<match::FlagSpec>({
    {"movetime", Arity::one, "MS[,MS...]", "a run at each of these times for a turn (100)"},
    {"nodes", Arity::one, "N[,N...]", "a run at each of these node counts"},
    {"depth", Arity::one, "N[,N...]", "a run at each of these depths"},
    match::engine_flag,
    match::each_flag,
    {"tables", Arity::one, "DIR", "solved tables, for engines that have a TablePath option (none)"},
    match::flying_flag,
    match::no_mill_limit_flag,
    match::count_placements_flag,
    {"concurrency", Arity::one, "N", "positions at once (1)"},
    {"format", Arity::one, "text|tsv", "a table to read, or a row for each run and phase (text)"},
    {"verbose", Arity::none, "", "list each error on standard error"},
});

struct Request {
    std::string file;
    std::vector<Player> runs;  // each engine at each limit
    Rules rules;
    int concurrency = 1;
    bool as_tsv = false;
    bool verbose = false;
};

std::vector<Pace> read_paces(const std::vector<Flag>& flags) {
    std::vector<Pace> paces;
    for (const Flag& flag : flags) {
        if (flag.name != "movetime" && flag.name != "nodes" && flag.name != "depth") continue;
        std::istringstream list{flag.words.front() + ","};
        for (match::Setting item{flag.name}; std::getline(list, item.value, ',');) {
            Pace& pace = paces.emplace_back();
            if (flag.name == "movetime") pace.move_time = Milliseconds{item.count(1)};
            if (flag.name == "nodes") pace.nodes = item.integer(1, std::numeric_limits<std::int64_t>::max());
            if (flag.name == "depth") pace.depth = item.count(1, 1000);
        }
    }
    return paces;
}

std::vector<Player> plan_runs(const std::vector<Flag>& flags, const std::string& tables) {
    const std::vector<Pace> paces = read_paces(flags);
    std::vector<Player> runs;
    for (Player player : match::read_players(flags)) {
        if (player.pace.clock) throw UsageError{"a single position has no clock; use -movetime or st, not tc"};
        player.engine.defaults.emplace_back("TablePath", tables);
        const Pace own = player.pace.has_limit() ? player.pace : Pace{.move_time = Milliseconds{100}};
        // A late turn shows in the mean time. Only a very late one is a fault.
        const Milliseconds margin = player.pace.margin.value_or(std::chrono::seconds{2});
        for (const Pace& pace : paces.empty() || player.pace.has_limit() ? std::vector{own} : paces) {
            player.pace = pace;
            player.pace.margin = margin;
            runs.push_back(player);
        }
    }
    return runs;
}

Request read_request(std::vector<Flag> flags) {
    Request request{.rules = match::read_rules(flags), .verbose = match::has_flag(flags, "verbose")};
    std::vector<std::string> files;
    std::string tables;
    for (Flag& flag : flags) {
        if (flag.name.empty()) files.push_back(flag.words.front());
        if (flag.name == "tables") tables = flag.word().text();
        if (flag.name == "concurrency") request.concurrency = flag.word().count(1, 1024);
        if (flag.name == "format") request.as_tsv = flag.word().choice({"text", "tsv"}) == 1;
    }
    // A file at the very end looks like one more setting of the last engine.
    if (files.empty() && !flags.empty() && (flags.back().name == "engine" || flags.back().name == "each")) {
        auto& words = flags.back().words;
        if (!words.empty() && words.back().find('=') == std::string::npos) {
            files.push_back(words.back());
            words.pop_back();
        }
    }
    if (files.size() != 1) throw UsageError{"accuracy needs one file of positions"};
    if (!tables.empty() && !std::filesystem::is_directory(tables)) throw UsageError{"-tables must name a folder"};
    request.file = files.front();
    if (!match::has_flag(flags, "engine")) flags.push_back({"engine"});
    request.runs = plan_runs(flags, tables.empty() ? "" : std::filesystem::absolute(tables));
    match::check_files({}, {request.file}, request.runs);
    return request;
}

double mean_milliseconds(const Mark& mark) {
    return std::chrono::duration<double, std::milli>{mark.time}.count() / mark.positions;
}

std::string tsv_rows(const Player& run, const std::vector<Mark>& marks) {
    const Pace& pace = run.pace;
    const auto cell = [](const auto& limit) { return limit ? std::to_string(*limit) : ""; };
    std::string rows;
    for (const Mark& mark : marks) {
        rows += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{:.3f}\n", run.name,
                            pace.move_time ? std::to_string(pace.move_time->count()) : "", cell(pace.nodes),
                            cell(pace.depth), mark.phase, mark.positions, mark.errors, mean_milliseconds(mark));
    }
    return rows;
}

std::string text_row(const Player& run, const std::vector<Mark>& marks, std::size_t name_width, bool with_header) {
    std::string header = fmt::format("{:<{}}  {:<14}", "Engine", name_width, "Limit");
    std::string row = fmt::format("{:<{}}  {:<14}", run.name, name_width, match::pace_text(run.pace));
    for (const Mark& mark : marks) {
        header += fmt::format("  {:>16}", fmt::format("{} ({})", mark.phase, mark.positions));
        row += fmt::format("  {:>9} {:>5.1f}%", mark.errors, 100.0 * mark.errors / mark.positions);
    }
    return (with_header ? header + "   ms/turn\n" : "") +
           fmt::format("{}  {:>8.2f}\n", row, mean_milliseconds(marks[0]));
}

// False if an engine was at fault.
bool list_errors(const Request& request, const Player& run, const std::vector<Problem>& problems,
                 const std::vector<Attempt>& attempts, match::Console& console) {
    bool is_sound = true;
    for (std::size_t i = 0; i < problems.size(); ++i) {
        const std::string where = fmt::format("{} in {}", run.name, to_text(problems[i].setup));
        if (!attempts[i].fault.empty()) {
            console.warn(fmt::format("no turn from {}, which counts as an error: {}", where, attempts[i].fault));
            is_sound = false;
        } else if (request.verbose && is_error(problems[i], attempts[i])) {
            console.progress(
                fmt::format("{}: {}, not {}\n", where, to_text(attempts[i].move), to_text(problems[i].good)));
        }
    }
    return is_sound;
}

int measure(const Request& request) {
    match::Console console{std::cout, std::cerr};
    std::ifstream input = match::open_to_read(request.file);
    const Suite suite = read_suite(input, request.rules);
    for (const std::string& error : suite.errors) console.progress(fmt::format("merel: {}:{}\n", request.file, error));
    if (suite.problems.empty()) throw std::runtime_error{fmt::format("'{}' holds no positions to try", request.file)};

    std::size_t name_width = 6;
    for (const Player& run : request.runs) name_width = std::max(name_width, run.name.size());
    if (request.as_tsv) console.result("engine\tmovetime\tnodes\tdepth\tphase\tpositions\terrors\tmean_ms\n");
    bool is_sound = suite.errors.empty();
    for (const Player& run : request.runs) {
        const auto attempts = examine(run, suite.problems, request.rules, request.concurrency, console);
        is_sound = list_errors(request, run, suite.problems, attempts, console) && is_sound;
        const auto marks = mark(suite.problems, attempts);
        console.result(request.as_tsv ? tsv_rows(run, marks)
                                      : text_row(run, marks, name_width, &run == &request.runs.front()));
    }
    return is_sound ? exit_done : exit_failed;
}

}  // namespace
}  // namespace merel::accuracy

int merel::run_accuracy(const Arguments& arguments) {
    const auto flags = match::read_flags(arguments, accuracy::accuracy_flags);
    if (!match::has_flag(flags, "help")) return accuracy::measure(accuracy::read_request(flags));
    std::cout << accuracy::accuracy_usage << match::describe_flags(accuracy::accuracy_flags);
    return exit_done;
}
