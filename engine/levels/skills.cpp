#include <memory>

#include "engine/levels/levels.hpp"
#include "engine/levels/luck.hpp"
#include "engine/levels/style.hpp"
#include "engine/search/deepening.hpp"

namespace merel::levels {
namespace {

// The lower skills: from easy through medium to hard, with ever fewer glances and a longer look.
constexpr std::array skill_styles{
    style_of(Level::easy),
    Style{.glance_percent = 86, .depth = 2, .nodes = 1000, .mobility = 0, .noise = 26},
    Style{.glance_percent = 73, .depth = 2, .nodes = 1000, .mobility = 1, .noise = 24},
    Style{.glance_percent = 61, .depth = 2, .nodes = 1000, .mobility = 1, .noise = 22},
    Style{.glance_percent = 50, .depth = 2, .nodes = 1000, .mobility = 1, .noise = 20},
    Style{.glance_percent = 39, .depth = 2, .nodes = 1000, .mobility = 2, .noise = 18},
    Style{.glance_percent = 26, .depth = 2, .nodes = 1000, .mobility = 2, .noise = 16},
    style_of(Level::medium),
    Style{.glance_percent = 14, .depth = 2, .nodes = 1000, .mobility = 5, .noise = 13},
    Style{.glance_percent = 12, .depth = 3, .nodes = 1000, .mobility = 5, .noise = 12},
    Style{.glance_percent = 10, .depth = 3, .nodes = 1000, .mobility = 7, .noise = 11},
    Style{.glance_percent = 6, .depth = 4, .nodes = 1500, .mobility = 7, .noise = 10},
    Style{.glance_percent = 3, .depth = 4, .nodes = 2000, .mobility = 9, .noise = 9},
    style_of(Level::hard),
};

// The others search with the network. Even its first look seldom errs, so they also misjudge each turn by chance.
struct Insight {
    std::uint64_t nodes;
    Score noise;  // each turn gets a random bonus below this
};
constexpr std::array<Insight, max_skill - skill_styles.size()> skill_insights{
    {{100, 210}, {100, 170}, {200, 135}, {400, 100}, {1000, 60}, {3000, 30}}};

// On one thread and with a new hash of its own, so that no option and no earlier search changes the turn.
Report play_with_insight(const Game& game, const Limits& given, const SearchOptions& options, const Insight& insight) {
    const Limits limits{.depth = given.depth,
                        .nodes = std::min(insight.nodes, given.nodes.value_or(insight.nodes)),
                        .search_moves = given.search_moves};
    const auto search = [&](int lines, const auto& prefer) {
        const SearchOptions plain{.multi_pv = lines};
        const SearchControl control;
        TranspositionTable table{1};
        Job job{game, limits, plain, control, table};
        for (const Move move : job.root_moves()) job.preferences.push_back(prefer(move));
        const auto deepening = std::make_unique<Deepening>();
        deepening->run(job, 0, {});
        return deepening->report(job);
    };
    const Luck luck{options.seed, game};
    Report report =
        search(1, [&](Move move) { return Preference{.move = move, .bias = luck.bias(move, insight.noise)}; });
    if (options.multi_pv <= 1) return report;
    // Several lines are searched without any bias, so the chosen turn is put first.
    return search(options.multi_pv, [&](Move move) { return Preference{move, move == report.best_move() ? 0 : 1}; });
}

}  // namespace
}  // namespace merel::levels

namespace merel {

Report play_with_skill(const Game& game, const Limits& limits, const SearchOptions& options) {
    if (game.outcome()) return {};
    const auto skill = static_cast<std::size_t>(std::clamp(options.skill, 0, max_skill - 1));
    const std::size_t styles = levels::skill_styles.size();
    return skill < styles ? levels::play_in_style(game, limits, options, levels::skill_styles[skill])
                          : levels::play_with_insight(game, limits, options, levels::skill_insights[skill - styles]);
}

bool uses_network(const SearchOptions& options) {
    return options.level == Level::max && options.skill >= std::ssize(levels::skill_styles);
}

}  // namespace merel
