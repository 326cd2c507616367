#include "engine/analysis/table_puzzles.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "engine/platform/dice.hpp"
#include "engine/rules/scatter.hpp"
#include "engine/rules/symmetry.hpp"
#include "engine/tables/sources.hpp"

namespace merel {
namespace {

constexpr int most_tries_for_a_puzzle = 100'000;
constexpr std::uint64_t nodes_for_a_line = 20'000;

Position random_ending(Dice& dice, int most_stones, Variant variant) {
    std::array<int, 2> counts{};
    do {
        for (int& stones : counts) stones = fewest_stones + dice.below(stones_of(variant) - fewest_stones + 1);
    } while (counts[0] + counts[1] > most_stones);
    const Bitboard white = scatter(dice, counts[0]);
    return {white, scatter(dice, counts[1], white), 0, 0, Side::white};
}

// The result that exactly one turn reaches. Far quicker than make_puzzle(), which most positions would fail.
std::optional<Verdict> goal_with_one_solution(const Setup& setup, const Rules& rules, const TableSources& sources) {
    const std::optional<Verdict> goal = sources.verdict(setup);
    if (!goal || goal == Verdict::loss) return std::nullopt;
    int solutions = 0;
    for (const Move move : legal_moves(setup.position, rules)) {
        const std::optional<Verdict> reply = sources.verdict(after_turn(setup, move, rules));
        if (!reply || (reply == opposite(*goal) && ++solutions > 1)) return std::nullopt;
    }
    return solutions == 1 ? goal : std::nullopt;
}

}  // namespace

bool has_solved_endings(const Rules& rules, tables::TablebaseCache& tables) {
    const std::shared_ptr<const Tablebase> files = tables.tables_for(rules);
    TableSources sources;
    sources.prepare(rules, files.get());
    return sources.most_stones() >= 2 * fewest_stones;
}

std::vector<Puzzle> puzzles_from_tables(const PuzzleSelection& selection, const Rules& rules,
                                        tables::TablebaseCache& tables,
                                        const std::function<void(const Puzzle&)>& on_found,
                                        const SearchControl* control) {
    const std::shared_ptr<const Tablebase> files = tables.tables_for(rules);
    TableSources sources;
    sources.prepare(rules, files.get());
    const int most_stones = std::min(selection.most_stones, sources.most_stones());
    if (most_stones < 2 * fewest_stones) return {};

    Analyser analyser{{.nodes = nodes_for_a_line}, 1, tables, control};
    Dice dice{selection.seed};
    std::unordered_set<Key> seen;
    std::vector<Puzzle> puzzles;
    for (int tries = 0; puzzles.size() < selection.count && tries < most_tries_for_a_puzzle; ++tries) {
        if (analyser.is_stopped()) break;
        const Setup setup{random_ending(dice, most_stones, rules.variant)};
        const auto goal = goal_with_one_solution(setup, rules, sources);
        // Left to chance, most would ask to stop a mill. So the goals take turns, while both can be found.
        const Verdict in_turn = puzzles.size() % 2 == 0 ? Verdict::win : Verdict::draw;
        const bool is_patient = tries < most_tries_for_a_puzzle / 2;
        if (!goal || *goal != selection.goal.value_or(is_patient ? in_turn : *goal)) continue;
        if (!seen.insert(canonical(setup.position).key).second) continue;
        std::optional<Puzzle> puzzle = make_puzzle(rules, setup, analyser);
        if (!puzzle || !puzzle->exact || !selection.admits(*puzzle)) continue;
        if (on_found) on_found(*puzzle);
        puzzles.push_back(std::move(*puzzle));
        tries = 0;
    }
    std::ranges::stable_sort(puzzles, {}, &Puzzle::difficulty);
    return puzzles;
}

}  // namespace merel
