#include "tools/train/retrieval_writer.hpp"

#include "engine/book/retrieval.hpp"

namespace merel::train {

std::string write_retrieval(const std::vector<corrections::KeyedBit>& bits) {
    // A longer shard needs more spare bits to be solvable, and a shorter one spends more on saying where it starts.
    constexpr std::size_t keys_in_a_shard = 3000;
    const auto count = static_cast<std::uint32_t>(bits.size() / keys_in_a_shard + 1);
    std::vector<std::vector<corrections::KeyedBit>> shards(count);
    for (const corrections::KeyedBit& one : bits) shards[book::shard_of(one.key, count)].push_back(one);

    std::vector<std::uint32_t> header{count, 32 * (count + 2)};
    corrections::RibbonWriter body;
    for (const auto& shard : shards) header.push_back(header.back() + body.add(shard));
    return std::string{reinterpret_cast<const char*>(header.data()), 4 * header.size()}.append(body.bytes().begin(),
                                                                                               body.bytes().end());
}

}  // namespace merel::train
