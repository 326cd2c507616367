#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace merel::play {

// What a cell means. The terminal chooses the colours; every meaning also has a glyph of its own.
enum class Ink : std::uint8_t {
    text,
    faint,
    strong,
    alert,
    advice,
    line,
    mill,
    blue,
    white,
    black,
    // The letter on a stone.
    on_blue,
    on_white,
    on_black,
    choice,
    victim,
    last_turn,
    hint,
};
inline constexpr int ink_count = static_cast<int>(Ink::hint) + 1;

enum class Paper : std::uint8_t { screen, board, focus };
inline constexpr int paper_count = 3;

struct Cell {
    std::string glyph = " ";
    Ink ink = Ink::text;
    Paper paper = Paper::screen;
    std::function<void()> on_click;
};

struct Spot {
    int row = 0;
    int column = 0;

    constexpr Spot operator+(Spot step) const { return {row + step.row, column + step.column}; }
    constexpr auto operator<=>(const Spot&) const = default;
};

// A grid of characters that both front ends draw on. What falls outside it is dropped.
class Canvas {
public:
    Canvas(int rows, int columns) : rows_(rows), columns_(columns), cells_(rows * columns) {}

    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] const Cell& at(Spot spot) const { return cells_[spot.row * columns_ + spot.column]; }

    // A cell for each UTF-8 character. Returns the spot after the last.
    Spot write(Spot spot, std::string_view text, Ink ink = Ink::text);
    void fill(Spot corner, int rows, int columns, Paper paper);
    // Text that does something when click() hits it.
    Spot button(Spot spot, std::string_view text, Ink ink, bool has_focus, const std::function<void()>& action);
    void click(Spot spot);

    // The glyphs alone, without spaces at the ends of lines.
    [[nodiscard]] std::string text() const;

    std::optional<Spot> caret;  // where typed text appears

private:
    [[nodiscard]] Cell* find(Spot spot);

    int rows_;
    int columns_;
    std::vector<Cell> cells_;
};

[[nodiscard]] constexpr bool continues_character(char byte) { return (static_cast<unsigned char>(byte) >> 6) == 2; }

}  // namespace merel::play
