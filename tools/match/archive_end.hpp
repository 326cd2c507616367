#pragma once

#include <optional>
#include <string>
#include <string_view>

// The end of a PGN file, where a kill or a full disk may have left half a game, and a person anything at all.
namespace merel::match {

// Where a half game begins in `tail`, if `tail` ends with nothing but the start of a game as a match writes it, whose
// first line is `event_line` or whose MatchId is `run_id`, and which names no other run.
[[nodiscard]] std::optional<std::size_t> find_half_game(std::string_view tail, std::string_view event_line,
                                                        std::string_view run_id);

// What must follow `tail` so that the next game stands by itself.
[[nodiscard]] std::string separator_after(std::string_view tail);

// Takes one line, and its "\n", "\r\n" or "\r", from the front of `text`.
std::string_view take_line(std::string_view& text);

}  // namespace merel::match
