#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// A row of a table and an object of JSON are the same thing to the reader: cells under names.
namespace merel {

using Cells = std::vector<std::string>;

enum class ColumnRole : std::uint8_t {
    unknown,
    position,  // position, fen
    start,     // a position under any other name
    moves,     // a game, from the row's position if there is one
    opening,   // a game under any other name, or the turns before those of `moves`
    game,      // which game a sheet's row belongs to
    move,      // one turn, or one move
    played,    // the turn that was played from the row's position
    series,    // one of m1, m2, m3
    from,
    to,
    capture,
    second_capture,
    white,  // that side's turn in a score sheet, or else the player
    black,
    number,
    side,  // whose turn it is
    tag,
    rule,
    comment,
    error,   // why Merel refused an entry
    unused,  // advice and labels, which may look like turns
};

struct Column {
    std::string heading;
    std::string name;  // in lower case, and only its letters and digits
    ColumnRole role = ColumnRole::unknown;

    explicit Column(std::string_view written);
};

struct CellContent {
    bool is_position = false;   // perhaps a faulty one
    std::size_t turns = 0;      // 0 in a sentence that names points
    std::optional<int> number;  // if that is all, as in "12" or "12."

    explicit CellContent(std::string_view cell);
    [[nodiscard]] bool is_entry() const { return is_position || turns > 0; }
};

// Whether these are the columns of a row that Merel wrote. What it does not read back there is advice.
[[nodiscard]] bool are_own_columns(const std::vector<Column>& columns);

inline constexpr std::size_t no_column = std::string::npos;

// Where the parts of a table's rows stand. The names and the first row settle it.
struct Layout {
    std::vector<Column> columns;
    std::size_t position = no_column;
    std::vector<std::size_t> turns;
    bool is_sheet = false;          // a row is a move or a turn, and not a whole entry
    bool has_short_games = false;   // numbered, so that they may as well be the moves of one
    std::vector<std::size_t> keys;  // of a sheet: a new value starts a game
    std::string unread;             // the name of a column whose turns are not played

    Layout() = default;
    Layout(std::vector<Column> names, Cells first_row);

    [[nodiscard]] std::vector<std::size_t> all(ColumnRole role) const;
    [[nodiscard]] std::size_t first(ColumnRole role) const;
    [[nodiscard]] bool has(ColumnRole role) const { return first(role) != no_column; }
};

}  // namespace merel
