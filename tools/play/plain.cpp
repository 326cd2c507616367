#include "tools/play/plain.hpp"

#include <iostream>
#include <limits>

#include "protocol/notation/notation.hpp"
#include "tools/play/board_view.hpp"

namespace merel::play {
namespace {

constexpr int page_width = 78;
constexpr std::size_t longest_line = 4096;

// Holds no more than longest_line + 1 bytes of it.
std::optional<std::string> read_line(std::istream& input) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string line;
    for (char byte = 0; input.get(byte) && byte != '\n';) {
        if (line.size() <= longest_line) line.push_back(byte);
    }
    if (!input && line.empty()) return std::nullopt;
    return line.starts_with(byte_order_mark) ? line.substr(byte_order_mark.size()) : line;
}

void print_sentence(std::ostream& output, const std::string& sentence) {
    if (!sentence.empty()) output << sentence << '\n';
}

void print_game(std::ostream& output, const Sitting& sitting) {
    Canvas canvas{BoardView::least_rows, BoardView::columns};
    BoardView{}.draw(canvas, sitting, Point::none, {});
    output << '\n' << canvas.text() << '\n';
    if (sitting.draft() == Move{} && !sitting.resigned()) print_sentence(output, last_turn_phrase(sitting));
    print_sentence(output, sitting.is_over() ? ending_phrase(sitting) : warning_phrase(sitting.game()));
}

// Names the marked points too, for those who cannot see the board.
void print_prompt(std::ostream& output, const Sitting& sitting) {
    output << prompt_phrase(sitting);
    std::string_view separator = ": ";
    for (const Point point : Points{sitting.choices()}) output << std::exchange(separator, " ") << to_text(point);
    output << std::endl;
}

}  // namespace

bool play_in_lines(Umpire& umpire, std::istream& input, std::ostream& output) {
    using Kind = Response::Kind;
    const Sitting& sitting = umpire.sitting();
    output << "Nine Men's Morris. Three in a line is a mill, and a mill takes a stone.\n"
              "Type a turn, like d6 or d6-d5, or: hint, undo, rules, help, quit.\n";
    bool all_accepted = true;
    for (bool changed = true; output;) {
        if (sitting.computer_to_move()) {
            print_sentence(output, last_turn_phrase(sitting));
            output.flush();
            umpire.play_computer();
        }
        if (changed) print_game(output, sitting);
        print_prompt(output, sitting);

        const std::optional<std::string> line = read_line(input);
        if (!line) break;
        const Response response =
            line->size() > longest_line ? Response{Kind::refused, "Sorry, that line is too long."} : umpire.obey(*line);
        if (response.kind == Kind::quit) break;
        if (response.kind == Kind::new_game) umpire.sit_down({sitting.seats(), Game{sitting.game().rules()}});
        print_sentence(output, response.text);
        for (const std::string& paragraph : response.page) {
            for (const std::string& row : wrap(paragraph, page_width)) output << row << '\n';
        }
        all_accepted = all_accepted && response.kind != Kind::refused;
        changed = response.kind == Kind::changed || response.kind == Kind::new_game;
    }
    return all_accepted;
}

}  // namespace merel::play
