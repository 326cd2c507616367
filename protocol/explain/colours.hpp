#pragma once

#include <string_view>

#include "protocol/record/record.hpp"

namespace merel {

// What the two sides are called, and how their stones look.
struct Colours {
    std::string_view first = "White";
    std::string_view second = "Black";

    [[nodiscard]] constexpr std::string_view of(Side side) const { return side == Side::white ? first : second; }
    constexpr bool operator==(const Colours&) const = default;
};

// Those of a game that was begun in `merel play`.
inline constexpr Colours play_colours{"Blue", "White"};

// The colours that the record's players saw.
[[nodiscard]] inline Colours colours_of(const Record& record) {
    return record.tag("Colours") == "Blue White" ? play_colours : Colours{};
}

inline void set_colours(Record& record, const Colours& colours) {
    std::erase_if(record.tags, [](const Tag& tag) { return tag.name == "Colours"; });
    if (colours == play_colours) record.set_tag("Colours", "Blue White");
}

}  // namespace merel
