#include "tools/puzzles/from_tables.hpp"

#include <algorithm>
#include <random>
#include <stdexcept>
#include <unordered_set>

#include "engine/rules/symmetry.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/resolver.hpp"
#include "protocol/session/table_folder.hpp"

namespace merel::puzzles {
namespace {

constexpr int most_tries_for_a_puzzle = 100'000;
constexpr std::uint64_t nodes_for_a_line = 20'000;

// No distribution of the standard library, whose numbers differ from one to the next.
Position random_ending(std::mt19937_64& random, int most_stones, Variant variant) {
    std::array<int, 2> counts{};
    do {
        for (int& stones : counts)
            stones = fewest_stones + static_cast<int>(random() % (stones_of(variant) - fewest_stones + 1));
    } while (counts[0] + counts[1] > most_stones);
    std::array<Bitboard, 2> stones{};
    for (std::size_t side = 0; side < 2; ++side) {
        while (count(stones[side]) < counts[side]) {
            stones[side] |= bit(point_at(static_cast<int>(random() % point_count))) & ~stones[1 - side];
        }
    }
    return {stones[0], stones[1], 0, 0, Side::white};
}

// The result that exactly one turn reaches. Far quicker than make_puzzle(), which most positions would fail.
std::optional<Verdict> goal_with_one_solution(const Setup& setup, tables::Store& store) {
    tables::Resolver resolver{store};
    const std::optional<Verdict> goal = resolver.verdict(setup);
    if (!goal || goal == Verdict::loss) return std::nullopt;
    int solutions = 0;
    for (const Move move : legal_moves(setup.position, store.rules())) {
        if (resolver.verdict(after_turn(setup, move, store.rules())) == opposite(*goal) && ++solutions > 1) break;
    }
    return solutions == 1 ? goal : std::nullopt;
}

}  // namespace

std::vector<Puzzle> puzzles_from_tables(const Selection& selection, const Rules& rules,
                                        const std::filesystem::path& folder, std::vector<std::string>& table_problems,
                                        int most_stones) {
    analyse::TableCache cache{folder};
    const std::shared_ptr<const Tablebase> files = cache.tables_for(rules);
    const std::unique_ptr<tables::Store> built_in = tables::open_built_in(rules);
    const int built_in_stones = tables::exact_built_in_stones(rules);
    most_stones = std::min(most_stones, std::max(built_in_stones, files ? files->store().ending_stones() : 0));
    if (most_stones < 2 * fewest_stones)
        throw std::runtime_error{"no tables hold under these rules; run " + solve_command_for(rules)};

    analyse::PositionAnalyser analyser{{.nodes = nodes_for_a_line}, 1, cache, puzzle_detail};
    std::mt19937_64 random{selection.seed};
    std::unordered_set<Key> seen;
    std::vector<Puzzle> puzzles;
    for (int tries = 0; puzzles.size() < selection.count && tries < most_tries_for_a_puzzle; ++tries) {
        const Setup setup{random_ending(random, most_stones, rules.variant)};
        const bool is_built_in = count(all_points & ~setup.position.empty()) <= built_in_stones;
        const auto goal = goal_with_one_solution(setup, is_built_in ? *built_in : files->store());
        // Left to chance, most would ask to stop a mill. So the goals take turns, while both can be found.
        const Verdict in_turn = puzzles.size() % 2 == 0 ? Verdict::win : Verdict::draw;
        const bool is_patient = tries < most_tries_for_a_puzzle / 2;
        if (!goal || *goal != selection.goal.value_or(is_patient ? in_turn : *goal)) continue;
        if (!seen.insert(canonical(setup.position).key).second) continue;
        std::optional<Puzzle> puzzle = make_puzzle(rules, setup, analyser);
        if (!puzzle || !puzzle->exact || !selection.admits(*puzzle)) continue;
        puzzles.push_back(std::move(*puzzle));
        tries = 0;
    }
    table_problems = cache.take_problems();
    sort_by_difficulty(puzzles);
    return puzzles;
}

}  // namespace merel::puzzles
