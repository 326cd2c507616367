#include "protocol/notation/diagram.hpp"

#include "protocol/notation/notation.hpp"

namespace merel {

std::string to_diagram(const Position& position, Variant variant) {
    std::string diagram =
        "7  .-----------.-----------.\n"
        "   |           |           |\n"
        "6  |   .-------.-------.   |\n"
        "   |   |       |       |   |\n"
        "5  |   |   .---.---.   |   |\n"
        "   |   |   |       |   |   |\n"
        "4  .---.---.       .---.---.\n"
        "   |   |   |       |   |   |\n"
        "3  |   |   .---.---.   |   |\n"
        "   |   |       |       |   |\n"
        "2  |   .-------.-------.   |\n"
        "   |           |           |\n"
        "1  .-----------.-----------.\n"
        "   a   b   c   d   e   f   g\n";
    const std::size_t line_length = diagram.find('\n') + 1;
    for (const std::size_t line : {1, 3, 9, 11}) {
        if (!has_diagonals(variant)) break;
        const bool is_upper = line < 6;
        const std::size_t inset = 2 * (is_upper ? line : 12 - line);
        diagram[line * line_length + 3 + inset] = is_upper ? '\\' : '/';
        diagram[line * line_length + 27 - inset] = is_upper ? '/' : '\\';
    }
    for (const Side side : {Side::white, Side::black}) {
        for (const Point point : Points{position.stones(side)}) {
            const std::string_view name = to_text(point);
            diagram[2 * ('7' - name[1]) * line_length + 3 + 4 * (name[0] - 'a')] = to_text(side).front();
        }
    }
    return diagram;
}

}  // namespace merel
