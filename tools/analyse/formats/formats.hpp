#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "protocol/explain/review.hpp"
#include "protocol/text/result.hpp"

namespace merel::analyse {

// What comes before an entry in the whole input: the kind of the last good one, or else whether there was any.
enum class Preceding : std::uint8_t { nothing, refusals, position, game };

// The text of an entry depends on nothing but itself and its Preceding. That is what lets a run go on from any entry,
// and shards be joined. The functions that a format does not need are null.
struct Format {
    std::string_view name;
    std::string (*render)(const Review&, Preceding) = nullptr;
    std::string (*render_refusal)(const Origin&, std::string_view error, Preceding) = nullptr;
    std::string (*ending)() = nullptr;
    bool shows_one_position = false;
    bool shows_choices = false;  // every legal turn, with its result
};

Result<const Format*> find_format(std::string_view name);

[[nodiscard]] std::string to_table(const Review& review, Preceding preceding);
[[nodiscard]] std::string to_annotated_pgn(const Review& review);
[[nodiscard]] std::string to_picture(const Review& review);
[[nodiscard]] std::string to_html(const Review& review, Preceding preceding);
[[nodiscard]] std::string html_ending();

}  // namespace merel::analyse
