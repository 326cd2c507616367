#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "protocol/record/row_reader.hpp"

namespace merel {

// A value of JSON that knows its line, and keeps its members in order.
struct JsonNode {
    enum class Kind : std::uint8_t { scalar, array, object };

    Kind kind = Kind::scalar;
    std::size_t line = 0;
    std::string name;  // in its object
    std::string text;  // of a scalar; empty for null
    std::vector<JsonNode> children;
};

// Reads each entry of the value, however deep, as a row. False if it has none.
bool read_json_rows(const JsonNode& value, RowReader& rows, StatedRules rules, bool is_required = true);

}  // namespace merel
