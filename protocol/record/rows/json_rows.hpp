#pragma once

#include <functional>

#include "protocol/record/rows/cell.hpp"
#include "protocol/record/rows/json_tree.hpp"

namespace merel {

// Hands on a row for each entry in the value, however deep. A value without any, and an element without any in a list
// of entries, gives a row as well, so that it is refused with its line.
void for_each_json_row(const JsonNode& value, const std::function<void(const Row&)>& read);

}  // namespace merel
