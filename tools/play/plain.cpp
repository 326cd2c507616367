#include <iostream>

#include "protocol/notation/notation.hpp"
#include "protocol/text/line_splitter.hpp"
#include "tools/cli/manual.hpp"
#include "tools/play/board_view.hpp"
#include "tools/play/front_ends.hpp"

namespace merel::play {
namespace {

constexpr int page_width = 78;
constexpr std::size_t longest_line = 4096;

// Reads no further than its end, as the other side may be waiting for an answer.
std::optional<LineSplitter::Line> read_line(std::istream& input, LineSplitter& splitter) {
    for (char byte = 0; input.get(byte);) {
        std::string_view piece{&byte, 1};
        if (auto line = splitter.next(piece)) return line;
    }
    return splitter.pending().empty() ? std::nullopt : std::optional{splitter.finish()};
}

void print_sentence(std::ostream& output, const std::string& sentence) {
    if (!sentence.empty()) output << sentence << '\n';
}

void print_game(std::ostream& output, const PlaySession& session) {
    Canvas canvas{BoardView::least_rows, BoardView::columns};
    BoardView{}.draw(canvas, session, Point::none, {});
    output << '\n' << canvas.text() << '\n';
    if (session.draft() == Move{}) print_sentence(output, last_turn_phrase(session));
    print_sentence(output, status_phrase(session));
}

// Names the marked points too, for those who cannot see the board.
void print_prompt(std::ostream& output, const PlaySession& session) {
    output << prompt_phrase(session);
    std::string_view separator = ": ";
    for (const Point point : Points{session.choices()}) output << std::exchange(separator, " ") << to_text(point);
    output << std::endl;
}

}  // namespace

bool play_in_lines(Controller& controller, std::istream& input, std::ostream& output, LastGame* last_game) {
    using Kind = Response::Kind;
    const PlaySession& session = controller.session();
    output << title_phrase(session.game().rules()) << ". Three in a line is a mill, and a mill takes a stone.\n"
           << "Type a turn, like d6 or d6-d5, or: hint, " << (session.is_puzzle() ? "solution, next" : "undo")
           << ", rules, help, quit.\n";
    LineSplitter splitter{longest_line};
    bool all_accepted = true;
    for (Response response; output && response.kind != Kind::quit;) {
        if (response.kind == Kind::new_game) controller.start_new_game(session.players(), session.game().rules());
        if (session.computer_to_move()) {
            print_sentence(output, last_turn_phrase(session));
            output.flush();
            controller.play_computer();
        }
        if (response.kind == Kind::changed || response.kind == Kind::new_game) {
            // Now, since Ctrl-C ends the program while it waits for a line.
            if (last_game != nullptr) last_game->keep(session);
            print_game(output, session);
        }
        print_sentence(output, response.text);
        for (const std::string& paragraph : response.page) {
            for (const std::string& row : wrap(paragraph, page_width)) output << row << '\n';
        }
        print_prompt(output, session);

        auto line = read_line(input, splitter);
        if (!line) break;
        if (line->text.starts_with("\xEF\xBB\xBF")) line->text.erase(0, 3);
        response =
            line->too_long ? Response{Kind::refused, "Sorry, that line is too long."} : controller.execute(line->text);
        if (response.kind == Kind::refused) all_accepted = false;
    }
    if (last_game != nullptr) output << last_game->report();
    return all_accepted;
}

}  // namespace merel::play
