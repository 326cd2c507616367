#include "protocol/explain/probe.hpp"

#include <fmt/format.h>

#include <array>

#include "protocol/explain/wording.hpp"

namespace merel {
namespace {

using ValueFields = std::array<std::string_view, 3>;
constexpr ValueFields position_fields{"result", "plies_to_mill", "plies_to_end"};
constexpr ValueFields move_columns{"move_result", "move_plies_to_mill", "move_plies_to_end"};

void add_value_as(RowWriter& row, const ExactValue& value, const ValueFields& names) {
    row.add_word(names[0], result_word(value));
    row.add_number(names[1], value.plies_to_mill);
    row.add_number(names[2], value.plies_to_end);
}

// " in 5 plies", or as much as is known.
std::string plies_text(const ExactValue& value) {
    const auto plies = [](int count) { return counted(count, "ply", "plies"); };
    if (value.plies_to_end) return (value.may_take_longer ? " in at least " : " in ") + plies(*value.plies_to_end);
    return value.plies_to_mill ? ", " + plies(*value.plies_to_mill) + " to a mill or the end" : "";
}

std::string replies_text(const MoveValue& turn) {
    if (!turn.losing_replies || !turn.replies) return "";
    if (turn.replies == 0) return " at once";
    return fmt::format(", {} of {} {}", *turn.losing_replies, counted(*turn.replies, "reply", "replies"),
                       turn.losing_replies == 1 || turn.replies == 1 ? "loses" : "lose");
}

}  // namespace

std::string_view result_word(const ExactValue& value) { return value.result ? name_of(*value.result) : ""; }

void add_exact_value(RowWriter& row, const ExactValue& value) { add_value_as(row, value, position_fields); }

void add_move_value(RowWriter& row, const MoveValue& turn) {
    row.add_word("move", turn.move.is_none() ? "" : to_text(turn.move));
    add_value_as(row, turn.value, row.is_json() ? position_fields : move_columns);
    row.add_number("replies", turn.replies);
    row.add_number("losing_replies", turn.losing_replies);
}

std::string position_value_text(const ExactValue& value, Side mover, const Colours& colours) {
    if (!value.result) return "not in the tables";
    if (*value.result == Verdict::draw) return "draw";
    const std::string winner{colours.of(*value.result == Verdict::win ? mover : other(mover))};
    return value.plies_to_end == 0 ? winner + " has won" : winner + " wins" + plies_text(value);
}

std::string_view result_verb(const ExactValue& value) {
    if (!value.result) return "is not in the tables";
    return *value.result == Verdict::win ? "wins" : *value.result == Verdict::loss ? "loses" : "draws";
}

std::string move_value_text(const MoveValue& turn) {
    return fmt::format("{}{}{}", result_verb(turn.value), plies_text(turn.value), replies_text(turn));
}

}  // namespace merel
