#include "engine/rules/movegen.hpp"

#include <gtest/gtest.h>

#include <set>

#include "engine/rules/symmetry.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/reference_rules.hpp"
#include "tests/support/scattered.hpp"

namespace merel::test {
namespace {

template <typename Moves>
std::vector<int> sorted_images(const Moves& moves, int symmetry) {
    std::vector<int> codes;
    for (const Move original : moves) {
        const Move move = transform(original, symmetry);
        codes.push_back(index_of(move.from) * 10000 + index_of(move.to) * 100 + index_of(move.captured));
    }
    std::sort(codes.begin(), codes.end());
    return codes;
}

}  // namespace

TEST(Movegen, AgreesWithThePlainGeneratorUnderEverySymmetry) {
    std::mt19937_64 random{1};
    for (int trial = 0; trial < 2400; ++trial) {
        const Variant variant = all_variants[trial / 3 % all_variants.size()];
        const Position position =
            trial % 3 == 0 ? random_game(random, static_cast<int>(random() % 90), {.variant = variant}).position()
                           : scattered_position(random, variant);
        for (const bool flying : {true, false}) {
            const Rules rules{.flying = flying, .variant = variant};
            const auto expected = reference::legal_moves(position, flying, variant);
            ASSERT_EQ(has_lost(position, rules), expected.empty());
            for (int symmetry = 0; symmetry < symmetry_count; ++symmetry) {
                const MoveList moves = legal_moves(transform(position, symmetry), rules);
                ASSERT_EQ(sorted_images(moves, 0), sorted_images(expected, symmetry))
                    << to_text(variant) << ' ' << to_text(merel::Setup{position}) << ", flying " << flying
                    << ", symmetry " << symmetry;
            }
        }
    }
}

TEST(Movegen, PerftFromTheStart) {
    const std::array<std::uint64_t, 6> expected{1, 24, 552, 12144, 255024, 5140800};
    for (int depth = 0; depth < 6; ++depth) EXPECT_EQ(perft({}, {}, depth), expected[depth]);
}

TEST(Board, HasTheLinesOfEachGame) {
    for (const Variant variant : all_variants) {
        std::vector<Bitboard> expected;
        for (const auto& line : reference::lines(variant)) {
            expected.push_back(bit(line[0]) | bit(line[1]) | bit(line[2]));
        }
        EXPECT_TRUE(std::ranges::is_permutation(lines_of(variant), expected)) << to_text(variant);
    }
}

TEST(Symmetry, TheSixteenAreDistinctAndInvertible) {
    const Position position = game_from("", "a7 d7").position();
    std::set<Key> images;
    for (int symmetry = 0; symmetry < symmetry_count; ++symmetry) {
        images.insert(transform(position, symmetry).key());
        EXPECT_EQ(transform(transform(position, symmetry), inverse_symmetry(symmetry)), position);
    }
    EXPECT_EQ(images.size(), 16U);
}

TEST(Symmetry, AllImagesShareOneCanonicalForm) {
    std::mt19937_64 random{2};
    for (int trial = 0; trial < 300; ++trial) {
        const Position position = scattered_position(random);
        const Position image = transform(position, static_cast<int>(random() % symmetry_count));
        ASSERT_EQ(canonical(image).key, canonical(position).key);
        ASSERT_EQ(transform(image, canonical(image).symmetry).key(), canonical(image).key);
    }
}

}  // namespace merel::test
