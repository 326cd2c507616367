#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/text/result.hpp"

namespace merel {

using Words = std::span<const std::string_view>;

// Splits at spaces, tabs and line ends. The words point into `text`.
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view text);
[[nodiscard]] std::string join_words(Words words);

// Without the spaces, tabs and line ends around it.
[[nodiscard]] std::string_view trimmed(std::string_view text);
// Empty for a blank text.
[[nodiscard]] std::string_view first_word(std::string_view text);
// The stretch of one text that these words of it cover, with its own spacing.
[[nodiscard]] std::string_view text_of(Words words);
// Drops the first word if it is `word`, which must be in lower case, in any letter case.
bool take_word(Words& words, std::string_view word);

// ASCII letters only, whatever the locale.
[[nodiscard]] std::string to_lower(std::string_view text);
[[nodiscard]] bool equals_ignoring_case(std::string_view left, std::string_view right);
[[nodiscard]] constexpr bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// A user's text made fit for a one-line message: in quotes, cut short, and with unprintable bytes escaped.
[[nodiscard]] std::string quote(std::string_view text);

// "1 game", "2 games".
[[nodiscard]] std::string counted(std::size_t count, std::string_view one, std::string_view many = {});

// `what` names the number in the error, as in "depth".
Result<std::int64_t> parse_integer(std::string_view word, std::string_view what, std::int64_t min, std::int64_t max);

// on/off, true/false or 1/0, in any letter case.
Result<bool> parse_switch(std::string_view word, std::string_view what);

}  // namespace merel
