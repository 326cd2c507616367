#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/board.hpp"

namespace merel {

// The word that stands for an empty cell between two turns.
inline constexpr std::string_view empty_cell_word = "<empty>";

// One piece of a game's text.
struct RecordToken {
    enum class Kind : std::uint8_t {
        tag,         // text is the name
        broken_tag,  // text is the rest of the line
        comment,
        open_variation,
        close_variation,
        number,   // "12." or "12...": a move number
        turn,     // "d6", "d6-d5", or in PlayOK's numbers "5", "5-8"; the points may be off the board
        capture,  // "xb4" or "x11": always apart from its turn
        glyph,
        result,
        word,  // anything else
    };

    Kind kind = Kind::word;
    std::string text;
    std::string value;         // of a tag; of a word, the text from there on
    int number = -1;           // of a move number, a glyph, or a turn that is a bare number
    std::optional<Side> side;  // of a turn, if the record says whose it is

    [[nodiscard]] bool is_tag() const { return kind == Kind::tag || kind == Kind::broken_tag; }
    // Whether a turn or capture names its points by number.
    [[nodiscard]] bool is_numeric() const;
    // "12...", which stands before Black's turn.
    [[nodiscard]] bool is_continuation() const { return kind == Kind::number && text.ends_with(".."); }
};

struct RecordLine {
    std::vector<RecordToken> tokens;
    std::optional<std::string> open_comment;  // the start of a comment that is not closed
    bool gold_token = false;                  // it has GoldToken's "Place to"
    bool from_sanmill = false;                // it has Sanmill's older (ring,point)
    // How many tokens it had of some kinds. The last three leave variations out.
    std::size_t tags = 0;
    std::size_t words = 0;
    std::size_t numbers = 0;
    std::size_t turns = 0;     // that start with a point's letter and digit
    std::size_t numerals = 0;  // PlayOK's turns, or any other figures
};

// `line` is UTF-8 and starts outside a comment; a cell's may have line breaks. Separators and filler words such as
// "resigns" leave no token.
[[nodiscard]] RecordLine lex_record_line(std::string_view line);

// "White" or "Black", in any letter case.
[[nodiscard]] std::optional<Side> side_named(std::string_view word);

}  // namespace merel
