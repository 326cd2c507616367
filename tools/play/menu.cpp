#include "tools/play/menu.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "protocol/notation/notation.hpp"

namespace merel::play {
namespace {

enum MenuRow { opponent_row, order_row, flying_row, game_row, action_row };

constexpr int two_people = 4;  // the choice after the levels
constexpr int any_skill = 5;   // the last choice, which counts on where the row ends
constexpr int menu_margin = 3;
constexpr int first_choice_column = 12;

constexpr int screen_row_of(int row) { return 6 + 3 * row; }

// "Nine men", "Lasker".
std::string label_of(Variant variant) {
    std::string label = fmt::format("{}{}", to_text(variant), to_text(variant) == stone_word(variant) ? " men" : "");
    label.front() = static_cast<char>(std::toupper(label.front()));
    return label;
}

std::string summary_of(Variant variant) {
    return fmt::format("With {} stones each{}{}.", stone_word(variant), has_diagonals(variant) ? ", and diagonals" : "",
                       slides_early(variant) ? ", free to slide at once" : "");
}

}  // namespace

Menu::Menu(const Players& players, const Rules& rules, bool can_carry_on) : rules_(rules) {
    rows_ = {
        {"Opponent",
         {{"Easy", "A beginner: takes its mills, misses yours."},
          {"Medium", "Looks a move ahead, and slips now and then."},
          {"Hard", "A strong club player."},
          {"Max", "The engine at full strength."},
          {"A friend", "Two people at this keyboard."},
          {"", "0 is Easy, 7 Medium, 13 Hard and 20 Max."}},
         !players.computer           ? two_people
         : players.skill < max_skill ? any_skill
                                     : static_cast<int>(*players.computer)},
        {"You move", {{"First", "You are Blue."}, {"Second", "You are White."}}, index_of(players.host)},
        {"Flying",
         {{"On", "Your last three stones may jump anywhere."}, {"Off", "Stones always slide along the lines."}},
         rules.flying ? 0 : 1},
        {"Game", {}, static_cast<int>(rules.variant)},
        {"", {{"Start", ""}, {"Quit", ""}}},
    };
    for (const Variant game : all_variants) rows_[game_row].choices.push_back({label_of(game), summary_of(game)});
    std::vector<Choice>& actions = rows_[action_row].choices;
    if (can_carry_on) actions.insert(actions.begin() + 1, {"Carry on", "Go back to the unfinished game."});
    set_skill(players.skill < max_skill ? players.skill : 0);
}

void Menu::set_skill(int skill) {
    skill_ = skill;
    rows_[opponent_row].choices[any_skill].label = "Skill " + std::to_string(skill);
}

void Menu::step(int by) {
    Row& row = rows_[focus_];
    if (focus_ == opponent_row && row.chosen == any_skill && skill_ + by >= 0) {
        set_skill(std::min(skill_ + by, max_skill));
    } else {
        row.chosen = std::clamp(row.chosen + by, 0, static_cast<int>(row.choices.size()) - 1);
    }
}

int Menu::Row::column_of(int choice) const {
    int column = first_choice_column;
    for (int before = 0; before < choice; ++before) column += static_cast<int>(choices[before].label.size()) + 3;
    return column;
}

void Menu::draw(Canvas& canvas, Look look) const {
    canvas.write({1, menu_margin}, title_of(rules().variant), Ink::strong);
    canvas.write({3, menu_margin}, "Get three stones in a line, a mill, and take one of your");
    canvas.write({4, menu_margin}, "opponent's. Leave them two stones, or no move, to win.");
    for (int index = 0; index < std::ssize(rows_); ++index) {
        const Row& row = rows_[index];
        const int line = screen_row_of(index);
        if (index == focus_) canvas.write({line, menu_margin - 2}, look.unicode ? "▸" : ">", Ink::strong);
        canvas.write({line, menu_margin}, row.title);
        for (int choice = 0; choice < std::ssize(row.choices); ++choice) {
            const std::string& label = row.choices[choice].label;
            const Spot spot{line, row.column_of(choice)};
            if (choice != row.chosen) {
                canvas.write(spot, " " + label);
                continue;
            }
            const Spot end = canvas.write(spot, "[" + label + "]", Ink::strong);
            if (index == focus_) canvas.fill(spot, 1, end.column - spot.column, Paper::focus);
        }
        canvas.write({line + 1, first_choice_column + 1}, row.choices[row.chosen].about, Ink::faint);
    }
    canvas.write({screen_row_of(action_row) + 2, menu_margin}, "Choose with the arrow keys or the mouse, then Enter.",
                 Ink::faint);
}

Menu::Action Menu::handle(const Event& event) {
    const int row_count = static_cast<int>(rows_.size());
    switch (event.kind) {
        case Event::Kind::arrow:
            focus_ = std::clamp(focus_ + event.spot.row, 0, row_count - 1);
            step(event.spot.column);
            break;
        case Event::Kind::tab: focus_ = (focus_ + 1) % row_count; break;
        case Event::Kind::back_tab: focus_ = (focus_ + row_count - 1) % row_count; break;
        case Event::Kind::enter: return focus_ == action_row ? action() : Action::start;
        case Event::Kind::escape: return rows_[action_row].choices.size() > 2 ? Action::carry_on : Action::open;
        case Event::Kind::press: return click(event.spot);
        default: break;
    }
    return Action::open;
}

Menu::Action Menu::click(Spot spot) {
    for (int index = 0; index < std::ssize(rows_); ++index) {
        Row& row = rows_[index];
        if (spot.row != screen_row_of(index)) continue;
        for (int choice = 0; choice < std::ssize(row.choices); ++choice) {
            if (spot.column < row.column_of(choice) || spot.column >= row.column_of(choice + 1)) continue;
            focus_ = index;
            if (index == opponent_row && choice == any_skill && row.chosen == any_skill)
                set_skill((skill_ + 1) % (max_skill + 1));
            row.chosen = choice;
            if (index == action_row) return action();
        }
    }
    return Action::open;
}

Menu::Action Menu::action() const {
    const Row& actions = rows_[action_row];
    if (actions.chosen == 0) return Action::start;
    return actions.chosen + 1 == std::ssize(actions.choices) ? Action::quit : Action::carry_on;
}

Players Menu::players() const {
    const auto host = static_cast<Side>(rows_[order_row].chosen);
    const int opponent = rows_[opponent_row].chosen;
    if (opponent == any_skill) return {Level::max, host, skill_};
    return opponent == two_people ? Players{std::nullopt, host} : Players{static_cast<Level>(opponent), host};
}

Rules Menu::rules() const {
    Rules rules = rules_;
    rules.flying = rows_[flying_row].chosen == 0;
    rules.variant = static_cast<Variant>(rows_[game_row].chosen);
    return rules;
}

}  // namespace merel::play
