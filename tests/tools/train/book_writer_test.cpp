#include "tools/train/book_writer.hpp"

#include <gtest/gtest.h>

#include <set>

#include "engine/book/book.hpp"
#include "tests/support/fixtures.hpp"
#include "tools/train/retrieval_writer.hpp"

namespace merel::train {

TEST(Retrieval, GivesEveryBitBackInLittleMoreRoom) {
    std::mt19937_64 random{1};
    for (const std::size_t size : {0, 1, 57, 20'000}) {
        std::vector<corrections::KeyedBit> bits;
        while (bits.size() < size) bits.push_back({random(), random() % 2 == 0});
        const std::string text = write_retrieval(bits);
        const std::vector<std::uint8_t> bytes{text.begin(), text.end()};
        const book::Retrieval retrieval{bytes.data()};
        for (const auto [key, bit] : bits) ASSERT_EQ(retrieval(key), bit);
        EXPECT_EQ(retrieval.end(), bytes.data() + bytes.size());
        EXPECT_LT(8 * bytes.size(), 300 + size * 11 / 10);
    }
}

TEST(BookWriter, HoldsAnyResultsHoweverWrongTheNetworkIs) {
    std::mt19937_64 random{2};
    std::set<Key> seen;
    std::vector<Sample> samples;
    while (samples.size() < 2000) {
        const Position position = test::random_game(random, 10).position();
        if (!seen.insert(class_of(position)).second) continue;
        samples.push_back(Sample::of(position, {}));
        samples.back().result = static_cast<int>(random() % 3) - 1;
        samples.back().plies = samples.back().result != 0 && random() % 4 == 0 ? 1 + random() % 10 : 0;
    }
    const std::string text = encode_book(samples, Evaluator{});
    const std::vector<std::uint8_t> bytes{text.begin(), text.end()};
    const book::Book book{{}, bytes.data()};
    for (const Sample& sample : samples) {
        const Position image = transform(sample.position(Variant::nine), static_cast<int>(random() % symmetry_count));
        for (int clock = 0; clock <= 10; ++clock) {
            const bool is_late = sample.plies != 0 && clock >= static_cast<int>(sample.plies);
            ASSERT_EQ(book.verdict({image, clock}), is_late ? Verdict::draw : static_cast<Verdict>(sample.result));
        }
    }
}

}  // namespace merel::train
