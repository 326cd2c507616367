#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "protocol/explain/wording.hpp"
#include "tools/analyse/formats/page.hpp"

namespace merel::analyse {
namespace {

// A proven win starts at this part of the way to the edge: above estimates, or where there are none, nearer the middle.
constexpr double win_above_estimates = 0.6;
constexpr double win_among_exact_results = 0.25;

// From 0 to 1, how near a proven win is: by the loser's stones and the plies to the next mill, or to a known end.
double nearness_of(const Line& line, const Position& position, Variant variant) {
    const int score = std::abs(line.score);
    const auto soon = [](int plies) { return 8.0 / (8 + std::max(plies - 1, 0)); };
    const Side loser = line.score > 0 ? other(position.side()) : position.side();
    const int plies = is_mate(score) ? mate_plies(score) : table_win_score - score;
    const double taken = std::max(stones_of(variant) - position.total(loser), 0);
    const double nearness = 0.49 * taken / (stones_of(variant) - fewest_stones + 1) + 0.5 * soon(plies);
    return is_mate(score) ? nearness + (1 - nearness) * soon(plies) : nearness;
}

// Of each step, in percent from the top. The first stones of a lead matter most. Proven wins fill their band, from the
// game's furthest to the end of the game at the edge.
std::vector<double> heights_of(const Review& review) {
    const std::vector<Finding>& turns = review.findings;
    std::vector<std::pair<Score, double>> steps;  // for White, and how near a win is
    double furthest = 0.9;
    for (std::size_t step = 0; step <= turns.size(); ++step) {
        const Finding& turn = turns[step == 0 ? 0 : step - 1];
        const Line& line = step == 0 ? turn.best : *turn.played;
        const double nearness = nearness_of(line, turn.setup.position, review.record.game.rules().variant);
        if (is_decisive(line.score)) furthest = std::min(furthest, nearness);
        steps.emplace_back(for_white(line, turn.mover()), nearness);
    }
    const double least_win = review.is_exact() ? win_among_exact_results : win_above_estimates;
    std::vector<double> heights;
    for (const auto& [score, nearness] : steps) {
        const double lead = is_decisive(score) ? std::lerp(least_win, 1.0, (nearness - furthest) / (1 - furthest))
                                               : 0.75 * std::abs(score) / (std::abs(score) + 250.0);
        heights.push_back(50 - 46 * std::copysign(lead, score));
    }
    return heights;
}

}  // namespace

std::string draw_graph(const Review& review) {
    const auto& turns = review.findings;
    const auto lost = review.losing_turn;
    const std::vector<double> heights = heights_of(review);
    std::string curve = fmt::format("0,{:.1f}", heights.front());
    std::string marks;
    for (std::size_t index = 0; index < turns.size(); ++index) {
        const Finding& turn = turns[index];
        const double x = 100.0 * static_cast<double>(index + 1) / static_cast<double>(turns.size());
        const double y = heights[index + 1];
        curve += fmt::format(" {:.3f},{:.1f}", x, y);
        if (judge(turn) == Judgement::sound && index != lost) continue;
        marks += fmt::format(R"(<a class="dot {}{}" href="#{}" style="left:{:.3f}%;top:{:.1f}%" title="{}{}"></a>)",
                             name_of(judge(turn)), index == lost ? " lost" : "", index + 1, x, y,
                             turn_text(review, index), mark_of(judge(turn)));
    }
    return fmt::format(R"(<section id="graph" aria-label="The score after each turn">
<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true"><polygon points="0,100 {0} 100,100"/>
<path d="M0 50H100"/><polyline points="{0}"/></svg>
<span class="top">↑ good for {2}</span><span class="bottom">↓ good for {3}</span><div id="cursor"></div>{1}</section>
)",
                       curve, marks, review.colours.first, review.colours.second);
}

}  // namespace merel::analyse
