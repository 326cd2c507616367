#include <fmt/format.h>

#include <iostream>

#include "tools/play/front_ends.hpp"
#include "tools/play/game_screen.hpp"
#include "tools/play/menu.hpp"
#include "tools/play/saved_game.hpp"

namespace merel::play {
namespace {

// An instant reply would hide the player's own turn.
constexpr Milliseconds least_thinking_time{500};
constexpr Milliseconds busy_patience{25};
// A signal that comes just before a wait does not end it, so no wait may be long.
constexpr Milliseconds idle_patience{500};

bool is_under_way(const PlaySession& session) { return !session.is_over() && !session.game().moves().empty(); }

// Switches between the menu and the game, and lets the computer move between events.
class ScreenLoop {
public:
    ScreenLoop(const Terminal& terminal, Controller& controller)
        : terminal_(terminal), controller_(controller), game_screen_(controller, terminal.look()) {}

    void open_first_menu() {
        const PlaySession& session = controller_.session();
        Result<LoadedGame> unfinished = load_game(last_game_path(), session.players(), session.game().rules());
        if (unfinished && is_under_way(unfinished->session)) earlier_ = std::move(unfinished->session);
        menu_.emplace(session.players(), session.game().rules(), earlier_.has_value());
    }

    void run() {
        for (bool stale = true; !leaving_;) {
            if (stale) draw();
            const bool thinking = !menu_ && controller_.session().computer_to_move();
            const Event event = terminal_.next_event(thinking ? busy_patience : idle_patience);
            const TimePoint now = std::chrono::steady_clock::now();
            stale = event.kind != Event::Kind::none;
            if (stale) {
                handle(event);
                if (!thinking) turn_started_ = now;
            } else if (thinking && controller_.computer_is_ready() && now - turn_started_ >= least_thinking_time) {
                controller_.play_computer();
                game_screen_.computer_has_moved();
                stale = true;
            }
        }
    }

private:
    void draw() {
        Canvas canvas = terminal_.blank_canvas();
        std::optional<Spot> caret;
        constexpr Spot least = GameScreen::least_size;
        if (canvas.rows() < least.row || canvas.columns() < least.column) {
            canvas.write({0, 0}, "Please enlarge the window");
            canvas.write({1, 0}, fmt::format("to {} columns by {} rows.", least.column, least.row));
        } else if (menu_) {
            menu_->draw(canvas, terminal_.look());
        } else {
            caret = game_screen_.draw(canvas);
        }
        terminal_.show(canvas, caret);
    }

    void handle(const Event& event) {
        if (event.kind == Event::Kind::closed) {
            leaving_ = true;
        } else if (menu_) {
            handle_in_menu(*menu_, event);
        } else {
            handle_in_game(event);
        }
    }

    void handle_in_menu(Menu& menu, const Event& event) {
        const bool typed = event.kind == Event::Kind::character;
        // Someone who types a turn straight away wants to play.
        const Menu::Verdict by_key = event.character == 'q' ? Menu::Verdict::quit : Menu::Verdict::start;
        switch (typed ? by_key : menu.handle(event)) {
            case Menu::Verdict::open: return;
            case Menu::Verdict::quit: leaving_ = true; return;
            case Menu::Verdict::start: controller_.start_session(menu.new_session()); break;
            case Menu::Verdict::carry_on:
                if (earlier_) controller_.start_session(std::move(*earlier_));
                break;
        }
        menu_.reset();
        earlier_.reset();
        if (typed && event.character != ' ') handle_in_game(event);
    }

    void handle_in_game(const Event& event) {
        const Response::Kind kind = game_screen_.handle(event);
        const PlaySession& session = controller_.session();
        leaving_ = kind == Response::Kind::quit;
        if (kind == Response::Kind::new_game)
            menu_.emplace(session.players(), session.game().rules(), !session.is_over());
    }

    const Terminal& terminal_;
    Controller& controller_;
    GameScreen game_screen_;
    std::optional<Menu> menu_;
    std::optional<PlaySession> earlier_;  // left unfinished last time, and on offer in the menu
    TimePoint turn_started_ = std::chrono::steady_clock::now();
    bool leaving_ = false;
};

// Returns what to tell the player.
std::string keep_for_next_time(const PlaySession& session, FenFormat fen_format) {
    if (session.is_puzzle()) return {};
    const std::filesystem::path path = last_game_path();
    if (path.empty() || session.game().moves().empty()) return ending_phrase(session);
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    auto failure = check_replaceable(path);
    if (!failure) failure = save_game(session, path, fen_format);
    if (failure) return "The game was not kept: " + failure->message;
    return session.is_over() ? ending_phrase(session) : "The game is kept. Carry on with: merel play --resume";
}

}  // namespace

bool play_on_screen(Controller& controller, bool open_with_menu) {
    std::string farewell;
    {
        const std::unique_ptr<Terminal> terminal = Terminal::open(GameScreen::least_size);
        if (!terminal) return false;
        ScreenLoop loop{*terminal, controller};
        if (open_with_menu) loop.open_first_menu();
        loop.run();
        // While signals are still caught: a closing window sends more than one.
        farewell = keep_for_next_time(controller.session(), controller.fen_format());
    }
    if (!farewell.empty()) std::cout << farewell << std::endl;
    platform::TerminalGuard::pass_on_signal();
    return true;
}

}  // namespace merel::play
