#pragma once

#include <cstdint>
#include <string>

#include "protocol/explain/review.hpp"

// The text of an entry depends on nothing but itself and its Preceding. That is what lets a run go on from any entry,
// and shards be joined.
namespace merel::analyse {

// What comes before an entry in the whole input: the kind of the last good one, or else whether there was any.
enum class Preceding : std::uint8_t { nothing, refusals, position, game };

[[nodiscard]] std::string to_table(const Review& review, Preceding preceding);
[[nodiscard]] std::string to_annotated_pgn(const Review& review);
[[nodiscard]] std::string to_picture(const Review& review);
[[nodiscard]] std::string to_html(const Review& review, Preceding preceding);
[[nodiscard]] std::string html_ending();

}  // namespace merel::analyse
