#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "tools/cli/inputs.hpp"

namespace merel::analyse {

// The Kth of N parts of the input. Each is a run of entries, so their outputs join by being put one after another.
struct Shard {
    int number = 1;
    int count = 1;
};

// By their numbers in the whole input.
struct EntryRange {
    std::size_t first = 1;
    std::size_t end = std::numeric_limits<std::size_t>::max();
};

[[nodiscard]] Shard read_shard(const Flags& flags);

// The shards get about as many positions each; without `has_turns`, a game counts as one. This reads the whole input,
// so what cannot be read twice is left in the text of its source.
[[nodiscard]] EntryRange entries_of(const Shard& shard, std::vector<Source>& sources, const ReadOptions& options,
                                    bool has_turns);

}  // namespace merel::analyse
