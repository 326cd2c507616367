#include "protocol/notation/state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "protocol/notation/notation.hpp"
#include "protocol/notation/row_writer.hpp"

namespace merel {
namespace {

std::string_view point_or_null(Point point) { return point == Point::none ? "" : to_text(point); }

void add_move_fields(RowWriter& row, Move move) {
    row.add_word("move", to_text(move));
    row.add_word("from", point_or_null(move.from));
    row.add_word("to", point_or_null(move.to));
    row.add_word("capture", point_or_null(move.captured));
    if (move.takes_two()) row.add_word("second_capture", to_text(move.second_captured));
}

// An object to which add(object, name, side) adds a member for each side.
template <typename Add>
void add_by_side(RowWriter& row, std::string_view name, Add add) {
    row.add_object(name, [&](RowWriter& sides) {
        add(sides, "white", Side::white);
        add(sides, "black", Side::black);
    });
}

void add_board_fields(RowWriter& row, const Position& position, const Rules& rules) {
    add_by_side(row, "stones", [&](RowWriter& sides, std::string_view name, Side side) {
        sides.add_words(name, Points{position.stones(side)}, point_or_null);
    });
    add_by_side(row, "hands", [&](RowWriter& sides, std::string_view name, Side side) {
        sides.add_number(name, position.hand(side));
    });
    add_by_side(row, "phases", [&](RowWriter& sides, std::string_view name, Side side) {
        sides.add_word(name, to_text(gait_of(count(position.stones(side)), position.hand(side), rules)));
    });
    std::vector<Bitboard> mills;
    for (const Bitboard line : lines_of(rules.variant)) {
        if ((position.ours() & line) == line || (position.theirs() & line) == line) mills.push_back(line);
    }
    row.add_spelt("mills", to_lines_json(mills));
}

void add_turn_fields(RowWriter& row, const Game& game, bool is_over) {
    if (game.moves().empty()) {
        row.add_word("last_move", "");
    } else {
        row.add_object("last_move", [&](RowWriter& last) { add_move_fields(last, game.moves().back()); });
    }
    row.add_objects("moves", is_over ? MoveList{} : sorted_by_text(game.legal_moves()), add_move_fields);
}

void add_passed_draw(RowWriter& row, const std::optional<Draw>& draw) {
    if (!draw) return row.add_word("passed_draw", "");
    row.add_object("passed_draw", [&](RowWriter& passed) {
        passed.add_word("reason", to_text(draw->ending));
        passed.add_number("plies", static_cast<std::int64_t>(draw->plies));
    });
}

}  // namespace

std::string to_state_json(const Game& game) { return to_state_json(game, game.outcome()); }

std::string to_state_json(const Game& game, const std::optional<Outcome>& outcome) {
    const Position& position = game.position();
    const Rules& rules = game.rules();
    const int plies_to_draw = rules.plies_to_draw(position, game.clock());

    std::string json;
    RowWriter row{json, RowFormat::jsonl};
    row.add_word("position", to_text(game.current()));
    row.add_word("turn", to_lower(to_text(position.side())));
    add_board_fields(row, position, rules);
    add_turn_fields(row, game, outcome.has_value());
    row.add_word("result", result_text(outcome));
    row.add_word("reason", outcome ? to_text(outcome->ending) : "");
    row.add_number("plies_since_mill", game.clock());
    row.add_number("plies_to_draw",
                   plies_to_draw == no_limit ? std::nullopt : std::optional{std::max(plies_to_draw, 0)});
    row.add_number("occurrences", game.occurrences(position));
    row.add_word("variant", to_text(rules.variant));
    add_passed_draw(row, game.passed_draw());
    row.add_word("start", to_text(game.start()));
    row.add_moves("history", game.moves());
    if (bars_return(rules.variant)) {
        add_by_side(row, "barred", [&](RowWriter& sides, std::string_view name, Side side) {
            if (position.ban(side).is_none()) return sides.add_word(name, "");
            sides.add_object(name, [&](RowWriter& slide) { add_move_fields(slide, position.ban(side)); });
        });
    }
    if (rules.max_plies > 0) row.add_number("plies_to_max", std::max(game.plies_to_max(), 0));
    row.end("");
    return json;
}

std::string to_lines_json(std::span<const Bitboard> lines) {
    std::vector<std::string> lists;
    for (const Bitboard line : lines) {
        std::vector<std::string_view> names;
        for (const Point point : Points{line}) names.push_back(to_text(point));
        lists.push_back(fmt::format(R"(["{}"])", fmt::join(names, R"(",")")));
    }
    return fmt::format("[{}]", fmt::join(lists, ","));
}

}  // namespace merel
