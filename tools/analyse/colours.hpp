#pragma once

#include <string_view>

#include "protocol/record/record.hpp"

namespace merel::analyse {

// What the two sides are called, and how their stones look.
struct Colours {
    std::string_view first = "White";
    std::string_view second = "Black";

    [[nodiscard]] constexpr std::string_view of(Side side) const { return side == Side::white ? first : second; }
    constexpr bool operator==(const Colours&) const = default;
};

// Those of `merel play`, and the tag with which it marks its games.
inline constexpr Colours play_colours{"Blue", "White"};
inline constexpr std::string_view colours_tag = "Colours";
inline constexpr std::string_view play_colours_value = "Blue White";

[[nodiscard]] inline bool is_merel_at_a_level(std::string_view player) { return player.starts_with("Merel ("); }

// The colours that the record's players saw.
[[nodiscard]] inline Colours colours_of(const Record& record) {
    const auto has_player = [&](std::string_view name) {
        return record.tag("White") == name || record.tag("Black") == name;
    };
    // Merel 1.0 wrote no tag, and rows keep none, so the names must tell.
    const bool against_merel = is_merel_at_a_level(record.tag("White")) || is_merel_at_a_level(record.tag("Black"));
    const bool by_names = (against_merel && has_player("You")) ||
                          (record.tag("Event") == "Casual game" && has_player("Player 1") && has_player("Player 2"));
    return by_names || record.tag(colours_tag) == play_colours_value ? play_colours : Colours{};
}

}  // namespace merel::analyse
