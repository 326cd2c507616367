#include <fmt/format.h>

#include <iostream>

#include "tools/play/front_ends.hpp"
#include "tools/play/game_screen.hpp"
#include "tools/play/menu.hpp"

namespace merel::play {
namespace {

// An instant reply would hide the player's own turn.
constexpr Milliseconds least_thinking_time{500};
constexpr Milliseconds busy_patience{25};
// A signal that comes just before a wait does not end it, so no wait may be long.
constexpr Milliseconds idle_patience{500};

// Switches between the menu and the game, and lets the computer move between events.
class ScreenLoop {
public:
    ScreenLoop(const Terminal& terminal, Controller& controller, LastGame& last_game)
        : terminal_(terminal),
          controller_(controller),
          last_game_(last_game),
          game_screen_(controller, terminal.look()) {}

    void open_first_menu() {
        offers_last_game_ = LastGame::is_unfinished();
        menu_.emplace(controller_.session().players(), controller_.session().game().rules(), offers_last_game_);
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
        const Menu::Action by_key = event.character == 'q' ? Menu::Action::quit : Menu::Action::start;
        switch (typed ? by_key : menu.handle(event)) {
            case Menu::Action::open: return;
            case Menu::Action::quit: leaving_ = true; return;
            case Menu::Action::start: controller_.start_new_game(menu.players(), menu.rules()); break;
            case Menu::Action::carry_on:
                if (offers_last_game_) controller_.start_session(last_game_.resume());
                break;
        }
        menu_.reset();
        offers_last_game_ = false;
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
    LastGame& last_game_;
    GameScreen game_screen_;
    std::optional<Menu> menu_;
    bool offers_last_game_ = false;
    TimePoint turn_started_ = std::chrono::steady_clock::now();
    bool leaving_ = false;
};

}  // namespace

bool play_on_screen(Controller& controller, LastGame& last_game, bool open_with_menu) {
    {
        const std::unique_ptr<Terminal> terminal = Terminal::open(GameScreen::least_size);
        if (!terminal) return false;
        ScreenLoop loop{*terminal, controller, last_game};
        if (open_with_menu) loop.open_first_menu();
        loop.run();
        // While signals are still caught: a closing window sends more than one.
        last_game.keep(controller.session());
    }
    const PlaySession& session = controller.session();
    if (session.is_over() && !session.is_puzzle()) std::cout << ending_phrase(session) << '\n';
    std::cout << last_game.report() << std::flush;
    platform::TerminalGuard::pass_on_signal();
    return true;
}

}  // namespace merel::play
