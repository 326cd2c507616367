#include "protocol/dialects/dialect.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/notation/foreign_position.hpp"
#include "protocol/notation/notation.hpp"

namespace merel {
namespace {

// A line for each line of the report.
template <int (*mate_distance)(Score), bool split_captures = false>
std::string uci_info(const Report& report, const InfoContext& context) {
    std::string text;
    int rank = 0;
    for (const Line& line : report.lines) {
        text +=
            fmt::format("info depth {} seldepth {} multipv {} score ", report.depth, report.selective_depth, ++rank);
        text +=
            is_mate(line.score) ? fmt::format("mate {}", mate_distance(line.score)) : fmt::format("cp {}", line.score);
        if (context.show_wdl) text += fmt::format(" wdl {} {} {}", line.wdl.win, line.wdl.draw, line.wdl.loss);
        text += fmt::format(" nodes {} nps {} hashfull {}", report.nodes, report.nodes_per_second(), report.hash_full);
        if (report.table_hits > 0) text += fmt::format(" tbhits {}", report.table_hits);
        text += fmt::format(" time {} pv {}\n", std::chrono::duration_cast<Milliseconds>(report.elapsed).count(),
                            split_captures ? to_split_text(line.pv, context.pending) : to_text(line.pv));
    }
    return text;
}

// Signed for White. The GUIs count 10 to a stone, and their bar ends at 150.
std::string gbgp_score(Score score, Side mover) {
    constexpr int end_of_bar = 150;
    const int sign = mover == Side::white ? 1 : -1;
    if (is_mate(score)) return fmt::format("win {}", sign * mate_moves(score));
    const int tenths = (score + (score < 0 ? -5 : 5)) / 10;
    return fmt::format("eval {}", sign * std::clamp(tenths, -end_of_bar, end_of_bar));
}

// GBGP has no `multipv`, so only the best line is shown.
std::string gbgp_info(const Report& report, const InfoContext& context) {
    if (report.lines.empty()) return {};
    const Line& best = report.lines.front();
    return fmt::format("info depth {} seldepth {} time {} nodes {} score {} hashfull {} nps {} pv {}\n", report.depth,
                       report.selective_depth, std::chrono::duration_cast<Milliseconds>(report.elapsed).count(),
                       report.nodes, gbgp_score(best.score, context.mover), report.hash_full, report.nodes_per_second(),
                       to_text(best.pv));
}

// The sample settings of cutegames set both. Merel has no book and no debugging mode.
std::vector<Option> ugi_options() { return {{"debug"}, {"OwnBook"}}; }

// The GUIs abort unless it is listed.
std::vector<Option> gbgp_options() {
    constexpr std::string_view name = "TwelveMensMorris";
    const auto store = [name](Settings& settings, std::string_view value) -> std::optional<Error> {
        const auto on = parse_switch(value, name);
        if (!on) return on.error();
        if (*on == has_diagonals(settings.rules.variant)) return std::nullopt;
        settings.rules.variant = *on ? Variant::twelve : Variant::nine;
        settings.sanmill.choose_game(settings.rules);
        return std::nullopt;
    };
    const auto type = [](const Settings& usual) {
        return fmt::format("check default {}", has_diagonals(usual.rules.variant));
    };
    return {{name, store, type, name}};
}

// Sanmill's harness always sends these first, and no other front-end has them.
constexpr std::string_view harness_greeting_options = "SkillLevel DeveloperMode DrawOnHumanExperience";
// It sends these too, listed or not. Those of capturing matter only with a way that SanmillRules refuses.
constexpr std::string_view harness_ignored_options = R"(
    Shuffling SearchShuffleSeed Algorithm AiIsLazy
    UsePerfectDatabase PerfectDatabasePath PerfectDatabaseCacheSectors PerfectDatabaseOrdering
    PatchAvoidTraps PatchMakeTraps PatchPath PatchTraceTag TrapPath
    CustodianCaptureOnSquareEdges CustodianCaptureOnCrossLines CustodianCaptureOnDiagonalLines
    CustodianCaptureInPlacingPhase CustodianCaptureInMovingPhase
    InterventionCaptureOnSquareEdges InterventionCaptureOnCrossLines InterventionCaptureOnDiagonalLines
    InterventionCaptureInPlacingPhase InterventionCaptureInMovingPhase
    LeapCaptureOnSquareEdges LeapCaptureOnCrossLines LeapCaptureOnDiagonalLines
    LeapCaptureInPlacingPhase LeapCaptureInMovingPhase)";

std::vector<Option> sanmill_options() {
    std::vector<Option> options{spin_option("MoveTime", &Settings::move_time_s, 0, 86'400),
                                spin_option("MoveTimeMs", &Settings::move_time_ms, 0, 86'400'000),
                                rule_option("MayFly", flying_rule)};
    for (const std::string_view names : {harness_greeting_options, harness_ignored_options}) {
        for (const std::string_view name : split_words(names)) options.push_back({name});
    }
    for (const SanmillSwitch& alias : sanmill_switches) {
        const auto store = [&alias](Settings& settings, std::string_view written) {
            const auto value = alias.rule_value(written, alias.name);
            return value ? alias.rule->set(settings.rules, *value, alias.name) : value.error();
        };
        options.push_back({.name = alias.name, .store = store, .rule = alias.rule->name});
    }
    for (const SanmillRules::Known& rule : SanmillRules::known) {
        const auto store = [&rule](Settings& settings, std::string_view value) {
            settings.sanmill.set(rule.name, value);
            return settings.sanmill.check(rule.name);
        };
        options.push_back({.name = rule.name, .store = store, .rule = rule.name});
    }
    return options;
}

}  // namespace

constexpr Dialect uci_dialect{
    .name = "uci", .greeting = "uci", .names_ponder_move = true, .info = uci_info<mate_moves>};

// No ponder move: cutegames skips a `bestmove` line of more than two words, and then waits for ever.
constexpr Dialect ugi_dialect{
    .name = "ugi",
    .greeting = "ugi",
    .options = ugi_options,
    .info = uci_info<mate_plies>,
    .new_game = "uginewgame",
    .clock_prefix = {"p1", "p2"},
};

// The GUIs read one line for each frame drawn, on the engine's clock: hence the overhead and the interval.
constexpr Dialect gbgp_dialect{
    .name = "gbgp",
    .greeting = "gbgp",
    .options = gbgp_options,
    .rules = {.no_mill_limit = 100, .count_placements = false},
    .move_overhead = Milliseconds{100},
    .referee = Referee::engine_ignoring_setup,
    .names_ponder_move = true,
    .report_interval = Milliseconds{200},
    .info = gbgp_info,
    .new_game = "newgame",
    .setup =
        [](const Setup& setup, Variant variant) {
            return slides_early(variant) || setup.position.has_bans()
                       ? native_setup(setup, variant)
                       : "pos " + to_gbgp_position(setup.position, variant);
        },
};

constexpr Dialect sanmill_dialect{
    .name = "sanmill",
    .greeting = "uci",
    .options = sanmill_options,
    .rules = {.no_mill_limit = 100, .count_placements = false},
    .referee = Referee::front_end,
    .split_captures = true,
    .depth_zero_is_no_limit = true,
    .finds_bestmove_anywhere = true,
    .info = uci_info<mate_moves, true>,
    .setup = [](const Setup& setup, Variant variant) { return "fen " + to_sanmill_fen(setup, {}, variant); },
};

std::string native_setup(const Setup& setup, Variant /*variant*/) { return "fen " + to_text(setup); }

Result<const Dialect*> find_dialect(std::string_view name) {
    for (const Dialect* dialect : all_dialects) {
        if (to_lower(name) == dialect->name) return dialect;
    }
    return Error{"the dialect must be uci, ugi, gbgp or sanmill, not " + quote(name)};
}

std::vector<Option> options_of(const Dialect& dialect, std::int64_t hash_limit_mb, std::int64_t thread_limit,
                               bool remote) {
    std::vector<Option> options = common_options(hash_limit_mb, thread_limit, remote);
    for (const Option& option : dialect.options()) options.push_back(option);
    for (const Dialect* other : all_dialects) {
        if (other->name == dialect.name) continue;
        for (const Option& option : other->options()) {
            if (option.is_rule()) options.push_back({option.name, option.store, nullptr, option.rule});
        }
    }
    return options;
}

void change_defaults(Settings& settings, const Dialect& from, const Dialect& to) {
    if (to.move_overhead && !settings.chosen.contains("Move Overhead"))
        settings.move_overhead_ms = to.move_overhead->count();
    for (const RuleField& rule : rule_table) {
        if (settings.chosen.contains(rule.name) || rule.text(from.rules) == rule.text(to.rules)) continue;
        static_cast<void>(rule.set(settings.rules, rule.text(to.rules), rule.name));
    }
}

std::string to_split_text(std::span<const Move> moves, Move pending) {
    std::string text;
    const auto add = [&](const std::string& word) { text.append(text.empty() ? "" : " ").append(word); };
    for (const Move move : moves) {
        if (pending.is_none()) add(to_text(move.step()));
        for (const Point victim : {move.captured, move.second_captured}) {
            if ((bit(victim) & ~pending.victims()) != 0) add(std::string{"x"}.append(to_text(victim)));
        }
        pending = {};
    }
    return text;
}

bool is_sanmill_harness_option(Words words) {
    std::vector<Option> telltales;
    for (const std::string_view name : split_words(harness_greeting_options)) telltales.push_back({name});
    for (const SanmillRules::Known& rule : SanmillRules::known) telltales.push_back({rule.name});
    for (const SanmillSwitch& alias : sanmill_switches) telltales.push_back({alias.name});
    return static_cast<bool>(find_assignment(words, telltales));
}

}  // namespace merel
