#include "engine/rules/movegen.hpp"

#include <gtest/gtest.h>

#include <set>

#include "engine/rules/legality.hpp"
#include "engine/rules/symmetry.hpp"
#include "protocol/notation/rule_table.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/reference_rules.hpp"
#include "tests/support/scattered.hpp"

namespace merel::test {
namespace {

template <typename Moves>
std::vector<std::uint64_t> sorted_images(const Moves& moves, int symmetry) {
    std::vector<std::uint64_t> codes;
    for (const Move original : moves) {
        const Move move = transform(original, symmetry);
        codes.push_back(std::uint64_t{move.victims()} << 16 | index_of(move.from) << 8 | index_of(move.to));
    }
    std::sort(codes.begin(), codes.end());
    return codes;
}

Rules random_rules(std::mt19937_64& random) {
    return {.flying = random() % 2 == 0,
            .no_mill_limit = 0,
            .variant = all_variants[random() % all_variants.size()],
            .double_mill_takes_two = random() % 2 == 0,
            .take_from_mills = static_cast<TakeFromMills>(random() % 3)};
}

void expect_plain_turns(const Position& position, const Rules& rules, Move last) {
    SCOPED_TRACE(solve_command_for(rules) + ' ' + to_text(merel::Setup{position}));
    const std::vector<Move> expected = reference::legal_moves(position, rules, last);
    ASSERT_EQ(has_lost(position, rules), expected.empty() && !rules.is_drawn_full(position));
    for (int symmetry = 0; symmetry < symmetry_count; ++symmetry) {
        auto images = sorted_images(expected, symmetry);
        images.erase(std::unique(images.begin(), images.end()), images.end());
        ASSERT_EQ(sorted_images(legal_moves(transform(position, symmetry), rules), 0), images) << symmetry;
    }
    // Of two captures, only an order that is legal is generated or accepted.
    for (const Move move : legal_moves(position, rules)) {
        const Move swapped{move.from, move.to, move.second_captured, move.captured};
        const auto is_swapped = [&](Move one) { return one == move && one.captured == swapped.captured; };
        ASSERT_EQ(find_fault(position, rules, move), std::nullopt) << to_text(move);
        if (move.takes_two()) {
            ASSERT_EQ(!find_fault(position, rules, swapped), std::ranges::any_of(expected, is_swapped))
                << to_text(move);
        }
    }
}

}  // namespace

TEST(Movegen, AgreesWithThePlainGeneratorUnderEverySymmetry) {
    std::mt19937_64 random{1};
    for (int trial = 0; trial < 4000 && !HasFailure(); ++trial) {
        const Rules rules = random_rules(random);
        const Position position = scattered_position(random, rules.variant);
        expect_plain_turns(position, rules, {});
        const auto any_point = [&] { return point_at(static_cast<int>(random() % (point_count + 1))); };
        const Move move{any_point(), point_at(trial % point_count), trial % 2 == 0 ? any_point() : Point::none};
        ASSERT_EQ(!find_fault(position, rules, move), legal_moves(position, rules).contains(move)) << to_text(move);
    }
}

TEST(Movegen, AgreesWithThePlainGeneratorThroughGamesWithManyMills) {
    std::mt19937_64 random{3};
    int bans = 0;
    int doubles = 0;
    for (int trial = 0; trial < 300 && !HasFailure(); ++trial) {
        Rules rules = random_rules(random);
        if (trial % 4 != 0) rules.variant = Variant::morabaraba;
        Game game{rules, {scattered_position(random, rules.variant)}};
        while (game.moves().size() < 12 && !game.outcome()) {
            const std::size_t plies = game.moves().size();
            expect_plain_turns(game.position(), rules, plies >= 2 ? game.moves()[plies - 2] : Move{});
            bans += game.position().our_ban().is_none() ? 0 : 1;
            const MoveList moves = game.legal_moves();
            game.play(moves[random() % (moves[0].is_capture() ? (moves.size() + 3) / 4 : moves.size())]);
            doubles += game.moves().back().takes_two() ? 1 : 0;
        }
    }
    EXPECT_GT(bans, 20);
    EXPECT_GT(doubles, 5);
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
