#pragma once

#include "tools/play/controller.hpp"
#include "tools/play/terminal.hpp"

namespace merel::play {

// The screen on which a game is played: the board, its messages, a line to type on and a row of buttons.
class GameScreen {
public:
    static constexpr Spot least_size{22, 62};

    GameScreen(Controller& controller, Look look) : controller_(controller), board_{.look = look} {}

    // Returns where typed text appears, if anywhere.
    std::optional<Spot> draw(Canvas& canvas);
    // The caller acts on new_game and quit.
    Response::Kind handle(const Event& event);
    // What was said before that is out of date.
    void computer_has_moved() { response_.text.clear(); }

private:
    void draw_title(Canvas& canvas) const;
    void draw_panel(Canvas& canvas) const;
    void draw_messages(Canvas& canvas) const;
    void draw_buttons(Canvas& canvas) const;
    [[nodiscard]] Spot draw_input(Canvas& canvas) const;
    void draw_page(Canvas& canvas);

    void type(char character);
    void erase_character();
    void follow_typing();
    void confirm();
    void press(Spot spot);
    void release(Spot spot);
    [[nodiscard]] std::vector<std::string_view> buttons() const;

    Controller& controller_;
    BoardView board_;
    int input_row_ = 0;
    std::optional<Variant> variant_;  // the game that was last drawn
    Point cursor_{};
    std::optional<int> button_;   // the one that Tab has reached
    std::size_t page_start_ = 0;  // the first row in view, of a page that is longer than the screen
    std::size_t page_rest_ = 0;   // the first row that is not; 0 if there is none
    std::string typed_;
    Response response_;  // the latest, on show until the next
};

}  // namespace merel::play
