#include <fmt/format.h>

#include <iostream>

#include "protocol/notation/notation.hpp"
#include "tools/cli/manual.hpp"
#include "tools/play/front_ends.hpp"
#include "tools/play/menu.hpp"

namespace merel::play {
namespace {

using Input = Event::Kind;

constexpr int margin = 1;
constexpr int message_rows = 3;
constexpr int panel_column = margin + BoardView::columns + 2;
constexpr int least_panel_width = 28;
constexpr int widest_text = 78;
constexpr int listed_moves = 8;
constexpr std::size_t longest_input = 1024;
// An instant reply would hide the player's own turn.
constexpr Milliseconds least_thinking_time{500};
constexpr Milliseconds busy_patience{25};

int text_width(const Canvas& canvas) { return std::min(canvas.columns() - 2 * margin, widest_text); }

// "12. d6-d5     f4-g4xa1", for each of the latest moves.
std::vector<std::string> move_rows(const Game& game) {
    const auto number_of = [&](std::size_t index) { return move_number(game, index); };
    const std::size_t turns = game.moves().size();
    std::size_t first = turns - 1;
    while (first > 0 && number_of(first - 1) + listed_moves > number_of(turns - 1)) --first;
    std::vector<std::string> rows;
    for (std::size_t index = first; index < turns; ++index) {
        const bool opens = game.history()[index].position.side() == Side::white;
        if (opens || index == 0) rows.push_back(fmt::format("{:3}. {}", number_of(index), opens ? "" : "...       "));
        rows.back() += fmt::format("{:10}", to_text(game.moves()[index]));
    }
    return rows;
}

// Returns the first row that is not in view; 0 if there is none.
std::size_t draw_page(Canvas& canvas, const Page& page, std::size_t first) {
    std::vector<std::string> rows;
    for (const std::string& paragraph : page)
        std::ranges::move(wrap(paragraph, text_width(canvas)), std::back_inserter(rows));
    Spot spot{1, margin};
    std::size_t next = first;
    for (; next < rows.size() && spot.row < canvas.rows() - 1; ++next, ++spot.row) {
        canvas.write(spot, rows[next], next == 0 ? Ink::strong : Ink::text);
    }
    const bool has_more = next < rows.size();
    canvas.write({std::min(spot.row + 1, canvas.rows() - 1), margin},
                 has_more ? "Press Space for more, or Esc to go back." : "Press a key to go back to the game.",
                 Ink::faint);
    return has_more ? next : 0;
}

// Returns the event that is left for the game, if any.
Event show_page(const Terminal& terminal, const Page& page) {
    for (std::size_t first = 0;;) {
        std::size_t rest = 0;
        terminal.paint([&](Canvas& canvas) { rest = draw_page(canvas, page, first); });
        const Event event = terminal.wait_for_event();
        if (event.kind == Input::redraw || event.kind == Input::release) continue;
        // Whoever starts to type has read the page, and should not lose the first letter.
        if (event.is_letter() || event.kind == Input::closed) return event;
        if (rest == 0 || event.kind == Input::escape) return {};
        first = rest;
    }
}

// The screen on which a game is played: the board, its messages, a line to type on and a row of buttons.
class GameScreen {
public:
    GameScreen(const Terminal& terminal, Controller& controller) : terminal_(terminal), controller_(controller) {}

    // Until the player wants a new game, or leaves. True for the former.
    bool play(Event event) {
        while (true) {
            if (!session_.computer_to_move()) earliest_reply_ = std::chrono::steady_clock::now() + least_thinking_time;
            handle(event);
            if (response_.kind == Response::Kind::quit) return false;
            if (response_.kind == Response::Kind::new_game) return true;
            if (is_too_long_for_messages()) response_.page = {"", response_.text};
            event = response_.page.empty() ? show_game() : show_page(terminal_, std::exchange(response_, {}).page);
        }
    }

private:
    [[nodiscard]] bool is_too_long_for_messages() const {
        return session_.is_puzzle() && !response_.text.empty() &&
               std::ssize(wrap(response_.text, text_width(canvas_))) > message_rows + 1;
    }

    // Until the next event, or the computer's turn.
    Event show_game() {
        canvas_ = terminal_.paint([this](Canvas& canvas) { draw(canvas); });
        if (!session_.computer_to_move()) return terminal_.wait_for_event();
        do {
            if (const Event event = terminal_.next_event(busy_patience); event.kind != Input::none) return event;
        } while (!controller_.computer_is_ready() || std::chrono::steady_clock::now() < earliest_reply_);
        controller_.play_computer();
        response_.text.clear();
        return {};
    }

    void draw(Canvas& canvas) {
        // Spare rows go first to the board's rim, then to a gap under the title.
        const int spare = canvas.rows() - least_screen.row;
        board_.rim = spare >= 2 ? 1 : 0;
        board_.corner = {spare > 2 * board_.rim ? 2 : 1, margin};
        const int input_row = board_.corner.row + board_.rows() + message_rows;
        draw_title(canvas);
        board_.draw(canvas, session_, session_.is_over() || button_ ? Point::none : cursor_, controller_.hint());
        draw_panel(canvas);
        draw_messages(canvas, input_row);
        draw_input(canvas, input_row);
        draw_buttons(canvas, input_row + 1);
    }

    void draw_title(Canvas& canvas) const {
        const Spot spot = canvas.write({0, margin}, title_phrase(session_.game().rules()), Ink::strong);
        const Side host = session_.players().host;
        if (session_.wins_of(host) + session_.wins_of(other(host)) == 0) return;
        canvas.write(spot, fmt::format("   {} {} : {} {}", session_.players().name_of(host), session_.wins_of(host),
                                       session_.wins_of(other(host)), session_.players().name_of(other(host))));
    }

    void draw_panel(Canvas& canvas) const {
        const int width = std::min(canvas.columns() - panel_column - margin, 40);
        if (width < least_panel_width) return;
        const Game& game = session_.game();
        Spot spot{board_.corner.row, panel_column};
        const auto write_row = [&](const std::string& text, Ink ink) {
            canvas.write(spot, text, ink);
            ++spot.row;
        };
        if (game.moves().size() < 2) {
            for (const char* row : {"To choose a point:", "- click it, or", "- arrow keys and Enter, or",
                                    "- type its name, like d6", "", "Tab reaches the buttons."}) {
                write_row(row, Ink::text);
            }
        } else {
            const Colours& colours = session_.colours();
            write_row(fmt::format("     {:10}{}", colours.first, colours.second), Ink::faint);
            for (const std::string& row : move_rows(game)) write_row(row, Ink::text);
        }
        if (session_.is_over() || session_.is_puzzle()) return;
        spot.row = board_.corner.row + listed_moves + 3;
        for (const std::string& row : wrap("Tip: " + tip_phrase(game), width)) write_row(row, Ink::faint);
    }

    void draw_messages(Canvas& canvas, int row_below) const {
        std::vector<std::pair<std::string, Ink>> rows;
        const auto add = [&](const std::string& sentence, Ink ink) {
            if (sentence.empty()) return;
            for (std::string& row : wrap(sentence, text_width(canvas))) rows.emplace_back(std::move(row), ink);
        };
        add(last_turn_phrase(session_), Ink::text);
        add(status_phrase(session_), session_.is_over()     ? Ink::advice
                                     : session_.is_puzzle() ? Ink::strong
                                                            : Ink::alert);
        const std::ptrdiff_t response_row = std::ssize(rows);
        add(response_.text, response_.kind == Response::Kind::refused ? Ink::alert : Ink::advice);

        // The latest matter most. A long one may cover the letters under the board.
        const int shown = std::min(static_cast<int>(rows.size()), message_rows + 1);
        // Of one that is longer still, the start.
        const auto first = rows.begin() + std::min(std::ssize(rows) - shown, response_row);
        Spot spot{row_below - shown, margin};
        for (auto row = first; row != first + shown; ++row, ++spot.row) {
            canvas.write(spot, fmt::format("{:{}}", row->first, BoardView::columns), row->second);
        }
    }

    void draw_input(Canvas& canvas, int row) const {
        const Spot start = canvas.write({row, margin}, prompt_phrase(session_) + " > ", Ink::strong);
        const auto room = static_cast<std::size_t>(std::max(canvas.columns() - start.column - 1, 1));
        canvas.caret = canvas.write(start, typed_.substr(typed_.size() - std::min(typed_.size(), room)));
        const std::string_view command = controller_.completion(typed_);
        if (command.starts_with(to_lower(typed_)) && !command.empty()) {
            canvas.write(*canvas.caret, std::string{command.substr(typed_.size())} + "  (Enter)", Ink::faint);
        }
    }

    [[nodiscard]] std::vector<std::string_view> buttons() const {
        if (controller_.is_retrying()) return {"Hint", "Solution", "Next", "Back", "Rules", "Help", "Quit"};
        if (session_.is_puzzle()) return {"Hint", "Solution", "Next", "Rules", "Help", "Quit"};
        if (session_.is_over()) return {"Review", "Retry", "Undo", "Help", "Save", "Rematch", "New", "Quit"};
        return {"Hint", "Undo", "Rules", "Help", "Save", "Resign", "New", "Quit"};
    }

    void draw_buttons(Canvas& canvas, int row) {
        Spot spot{row, margin};
        for (int index = 0; const std::string_view label : buttons()) {
            const auto run = [this, label] { response_ = controller_.execute(label); };
            spot = canvas.button(spot, fmt::format("[{}]", label), Ink::text, button_ == index++, run) + Spot{0, 1};
        }
    }

    void handle(const Event& event) {
        const int button_count = static_cast<int>(buttons().size());
        switch (event.kind) {
            case Input::character: type(event.character); break;
            case Input::backspace: erase_character(); break;
            case Input::enter: confirm(); break;
            case Input::press: press(event.spot); break;
            case Input::release: release(event.spot); break;
            case Input::tab: button_ = (button_.value_or(-1) + 1) % button_count; break;
            case Input::back_tab: button_ = (button_.value_or(0) + button_count - 1) % button_count; break;
            case Input::arrow:
                if (button_ && event.spot.row == 0) {
                    button_ = (*button_ + button_count + event.spot.column) % button_count;
                } else if (!std::exchange(button_, std::nullopt)) {
                    cursor_ = next_point(cursor_, event.spot);
                }
                break;
            case Input::escape:
                if (typed_.empty() && !button_) controller_.drop_draft();
                typed_.clear();
                button_.reset();
                response_ = {};
                break;
            case Input::closed: response_ = {Response::Kind::quit}; break;
            default: break;
        }
    }

    void type(char character) {
        if (character == ' ' && typed_.empty()) return confirm();
        button_.reset();
        if (typed_.size() < longest_input) typed_.push_back(character);
        follow_typing();
    }

    void erase_character() {
        while (!typed_.empty() && continues_character(typed_.back())) typed_.pop_back();
        if (!typed_.empty()) typed_.pop_back();
        follow_typing();
    }

    // The cursor goes to each point as it is named, which teaches the names.
    void follow_typing() {
        if (typed_.size() >= 2) cursor_ = parse_point(typed_.substr(typed_.size() - 2)).value_or(cursor_);
    }

    void confirm() {
        if (!typed_.empty()) {
            response_ = controller_.execute(std::exchange(typed_, {}));
        } else if (const std::optional<int> pressed = std::exchange(button_, std::nullopt)) {
            response_ = controller_.execute(buttons()[*pressed]);
        } else {
            response_ = controller_.choose(cursor_);
        }
    }

    void press(Spot spot) {
        button_.reset();
        const std::optional<Point> point = board_.point_near(spot);
        if (!point) return canvas_.click(spot);
        typed_.clear();
        cursor_ = *point;
        response_ = controller_.choose(*point);
    }

    // The end of a drag: the press chose the stone under the cursor.
    void release(Spot spot) {
        const std::optional<Point> point = board_.point_near(spot);
        if (point && *point != cursor_ && session_.draft().from == cursor_ && !session_.must_take()) press(spot);
    }

    const Terminal& terminal_;
    Controller& controller_;
    const PlaySession& session_ = controller_.session();
    BoardView board_{.look = terminal_.look()};
    Canvas canvas_{0, 0};  // what is on show
    // A newcomer just presses Enter, and with diagonals d6 would lose.
    Point cursor_ = *parse_point(has_diagonals(session_.game().rules().variant) ? "b6" : "d6");
    std::optional<int> button_;  // the one that Tab has reached
    std::string typed_;
    Response response_;  // the latest, on show until the next
    TimePoint earliest_reply_ = std::chrono::steady_clock::now() + least_thinking_time;
};

// The menu and the game in turn, until the player leaves.
void play_games(const Terminal& terminal, Controller& controller, LastGame& last_game, bool open_with_menu) {
    using Action = MenuChoice::Action;
    const PlaySession& session = controller.session();
    if (!open_with_menu && !GameScreen{terminal, controller}.play({})) return;
    for (bool offers_last_game = open_with_menu;; offers_last_game = false) {
        const MenuChoice choice = show_menu(terminal, session.players(), session.game().rules(),
                                            offers_last_game ? LastGame::is_unfinished() : !session.is_over());
        if (choice.action == Action::quit) return;
        if (choice.action == Action::start) controller.start_new_game(choice.players, choice.rules);
        if (choice.action == Action::carry_on && offers_last_game) controller.start_session(last_game.resume());
        if (!GameScreen{terminal, controller}.play(choice.typed)) return;
    }
}

}  // namespace

bool play_on_screen(Controller& controller, LastGame& last_game, bool open_with_menu) {
    {
        const std::unique_ptr<Terminal> terminal = Terminal::open(least_screen);
        if (!terminal) return false;
        play_games(*terminal, controller, last_game, open_with_menu);
        // While signals are still caught: a closing window sends more than one.
        last_game.keep(controller.game_session());
    }
    const PlaySession& session = controller.game_session();
    if (session.is_over() && !session.is_puzzle()) std::cout << status_phrase(session) << '\n';
    std::cout << last_game.report() << std::flush;
    platform::TerminalGuard::pass_on_signal();
    return true;
}

}  // namespace merel::play
