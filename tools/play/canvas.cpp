#include "tools/play/canvas.hpp"

namespace merel::play {

Cell* Canvas::find(Spot spot) {
    const bool inside = spot.row >= 0 && spot.row < rows_ && spot.column >= 0 && spot.column < columns_;
    return inside ? &cells_[spot.row * columns_ + spot.column] : nullptr;
}

Spot Canvas::write(Spot spot, std::string_view text, Ink ink) {
    for (; !text.empty(); ++spot.column) {
        std::size_t length = 1;
        while (length < text.size() && continues_character(text[length])) ++length;
        if (Cell* const cell = find(spot)) {
            cell->glyph = text.substr(0, length);
            cell->ink = ink;
        }
        text.remove_prefix(length);
    }
    return spot;
}

void Canvas::fill(Spot corner, int rows, int columns, Paper paper) {
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            if (Cell* const cell = find(corner + Spot{row, column})) cell->paper = paper;
        }
    }
}

Spot Canvas::button(Spot spot, std::string_view text, Ink ink, bool has_focus, const std::function<void()>& action) {
    const Spot end = write(spot, text, ink);
    if (has_focus) fill(spot, 1, end.column - spot.column, Paper::focus);
    for (; spot != end; ++spot.column) {
        if (Cell* const cell = find(spot)) cell->on_click = action;
    }
    return end;
}

void Canvas::click(Spot spot) {
    if (const Cell* const cell = find(spot); cell != nullptr && cell->on_click) cell->on_click();
}

std::string Canvas::text() const {
    std::string text;
    for (int row = 0; row < rows_; ++row) {
        std::string line;
        for (int column = 0; column < columns_; ++column) line += at({row, column}).glyph;
        text.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
    }
    return text;
}

}  // namespace merel::play
