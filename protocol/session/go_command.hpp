#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/search/limits.hpp"
#include "protocol/text/words.hpp"

namespace merel {

// A `go` as it was written; what it means depends on the position and the options.
struct GoCommand {
    std::optional<std::int64_t> depth, nodes, move_time, mate, moves_to_go, perft;
    std::optional<std::int64_t> white_time, black_time, white_increment, black_increment;
    Words search_moves;
    bool ponder = false;
    bool infinite = false;
    std::vector<std::string_view> skipped;  // unknown words, which UCI says to pass over
};

// Reads what follows the word `go`.
Result<GoCommand> parse_go(Words words);

// All but the search moves. A `go` that sets the mover no limit, and is not infinite, thinks for `default_time`.
[[nodiscard]] Limits limits_of(const GoCommand& go, Side mover, std::optional<Milliseconds> default_time);
[[nodiscard]] bool sets_no_limit(const Limits& limits);

}  // namespace merel
