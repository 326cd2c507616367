#include "tools/analyse/formats/graph.hpp"

#include <fmt/format.h>

#include <cmath>

#include "tools/analyse/formats/wording.hpp"

namespace merel::analyse {
namespace {

// In percent from the top. The first stones of a lead matter most, and only a proven win reaches the edge.
double height_of(const Line& line, Side mover) {
    const Score score = for_white(line, mover);
    const double lead = is_decisive(score) ? std::copysign(1.0, score) : 0.88 * std::tanh(score / 300.0);
    return 50 - 44 * lead;
}

}  // namespace

std::string draw_graph(const Review& review) {
    const auto& turns = review.findings;
    const auto lost = losing_turn(review);
    std::string curve = fmt::format("0,{:.1f}", height_of(turns.front().best, turns.front().mover()));
    std::string marks;
    for (std::size_t index = 0; index < turns.size(); ++index) {
        const Finding& turn = turns[index];
        const double x = 100.0 * static_cast<double>(index + 1) / static_cast<double>(turns.size());
        const double y = height_of(*turn.played, turn.mover());
        curve += fmt::format(" {:.3f},{:.1f}", x, y);
        if (judge(turn) == Judgement::sound && index != lost) continue;
        marks += fmt::format(R"(<a class="dot {}{}" href="#{}" style="left:{:.3f}%;top:{:.1f}%" title="{}{}"></a>)",
                             name_of(judge(turn)), index == lost ? " lost" : "", index + 1, x, y,
                             turn_text(review, index), mark_of(judge(turn)));
    }
    return fmt::format(R"(<section id="graph" aria-label="The score after each turn">
<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true"><polygon points="0,100 {0} 100,100"/>
<path d="M0 50H100"/><polyline points="{0}"/></svg>
<span class="top">↑ good for White</span><span class="bottom">↓ good for Black</span><div id="cursor"></div>{1}</section>
)",
                       curve, marks);
}

}  // namespace merel::analyse
