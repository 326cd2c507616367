#pragma once

#include <cstddef>

#include "protocol/record/game_builder.hpp"

// Files hold titles and remarks among their games, and often nothing marks where one game ends and the next begins.
namespace merel {

struct TokenCounts {
    std::size_t tags = 0;
    std::size_t numbers = 0;
    std::size_t lettered_turns = 0;
    std::size_t numeric_turns = 0;
    std::size_t words = 0;
    bool large_number = false;   // a bare number that is no point
    std::size_t real_turns = 0;  // lettered, outside variations, and starting on a point of the board
};

[[nodiscard]] TokenCounts count_tokens(const RecordLine& line);

// Whether the line is written for people, not part of a game. `game` is null between games.
[[nodiscard]] bool is_prose(const RecordLine& line, const GameBuilder::Shape* game);

// Whether the line talks about a game, although it may start like one: "b6 looks wrong to me".
[[nodiscard]] bool is_about_game(const RecordLine& line, const GameBuilder::Shape& game);

// Whether the line starts with #, % or //.
[[nodiscard]] bool is_remark_line(std::string_view line);

// Where a remark starts later in the line, with #, ; or // after a blank. A label such as #12 is none.
[[nodiscard]] std::size_t find_remark(std::string_view line);

// Among lettered points, a bare number is a move number without its dot.
void mark_move_numbers(RecordLine& line, const GameBuilder::Shape* game);

// The tokens of a line. In "Game 1: d6 f4" they are those after the label.
[[nodiscard]] RecordLine lex_without_label(std::string_view text);

}  // namespace merel
