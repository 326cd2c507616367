#include <algorithm>

#include "protocol/dialects/dialect.hpp"
#include "protocol/notation/foreign_position.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/notation/sanmill_rules.hpp"

namespace merel {
namespace {

// The harness sends these whether or not they are listed.
constexpr std::array harness_options{
    // It always sends these three first, and no other front-end has them.
    Option{"SkillLevel"},
    Option{"DeveloperMode"},
    Option{"DrawOnHumanExperience"},

    Option{"MoveTime", Option::Spin{&Settings::move_time_s, 0, 86'400}},
    Option{"MoveTimeMs", Option::Spin{&Settings::move_time_ms, 0, 86'400'000}},
    Option{"MayFly", Option::Rule{&flying_rule}},
    Option{"Shuffling"},
    Option{"SearchShuffleSeed"},
    Option{"Algorithm"},
    Option{"AiIsLazy"},
    Option{"UsePerfectDatabase"},
    Option{"PerfectDatabasePath"},
    Option{"PerfectDatabaseCacheSectors"},
    Option{"PerfectDatabaseOrdering"},
    Option{"PatchAvoidTraps"},
    Option{"PatchMakeTraps"},
    Option{"PatchPath"},
    Option{"PatchTraceTag"},
    Option{"TrapPath"},
};
constexpr std::size_t identifying_option_count = 3;

// These matter only with a way of capturing that SanmillRules refuses.
constexpr std::array capture_details{
    Option{"CustodianCaptureOnSquareEdges"},     Option{"CustodianCaptureOnCrossLines"},
    Option{"CustodianCaptureOnDiagonalLines"},   Option{"CustodianCaptureInPlacingPhase"},
    Option{"CustodianCaptureInMovingPhase"},     Option{"InterventionCaptureOnSquareEdges"},
    Option{"InterventionCaptureOnCrossLines"},   Option{"InterventionCaptureOnDiagonalLines"},
    Option{"InterventionCaptureInPlacingPhase"}, Option{"InterventionCaptureInMovingPhase"},
    Option{"LeapCaptureOnSquareEdges"},          Option{"LeapCaptureOnCrossLines"},
    Option{"LeapCaptureOnDiagonalLines"},        Option{"LeapCaptureInPlacingPhase"},
    Option{"LeapCaptureInMovingPhase"},
};

constexpr auto sanmill_options = [] {
    std::array<Option, harness_options.size() + capture_details.size() + SanmillRules::known.size()> all{};
    auto* next = std::ranges::copy(capture_details, std::ranges::copy(harness_options, all.begin()).out).out;
    for (const SanmillRules::Known& rule : SanmillRules::known) *next++ = Option{rule.name, Option::SanmillRule{}};
    return all;
}();

std::string sanmill_info(const Report& report, const InfoContext& context) {
    return uci_style_info(report, context, mate_moves, true);
}

}  // namespace

std::string to_split_text(std::span<const Move> moves, bool capture_pending) {
    std::string text;
    const auto add = [&](const std::string& word) { text.append(text.empty() ? "" : " ").append(word); };
    for (const Move move : moves) {
        if (!capture_pending) add(to_text(Move{move.from, move.to}));
        if (move.is_capture()) add(std::string{"x"}.append(to_text(move.captured)));
        capture_pending = false;
    }
    return text;
}

bool is_sanmill_harness_option(Words words) {
    if (find_assignment(words, std::span{sanmill_options}.first(identifying_option_count))) return true;
    // EndgameNMoveRule goes with NMoveRule, which every dialect has, and whose default a switch would change.
    const auto rule = find_assignment(words, std::span{sanmill_options}.last(SanmillRules::known.size()));
    return rule && rule->option->name != "EndgameNMoveRule";
}

constexpr Dialect sanmill_dialect{
    .name = "sanmill",
    .greeting = "uci",
    .options = sanmill_options,
    .rules = {.no_mill_limit = 100, .count_placements = false},
    .referee = Referee::front_end,
    .split_captures = true,
    .depth_zero_is_no_limit = true,
    .finds_bestmove_anywhere = true,
    .info = sanmill_info,
    .setup = [](const Setup& setup, Variant variant) { return "fen " + to_sanmill_fen(setup, {}, variant); },
};

}  // namespace merel
