#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace merel::train {

struct KeyedBit {
    std::uint64_t key;
    bool bit;
};

// The bytes of a book::Retrieval that gives these bits. The keys must differ.
[[nodiscard]] std::string write_retrieval(const std::vector<KeyedBit>& bits);

}  // namespace merel::train
