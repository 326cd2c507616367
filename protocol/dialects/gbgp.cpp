#include <fmt/format.h>

#include <algorithm>

#include "protocol/dialects/dialect.hpp"
#include "protocol/notation/foreign_position.hpp"
#include "protocol/notation/notation.hpp"

namespace merel {
namespace {

// The GUIs abort unless it is listed.
constexpr std::array gbgp_options{Option{"TwelveMensMorris", Option::TwelveMen{}}};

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

}  // namespace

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
            return slides_early(variant) ? native_setup(setup, variant)
                                         : "pos " + to_gbgp_position(setup.position, variant);
        },
};

}  // namespace merel
