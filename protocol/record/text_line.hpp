#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/record/game_builder.hpp"

// What one line of plain text is. Files hold titles, labels and remarks among their games.
namespace merel {

// "Name = value" as in Sanmill's feedback, "Rule: value", or "setoption name Name value value" as in a script for an
// engine.
[[nodiscard]] std::optional<Tag> parse_setting(std::string_view line);

// Leaves out a label before the turns of `text`, and makes a comment of the cells after them. True if it did, and there
// are turns enough to be a game by themselves.
bool strip_cells(RecordLine& turns, std::string_view text);

// Whether the line is written for people, though it may name points. `game` is null between games.
[[nodiscard]] bool is_prose(const RecordLine& line, const GameBuilder::Shape* game);

// Takes the words off the end of a line of turns: any after a result, or else several, since one may be a slip.
// Returns them, unless they follow a result and name nothing that could be played.
[[nodiscard]] std::string take_remark(RecordLine& line);

}  // namespace merel
