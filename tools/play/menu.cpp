#include "tools/play/menu.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "protocol/notation/notation.hpp"

namespace merel::play {
namespace {

enum RowName { opponent_row, order_row, flying_row, game_row, action_row, row_count };

// The opponents are the four levels, a friend, and then each skill. One skill is in view at a time.
constexpr int two_people = 4;
constexpr int first_skill = 5;

constexpr int menu_margin = 3;
constexpr int first_choice_column = 12;

struct MenuItem {
    std::string label;
    std::string about;
};

struct MenuRow {
    std::string_view title;
    std::vector<MenuItem> items;
    int chosen = 0;
};

MenuItem item_of(Variant variant) {
    std::string label = fmt::format("{}{}", to_text(variant), to_text(variant) == stone_word(variant) ? " men" : "");
    label.front() = static_cast<char>(std::toupper(label.front()));
    return {label, fmt::format("With {} stones each{}{}.", stone_word(variant),
                               bars_return(variant)     ? ", diagonals, and no running back"
                               : has_diagonals(variant) ? ", and diagonals"
                                                        : "",
                               slides_early(variant) ? ", free to slide at once" : "")};
}

std::vector<MenuRow> menu_rows(const Players& players, const Rules& rules, bool can_carry_on) {
    std::vector<MenuRow> rows{
        {"Opponent",
         {{"Easy", "A beginner: takes its mills, misses yours."},
          {"Medium", "Looks a move ahead, and slips now and then."},
          {"Hard", "A strong club player."},
          {"Max", "The engine at full strength."},
          {"A friend", "Two people at this keyboard."}},
         !players.computer           ? two_people
         : players.skill < max_skill ? first_skill + players.skill
                                     : static_cast<int>(*players.computer)},
        {"You move", {{"First", "You are Blue."}, {"Second", "You are White."}}, index_of(players.host)},
        {"Flying",
         {{"On", "Your last three stones may jump anywhere."}, {"Off", "Stones always slide along the lines."}},
         rules.flying ? 0 : 1},
        {"Game", {}, static_cast<int>(rules.variant)},
        {"", {{"Start", ""}}},
    };
    for (int skill = 0; skill <= max_skill; ++skill) {
        rows[opponent_row].items.push_back(
            {fmt::format("Skill {}", skill), "0 is Easy, 7 Medium, 13 Hard and 20 Max."});
    }
    for (const Variant game : all_variants) rows[game_row].items.push_back(item_of(game));
    if (can_carry_on) rows[action_row].items.push_back({"Carry on", "Go back to the unfinished game."});
    rows[action_row].items.push_back({"Quit", ""});
    return rows;
}

struct Menu {
    using Action = MenuChoice::Action;

    std::vector<MenuRow> rows;
    Rules rules;  // those that no row sets
    int focus = 0;
    std::optional<Action> action;

    [[nodiscard]] MenuChoice choice(const Event& typed) const {
        const int opponent = rows[opponent_row].chosen;
        MenuChoice made{*action, {std::nullopt, static_cast<Side>(rows[order_row].chosen)}, rules, typed};
        if (opponent != two_people)
            made.players.computer = opponent < two_people ? static_cast<Level>(opponent) : Level::max;
        if (opponent >= first_skill) made.players.skill = opponent - first_skill;
        made.rules.flying = rows[flying_row].chosen == 0;
        made.rules.variant = static_cast<Variant>(rows[game_row].chosen);
        return made;
    }

    void confirm() {
        const MenuRow& row = rows[action_row];
        action = focus != action_row || row.chosen == 0    ? Action::start
                 : row.chosen + 1 == std::ssize(row.items) ? Action::quit
                                                           : Action::carry_on;
    }

    void click(int index, int item) {
        focus = index;
        const bool counts_on = index == opponent_row && item >= first_skill && item == rows[index].chosen;
        rows[index].chosen = counts_on ? first_skill + (item - first_skill + 1) % (max_skill + 1) : item;
        if (index == action_row) confirm();
    }

    void draw(Canvas& canvas, Look look) {
        canvas.write({1, menu_margin}, title_of(static_cast<Variant>(rows[game_row].chosen)), Ink::strong);
        canvas.write({3, menu_margin}, "Get three stones in a line, a mill, and take one of your");
        canvas.write({4, menu_margin}, "opponent's. Leave them two stones, or no move, to win.");
        int line = 6;
        for (int index = 0; index < row_count; ++index, line += 3) {
            const auto& [title, items, chosen] = rows[index];
            if (index == focus) canvas.write({line, menu_margin - 2}, look.unicode ? "▸" : ">", Ink::strong);
            canvas.write({line, menu_margin}, title);
            Spot spot{line, first_choice_column};
            for (int item = 0; item < std::ssize(items); ++item) {
                if (index == opponent_row && item >= first_skill && item != std::max(first_skill, chosen)) continue;
                const bool is_chosen = item == chosen;
                spot = canvas.button(spot, is_chosen ? '[' + items[item].label + ']' : ' ' + items[item].label + ' ',
                                     is_chosen ? Ink::strong : Ink::text, is_chosen && index == focus,
                                     [this, index, item] { click(index, item); });
                ++spot.column;
            }
            canvas.write({line + 1, first_choice_column + 1}, items[chosen].about, Ink::faint);
        }
        canvas.write({line - 1, menu_margin}, "Choose with the arrow keys or the mouse, then Enter.", Ink::faint);
    }

    void move_focus(Spot step) {
        focus = std::clamp(focus + step.row, 0, row_count - 1);
        MenuRow& row = rows[focus];
        row.chosen = std::clamp(row.chosen + step.column, 0, static_cast<int>(row.items.size()) - 1);
    }
};

}  // namespace

MenuChoice show_menu(const Terminal& terminal, const Players& players, const Rules& rules, bool can_carry_on) {
    using Action = MenuChoice::Action;
    Menu menu{menu_rows(players, rules, can_carry_on), rules};
    Event event;
    while (!menu.action) {
        Canvas canvas = terminal.paint([&](Canvas& blank) { menu.draw(blank, terminal.look()); });
        event = terminal.wait_for_event();
        switch (event.kind) {
            case Event::Kind::arrow: menu.move_focus(event.spot); break;
            case Event::Kind::tab: menu.focus = (menu.focus + 1) % row_count; break;
            case Event::Kind::back_tab: menu.focus = (menu.focus + row_count - 1) % row_count; break;
            case Event::Kind::enter: menu.confirm(); break;
            case Event::Kind::press: canvas.click(event.spot); break;
            case Event::Kind::closed: menu.action = Action::quit; break;
            // Someone who types a turn straight away wants to play.
            case Event::Kind::character: menu.action = event.character == 'q' ? Action::quit : Action::start; break;
            case Event::Kind::escape:
                menu.action = can_carry_on ? std::optional{Action::carry_on} : std::nullopt;
                break;
            default: break;
        }
    }
    return menu.choice(event.is_letter() ? event : Event{});
}

}  // namespace merel::play
