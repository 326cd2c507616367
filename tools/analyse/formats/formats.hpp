#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tools/analyse/review.hpp"

namespace merel::analyse {

enum class Capacity : std::uint8_t { everything, one_entry, one_position };

// The functions that a format does not need are null.
struct Format {
    std::string_view name;
    Capacity capacity = Capacity::everything;
    std::string (*render)(const Review&) = nullptr;        // an entry that was read
    std::string (*render_fault)(const Review&) = nullptr;  // one that was refused
    std::string (*heading)() = nullptr;                    // once, before all
    std::string (*position_heading)() = nullptr;           // before each run of positions
};

Result<const Format*> find_format(std::string_view name);

[[nodiscard]] std::string to_table(const Review& review);
[[nodiscard]] std::string table_position_heading();
[[nodiscard]] std::string to_jsonl(const Review& review);
[[nodiscard]] std::string to_csv(const Review& review);
[[nodiscard]] std::string csv_heading();
[[nodiscard]] std::string to_annotated_pgn(const Review& review);
[[nodiscard]] std::string to_svg(const Review& review);
[[nodiscard]] std::string to_html(const Review& review);

}  // namespace merel::analyse
