#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <future>
#include <limits>
#include <map>

#include "engine/platform/paths.hpp"
#include "protocol/notation/notation.hpp"
#include "tools/accuracy/suite.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/match/player.hpp"

namespace merel::accuracy {
namespace {

using match::Player;
using match::TurnLimits;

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

// Each engine at each limit.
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

std::string take_file(Flags& flags) {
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
    return files.front();
}

struct Attempt {
    Move move;          // none after a fault
    std::string fault;  // why the engine gave no turn
    client::Microseconds elapsed{0};
};

// Each problem is a new game. An engine at fault is restarted.
std::vector<Attempt> attempt_all(const Player& player, const std::vector<Problem>& problems, const Rules& rules,
                                 int concurrency, Console& console) {
    std::vector<Attempt> attempts(problems.size());
    std::atomic<std::size_t> next{0};
    const auto start_engine = [&](bool warns) {
        try {
            auto engine = std::make_unique<client::Client>(player.engine, rules);
            if (warns) match::warn_of_start(player, rules, *engine, console);
            return engine;
        } catch (const client::Fault& fault) {
            throw match::start_failure(player, fault);
        }
    };
    const auto work = [&] {
        const match::Clocks clocks{player.limits, player.limits};
        std::unique_ptr<client::Client> engine;
        for (std::size_t index = next++; index < problems.size(); index = next++) {
            if (!engine) engine = start_engine(index == 0);
            const Game game{rules, problems[index].setup};
            try {
                engine->new_game();
                const client::Answer answer = engine->play(game, clocks.allowance(game.position().side()));
                attempts[index] = {.move = answer.move, .elapsed = answer.elapsed};
            } catch (const client::Fault& fault) {
                attempts[index].fault = fault.what() + fault.clues();
                engine.reset();
            }
            if (player.restarts) engine.reset();
        }
        if (engine) engine->quit();
    };
    std::vector<std::future<void>> workers(concurrency);
    for (auto& worker : workers) worker = std::async(std::launch::async, work);
    for (auto& worker : workers) worker.get();
    return attempts;
}

struct PhaseScore {
    std::string phase;
    int positions = 0;
    int errors = 0;
    std::chrono::duration<double, std::milli> time{0};

    [[nodiscard]] double mean_ms() const { return time.count() / positions; }
};

// First "all", then each phase. It lists the faults, and with `verbose` the errors.
std::vector<PhaseScore> score_by_phase(const Player& run, const std::vector<Problem>& problems,
                                       const std::vector<Attempt>& attempts, bool verbose, Console& console) {
    std::vector<PhaseScore> scores{{"all"}, {"placing"}, {"sliding"}, {"flying"}};
    std::map<std::string, std::size_t> places{{"placing", 1}, {"sliding", 2}, {"flying", 3}};
    for (std::size_t i = 0; i < problems.size(); ++i) {
        const auto& [setup, phase, good] = problems[i];
        const auto& [move, fault, elapsed] = attempts[i];
        const bool is_error = std::ranges::count(good, move) == 0;
        const std::string where = fmt::format("{} in {}", run.name, to_text(setup));
        if (!fault.empty()) {
            console.warn(fmt::format("no turn from {}, which counts as an error: {}", where, fault));
        } else if (verbose && is_error) {
            console.note(fmt::format("{}: {}, not {}\n", where, to_text(move), to_text(good)));
        }
        const auto [own, is_new] = places.try_emplace(phase, scores.size());
        if (is_new) scores.push_back({phase});
        for (PhaseScore* const score : {&scores.front(), &scores[own->second]}) {
            ++score->positions;
            score->errors += is_error ? 1 : 0;
            score->time += elapsed;
        }
    }
    std::erase_if(scores, [](const PhaseScore& score) { return score.positions == 0; });
    return scores;
}

std::string tsv_rows(const Player& run, const std::vector<PhaseScore>& scores) {
    const TurnLimits& limits = run.limits;
    const auto cell = [](const auto& limit) { return limit ? std::to_string(*limit) : ""; };
    std::string rows;
    for (const PhaseScore& score : scores) {
        rows += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{:.3f}\n", run.name,
                            limits.move_time ? std::to_string(limits.move_time->count()) : "", cell(limits.nodes),
                            cell(limits.depth), score.phase, score.positions, score.errors, score.mean_ms());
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
    return (with_header ? header + "   ms/turn\n" : "") + fmt::format("{}  {:>8.2f}\n", row, scores[0].mean_ms());
}

int measure(Flags flags) {
    const int concurrency = value_of(flags, "concurrency").count(1, 1024);
    const bool as_tsv = value_of(flags, "format").choice({"text", "tsv"}) == 1;
    const std::filesystem::path tables = read_tables(flags);
    const std::string file = take_file(flags);
    if (!has_flag(flags, "engine")) flags.push_back({"engine"});
    const std::vector<Player> runs = plan_runs(flags, tables.empty() ? "" : platform::absolute_path(tables).string());
    const Rules rules = read_rules(match::with_agreed_rules(flags, runs));
    match::check_files({}, {file}, runs);

    Console console;
    std::ifstream input = open_to_read(file);
    const Suite suite = read_suite(input, rules);
    for (const std::string& error : suite.errors) console.note(fmt::format("merel: {}:{}\n", file, error));
    if (suite.problems.empty()) throw std::runtime_error{fmt::format("'{}' holds no positions to try", file)};

    std::size_t name_width = 6;
    for (const Player& run : runs) name_width = std::max(name_width, run.name.size());
    if (as_tsv) console.result("engine\tmovetime\tnodes\tdepth\tphase\tpositions\terrors\tmean_ms\n");
    bool is_sound = suite.errors.empty();
    for (const Player& run : runs) {
        const auto attempts = attempt_all(run, suite.problems, rules, concurrency, console);
        is_sound = is_sound && std::ranges::all_of(attempts, [](const Attempt& one) { return one.fault.empty(); });
        const auto scores = score_by_phase(run, suite.problems, attempts, has_flag(flags, "verbose"), console);
        console.result(as_tsv ? tsv_rows(run, scores) : text_row(run, scores, name_width, &run == &runs.front()));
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
        .run = accuracy::measure,
        .spelling = Spelling::fastchess};
}
