#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/notation/notation.hpp"

// Other programs' position strings. docs/records.md has an example of each.
namespace merel {

// Sanmill makes a capture a move of its own, so it has positions in the middle of our turn.
struct SplitPosition {
    Setup setup;   // before the turn
    Move pending;  // has closed a mill and has yet to take a stone, or a second; is_none() between turns

    bool operator==(const SplitPosition&) const = default;
};

// A FEN does not say which move closed the mill, so `pending` and `setup` are one way to get there under `rules`.
// Every way leads to the same captures and the same positions after them.
Result<SplitPosition> parse_split_sanmill_fen(std::string_view text, const Rules& rules = {});

// These refuse half a turn, and a game that Merel does not play by its name.
Result<Setup> parse_sanmill_fen(std::string_view text, Variant variant = Variant::nine);
Result<Setup> parse_gbgp_position(std::string_view text, Variant variant = Variant::nine);

// The form that both of Sanmill's engines read. `pending`, if given, must close a mill in `setup`.
[[nodiscard]] std::string to_sanmill_fen(const Setup& setup, Move pending = {}, Variant variant = Variant::nine);
[[nodiscard]] std::string to_sanmill_fen(const Setup& setup, Move pending, const Rules& rules);
// The string has no clock and no bans, and cannot tell the hands of Lasker Morris.
[[nodiscard]] std::string to_gbgp_position(const Position& position, Variant variant = Variant::nine);

enum class PositionFormat : std::uint8_t { native, sanmill, gbgp, mfen, nmm_llm, malom };

// What the text sets out to be, going by its first word; it may still be faulty. None if it is no position at all.
[[nodiscard]] std::optional<PositionFormat> recognise_position(std::string_view text);

// Any of these formats.
Result<Setup> parse_any_position(std::string_view text, Variant variant = Variant::nine);

}  // namespace merel
