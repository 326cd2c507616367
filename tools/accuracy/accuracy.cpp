#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <limits>

#include "engine/platform/paths.hpp"
#include "protocol/notation/notation.hpp"
#include "tools/accuracy/attempts.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/match/players/player.hpp"

namespace merel::accuracy {
namespace {

using match::Player;
using match::TurnLimits;

struct Measurement {
    std::string file;
    std::vector<Player> runs;  // each engine at each limit
    Rules rules;
    int concurrency = 1;
    bool as_tsv = false;
    bool verbose = false;
};

std::vector<TurnLimits> read_limits(const Flags& flags) {
    std::vector<TurnLimits> all_limits;
    for (const Flag& flag : flags) {
        if (flag.name != "movetime" && flag.name != "nodes" && flag.name != "depth") continue;
        for (const Setting& item : flag.items()) {
            TurnLimits& limits = all_limits.emplace_back();
            if (flag.name == "movetime") limits.move_time = Milliseconds{item.count(1)};
            if (flag.name == "nodes") limits.nodes = item.integer(1, std::numeric_limits<std::int64_t>::max());
            if (flag.name == "depth") limits.depth = item.count(1, 1000);
        }
    }
    return all_limits;
}

std::vector<Player> plan_runs(const Flags& flags, const std::string& tables) {
    const std::vector<TurnLimits> all_limits = read_limits(flags);
    std::vector<Player> runs;
    for (Player player : match::read_players(flags)) {
        if (player.limits.clock) throw UsageError{"a single position has no clock; use -movetime or st, not tc"};
        player.engine.defaults.emplace_back("TablePath", tables);
        const TurnLimits own = player.limits.has_limit() ? player.limits : TurnLimits{.move_time = Milliseconds{100}};
        // A late turn shows in the mean time. Only a very late one is a fault.
        const Milliseconds margin = player.limits.margin.value_or(std::chrono::seconds{2});
        for (const TurnLimits& limits :
             all_limits.empty() || player.limits.has_limit() ? std::vector{own} : all_limits) {
            player.limits = limits;
            player.limits.margin = margin;
            runs.push_back(player);
        }
    }
    return runs;
}

Measurement read_measurement(Flags flags) {
    Measurement measurement{.verbose = has_flag(flags, "verbose")};
    measurement.concurrency = value_of(flags, "concurrency").count(1, 1024);
    measurement.as_tsv = value_of(flags, "format").choice({"text", "tsv"}) == 1;
    const std::filesystem::path tables = read_tables(flags);
    std::erase_if(flags, [](const Flag& flag) { return flag.is_default; });
    std::vector<std::string> files = words_of(flags, "");
    // A file at the very end looks like one more setting of the last engine.
    if (files.empty() && !flags.empty() && (flags.back().name == "engine" || flags.back().name == "each")) {
        auto& words = flags.back().words;
        if (!words.empty() && words.back().find('=') == std::string::npos) {
            files.push_back(words.back());
            words.pop_back();
        }
    }
    if (files.size() != 1) throw UsageError{"accuracy needs one file of positions"};
    measurement.file = files.front();
    if (!has_flag(flags, "engine")) flags.push_back({"engine"});
    measurement.runs = plan_runs(flags, tables.empty() ? "" : platform::absolute_path(tables).string());
    measurement.rules = read_rules(match::with_agreed_rules(flags, measurement.runs));
    match::check_files({}, {measurement.file}, measurement.runs);
    return measurement;
}

double mean_milliseconds(const PhaseScore& score) {
    return std::chrono::duration<double, std::milli>{score.time}.count() / score.positions;
}

std::string tsv_rows(const Player& run, const std::vector<PhaseScore>& scores) {
    const TurnLimits& limits = run.limits;
    const auto cell = [](const auto& limit) { return limit ? std::to_string(*limit) : ""; };
    std::string rows;
    for (const PhaseScore& score : scores) {
        rows += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{:.3f}\n", run.name,
                            limits.move_time ? std::to_string(limits.move_time->count()) : "", cell(limits.nodes),
                            cell(limits.depth), score.phase, score.positions, score.errors, mean_milliseconds(score));
    }
    return rows;
}

std::string text_row(const Player& run, const std::vector<PhaseScore>& scores, std::size_t name_width,
                     bool with_header) {
    std::string header = fmt::format("{:<{}}  {:<14}", "Engine", name_width, "Limit");
    std::string row = fmt::format("{:<{}}  {:<14}", run.name, name_width, match::limits_text(run.limits));
    for (const PhaseScore& score : scores) {
        header += fmt::format("  {:>16}", fmt::format("{} ({})", score.phase, score.positions));
        row += fmt::format("  {:>9} {:>5.1f}%", score.errors, 100.0 * score.errors / score.positions);
    }
    return (with_header ? header + "   ms/turn\n" : "") +
           fmt::format("{}  {:>8.2f}\n", row, mean_milliseconds(scores[0]));
}

// False if an engine was at fault.
bool list_errors(const Measurement& measurement, const Player& run, const std::vector<Problem>& problems,
                 const std::vector<Attempt>& attempts, Console& console) {
    bool is_sound = true;
    for (std::size_t i = 0; i < problems.size(); ++i) {
        const std::string where = fmt::format("{} in {}", run.name, to_text(problems[i].setup));
        if (!attempts[i].fault.empty()) {
            console.warn(fmt::format("no turn from {}, which counts as an error: {}", where, attempts[i].fault));
            is_sound = false;
        } else if (measurement.verbose && is_error(problems[i], attempts[i])) {
            console.note(fmt::format("{}: {}, not {}\n", where, to_text(attempts[i].move), to_text(problems[i].good)));
        }
    }
    return is_sound;
}

int measure(const Measurement& measurement) {
    Console console;
    std::ifstream input = open_to_read(measurement.file);
    const Suite suite = read_suite(input, measurement.rules);
    for (const std::string& error : suite.errors) console.note(fmt::format("merel: {}:{}\n", measurement.file, error));
    if (suite.problems.empty())
        throw std::runtime_error{fmt::format("'{}' holds no positions to try", measurement.file)};

    std::size_t name_width = 6;
    for (const Player& run : measurement.runs) name_width = std::max(name_width, run.name.size());
    if (measurement.as_tsv) console.result("engine\tmovetime\tnodes\tdepth\tphase\tpositions\terrors\tmean_ms\n");
    bool is_sound = suite.errors.empty();
    for (const Player& run : measurement.runs) {
        const auto attempts = attempt_all(run, suite.problems, measurement.rules, measurement.concurrency, console);
        is_sound = list_errors(measurement, run, suite.problems, attempts, console) && is_sound;
        const auto scores = score_by_phase(suite.problems, attempts);
        console.result(measurement.as_tsv ? tsv_rows(run, scores)
                                          : text_row(run, scores, name_width, &run == &measurement.runs.front()));
    }
    return is_sound ? exit_done : exit_failed;
}

}  // namespace
}  // namespace merel::accuracy

merel::Subcommand merel::accuracy_command() {
    return {
        .name = "accuracy",
        .summary = "count an engine's errors on exact positions",
        .usage = "merel accuracy FILE [flags]",
        .about =
            "Counts an engine's errors, by phase, on positions whose exact result is known. FILE has tab-separated\n"
            "columns: position, phase, result, and good, which lists every turn that keeps the result.\n"
            "A flag takes one dash or two. For example:\n\n"
            "  merel accuracy critical.tsv -movetime 1,10,100\n"
            "  merel accuracy critical.tsv -engine name=merel -engine cmd=./sanmill proto=sanmill",
        .flags = with_rule_flags({
            {"movetime", "MS[,MS...]", "a run at each of these times for a turn (100)"},
            {"nodes", "N[,N...]", "a run at each of these node counts"},
            {"depth", "N[,N...]", "a run at each of these depths"},
            match::engine_flag,
            match::each_flag,
            {"tables", "DIR|none", "solved tables, for engines that have a TablePath option", "none"},
            {"concurrency", "N", "positions at once", "1"},
            {"format", "text|tsv", "a table to read, or a row for each run and phase", "text"},
            {"verbose", "", "list each error on standard error"},
        }),
        .run = [](const Flags& flags) { return accuracy::measure(accuracy::read_measurement(flags)); },
        .spelling = Spelling::fastchess};
}
