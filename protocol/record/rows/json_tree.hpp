#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "protocol/record/reader.hpp"

namespace merel {

inline constexpr std::size_t max_json_depth = 64;

// A value of JSON that knows its line, and keeps its members in order, even two of one name.
struct JsonNode {
    enum class Kind : std::uint8_t { scalar, array, object };

    Kind kind = Kind::scalar;
    std::size_t line = 0;
    std::string name;  // in its object
    std::string text;  // of a scalar; empty for null
    std::vector<JsonNode> children;
};

// `text` starts at `first_line`. On a fault, `fault_line` is where it is.
Result<JsonNode> parse_json_tree(const std::string& text, std::size_t first_line, std::size_t& fault_line);

}  // namespace merel
