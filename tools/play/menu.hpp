#pragma once

#include <vector>

#include "tools/play/terminal.hpp"

namespace merel::play {

// The screen on which a new game is set up.
class Menu {
public:
    enum class Action : std::uint8_t { open, start, carry_on, quit };

    // `can_carry_on`: there is an unfinished game to go back to.
    Menu(const Players& players, const Rules& rules, bool can_carry_on);

    void draw(Canvas& canvas, Look look) const;
    [[nodiscard]] Action handle(const Event& event);
    [[nodiscard]] Players players() const;
    [[nodiscard]] Rules rules() const;

private:
    struct Choice {
        std::string label;
        std::string about;
    };
    struct Row {
        std::string_view title;
        std::vector<Choice> choices;
        int chosen = 0;

        // Where a choice starts; the one past the last gives the row's end.
        [[nodiscard]] int column_of(int choice) const;
    };

    void step(int by);
    void set_skill(int skill);
    [[nodiscard]] Action click(Spot spot);
    [[nodiscard]] Action action() const;

    Rules rules_;
    std::vector<Row> rows_;
    int focus_ = 0;
    int skill_ = 0;
};

}  // namespace merel::play
