#include <fmt/format.h>

#include <map>

#include "engine/rules/symmetry.hpp"
#include "engine/tables/census.hpp"
#include "engine/tables/tablebase.hpp"
#include "tests/tools/program_test.hpp"

namespace merel::test {
namespace {

using namespace testing;

// Three against three by probing, with the rules' own symmetry and nothing of the index.
struct ProbedCounts {
    explicit ProbedCounts(const Tablebase& solved) {
        std::vector<Bitboard> triples;
        for (const Point a : Points{all_points}) {
            for (const Point b : Points{bit(a) - 1}) {
                for (const Point c : Points{bit(b) - 1}) triples.push_back(bit(a) | bit(b) | bit(c));
            }
        }
        std::map<Key, std::pair<Bitboard, int>> black_classes;  // one of each, and how many it stands for
        for (const Bitboard black : triples) {
            ++black_classes.try_emplace(canonical({0, black, 0, 0, Side::white}).key, black, 0).first->second.second;
        }
        for (const auto& [key, black] : black_classes) {
            for (const Bitboard white : triples) {
                if ((white & black.first) == 0) add(solved, {white, black.first, 0, 0, Side::white}, black.second);
            }
        }
    }

    void add(const Tablebase& solved, const Position& position, int images) {
        const TableValue value = solved.probe({position}).value();
        const tables::ResultCounts one{value.verdict == Verdict::win, value.verdict == Verdict::draw,
                                       value.verdict == Verdict::loss};
        all.add(one, images);
        if (value.verdict == Verdict::win) longest = std::max(longest, value.plies);
        // Where Black's stones are not symmetric, no two of White's arrangements can be alike.
        for (int symmetry = 1; images < symmetry_count && symmetry < symmetry_count; ++symmetry) {
            const Key image = transform_rings(position.key(), symmetry);
            if (image >> point_count == position.theirs() && image < position.key()) return;
        }
        distinct.add(one);
    }

    tables::ResultCounts all;
    tables::ResultCounts distinct;
    int longest = 0;
};

std::string counts_cells(const tables::ResultCounts& counts, int longest) {
    return fmt::format(",{},{},{},{},{},", counts.positions(), counts.wins, counts.draws, counts.losses, longest);
}

Setup example_in(const std::string& csv) { return *parse_setup(csv.substr(csv.find('/') - 8, 34)); }

TEST_F(TableCommands, TheCountsAreThoseOfProbingEveryPosition) {
    copy_smallest();
    const Tablebase solved{tables, {}};
    const ProbedCounts probed{solved};
    ASSERT_EQ(probed.all.positions(), 2024 * 1330);

    expect("tables --format csv --threads 3", 0,
           AllOf(HasSubstr(",positions,wins,draws,losses,longest_win,example,"), HasSubstr("\nfly-50-3v3,3,3,0,0,"),
                 HasSubstr(counts_cells(probed.all, probed.longest))));
    const auto example = example_in(output);
    EXPECT_EQ(solved.probe(example), (TableValue{Verdict::win, probed.longest}));
    expect("tables --format csv --distinct --threads 1", 0,
           HasSubstr(counts_cells(probed.distinct, probed.longest) + to_text(example)));
    expect("tables --format jsonl merel/tables", 0, HasSubstr(fmt::format(R"("wins":{},)", probed.all.wins)));
    expect("tables", 0, ContainsRegex(fmt::format("Total .* {} +{} ", 2024 * 1330, probed.all.wins)));
}

TEST_F(TableCommands, ALongestWinIsFoundWhereNoPliesAreStored) {
    ASSERT_EQ(merel("solve --max-stones 6 --no-mill-limit 2"), 0) << output;
    EXPECT_EQ(merel("tables --format csv"), 0);
    EXPECT_THAT(output, HasSubstr(",1," + to_text(example_in(output)) + ",true,2,true,mill,nine,,,,,,\n"));
    EXPECT_EQ((Tablebase{tables, {.no_mill_limit = 2}}.probe(example_in(output))), (TableValue{Verdict::win, 1}));
}

TEST_F(TableCommands, ADamagedTableIsNotCounted) {
    expect("tables", 1, HasSubstr("there are no tables in " + tables.string()));
    copy_smallest();
    std::string bytes = read_file(smallest);
    bytes[bytes.size() / 2] ^= 1;
    write_file(smallest, bytes);
    expect("tables --format jsonl", 1, AllOf(HasSubstr(smallest.string() + " is damaged"), Not(HasSubstr("wins"))));
    expect("probe --position 'WW.W..../...B..B./..B..... w 0 0 0'", 0, HasSubstr("White wins in 1 ply"));
}

}  // namespace
}  // namespace merel::test
