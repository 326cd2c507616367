#include "tools/train/retrieval_writer.hpp"

#include <optional>

#include "engine/book/retrieval.hpp"

namespace merel::train {
namespace {

// A longer shard needs more spare bits to be solvable, and a shorter one spends more on saying where it starts.
constexpr std::size_t keys_in_a_shard = 3000;

// Gaussian elimination, which a band makes quick. None if the equations contradict each other.
std::optional<std::vector<bool>> solve(const std::vector<KeyedBit>& bits, std::uint32_t size) {
    std::vector<std::uint64_t> windows(size);
    std::vector<bool> solution(size);
    for (const auto [key, bit] : bits) {
        auto [start, window, flipped] = book::equation_of(key, size);
        bool sum = bit != flipped;
        while (window != 0 && windows[start] != 0) {
            window ^= windows[start];
            sum = sum != solution[start];
            const int zeros = window == 0 ? 0 : std::countr_zero(window);
            window >>= zeros;
            start += zeros;
        }
        if (window != 0) {
            windows[start] = window;
            solution[start] = sum;
        } else if (sum) {
            return std::nullopt;
        }
    }
    std::uint64_t later = 0;
    for (std::uint32_t place = size; place-- > 0;) {
        later <<= 1;
        solution[place] = solution[place] != (std::popcount(later & windows[place]) % 2 != 0);
        later |= solution[place] ? 1 : 0;
    }
    return solution;
}

}  // namespace

std::string write_retrieval(const std::vector<KeyedBit>& bits) {
    const auto count = static_cast<std::uint32_t>(bits.size() / keys_in_a_shard + 1);
    std::vector<std::vector<KeyedBit>> shards(count);
    for (const KeyedBit& one : bits) shards[book::shard_of(one.key, count)].push_back(one);

    std::vector<std::uint32_t> header{count, 32 * (count + 2)};
    std::vector<bool> body;
    for (const std::vector<KeyedBit>& shard : shards) {
        auto size = static_cast<std::uint32_t>(std::max<std::size_t>(shard.size(), book::ribbon_width));
        std::optional<std::vector<bool>> solution;
        while (!(solution = solve(shard, size))) ++size;
        body.insert(body.end(), solution->begin(), solution->end());
        header.push_back(header.back() + size);
    }

    std::vector<std::uint8_t> packed((body.size() + 7) / 8 + 8);
    for (std::size_t place = 0; place < body.size(); ++place) packed[place / 8] |= (body[place] ? 1 : 0) << place % 8;
    return std::string{reinterpret_cast<const char*>(header.data()), 4 * header.size()}.append(packed.begin(),
                                                                                               packed.end());
}

}  // namespace merel::train
