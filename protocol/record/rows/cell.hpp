#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/record/lexer.hpp"
#include "protocol/record/line_queue.hpp"
#include "protocol/record/position_line.hpp"

// A row of a table and an object of JSON are the same thing to the reader: cells, which may have names.
namespace merel {

// What a column's name says that it holds.
enum class ColumnRole : std::uint8_t {
    unknown,   // its contents decide
    position,  // position, fen
    start,     // a position, if it holds one: board, start
    moves,     // a game, from the row's position if there is one
    opening,   // a game, unless the row has a position
    move,      // one turn, or its number
    side,      // White's or Black's turn in a score sheet, or else the player
    number,
    tag,
    comment,
    unused,  // advice and labels, which may look like turns
};

struct Column {
    std::string name;  // in lower case, and only its letters and digits; empty where there is no header
    ColumnRole role = ColumnRole::unknown;

    Column() = default;
    explicit Column(std::string_view heading);

    // "m" of "m12"; none if the name has no number.
    [[nodiscard]] std::optional<std::string> series() const;
};

struct Cell {
    Column column;
    std::string text;
    std::optional<PositionLine> position;
    RecordLine tokens;      // unless it holds a position
    std::size_t turns = 0;  // of the main line
    std::size_t words = 0;  // that are no move text

    explicit Cell(std::string_view contents, Column heading = {});

    [[nodiscard]] bool holds_turns() const { return turns > words; }
    [[nodiscard]] bool has_content() const { return position || holds_turns(); }
    // A move number such as "12" or "12.".
    [[nodiscard]] std::optional<int> number() const;
};

struct Row {
    LinePlace place;
    std::vector<Cell> cells;
    bool has_header = false;  // so that a column which is not read is an unused one
    bool ragged = false;      // its width is not the header's, so the names may be out of place
    bool is_aside = false;    // it lies inside an entry of JSON, so its turns are no game from the start

    // The first that is not empty; else null.
    [[nodiscard]] const Cell* find(std::string_view name) const;
    [[nodiscard]] bool has_position() const;
    // A position, or turns in a column that is read.
    [[nodiscard]] bool has_content() const;
};

// The cells that name the players, the rules and the like, as a game's tags.
[[nodiscard]] std::vector<RecordToken> tags_of(const Row& row);

// Without the ' that keeps a spreadsheet from running the text as a formula.
[[nodiscard]] std::string unguarded_text(const Cell& cell);

}  // namespace merel
