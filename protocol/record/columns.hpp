#pragma once

#include <array>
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

// What the rows of a table are, and where their parts stand. The names and the first row settle it.
struct Layout {
    enum class Shape : std::uint8_t {
        none,
        entry,       // a position, a game, or a game from a position
        turn_cells,  // a game, with a turn in each cell
        sheet,       // a move or a turn of a game
    };

    Layout() = default;
    Layout(std::vector<Column> names, const Cells& first_row);

    // The columns of a role, in order.
    [[nodiscard]] const std::vector<std::size_t>& operator[](ColumnRole role) const {
        return places[static_cast<std::size_t>(role)];
    }

    [[nodiscard]] bool has(ColumnRole role) const { return !(*this)[role].empty(); }
    [[nodiscard]] std::size_t first(ColumnRole role) const { return (*this)[role].front(); }

    Shape shape = Shape::none;
    std::vector<Column> columns;
    std::array<std::vector<std::size_t>, static_cast<std::size_t>(ColumnRole::unused) + 1> places;
    std::optional<std::size_t> position;
    std::vector<std::size_t> turns;
    std::vector<std::size_t> tags;  // and rules
    std::vector<std::size_t> keys;  // of a sheet: a new value starts a game
    std::string unread;             // the name of a column whose turns are not played
    bool has_short_games = false;   // numbered, so that they may as well be the moves of one

private:
    void settle_shape(const Cells& cells);
};

}  // namespace merel
