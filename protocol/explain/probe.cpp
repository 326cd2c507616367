#include "protocol/explain/probe.hpp"

#include <fmt/format.h>

#include "protocol/explain/rows.hpp"
#include "protocol/explain/wording.hpp"

namespace merel {
namespace {

std::string_view result_word(const ExactValue& value) { return value.result ? name_of(*value.result) : ""; }

// In CSV a turn's values share the row of the position's, so their names differ.
void add_exact_value(RowWriter& row, const ExactValue& value, bool is_second = false) {
    row.add_word(is_second ? "move_result" : "result", result_word(value));
    row.add_number(is_second ? "move_plies_to_mill" : "plies_to_mill", value.plies_to_mill);
    row.add_number(is_second ? "move_plies_to_end" : "plies_to_end", value.plies_to_end);
    if (row.is_json()) row.add_bool("exact", value.result.has_value());
}

void add_played_details(RowWriter& row, const ExactValue& played) {
    row.add_number("played_plies_to_mill", played.plies_to_mill);
    row.add_number("played_plies_to_end", played.plies_to_end);
    row.add_bool("played_exact", played.result.has_value());
}

void add_move_value(RowWriter& row, const MoveValue& turn) {
    row.add_word("move", turn.move.is_none() ? "" : to_text(turn.move));
    add_exact_value(row, turn.value, !row.is_json());
    row.add_number("replies", turn.replies);
    row.add_number("losing_replies", turn.losing_replies);
}

// Scripts count on the order of CSV's columns, so a new one goes at the end. `turn` is what a row of CSV is about.
void add_answer(RowWriter row, const ProbeLayout& layout, const ProbeAnswer& answer, const MoveValue& turn = {}) {
    const bool is_answered = answer.error.empty();
    if (!layout.is_sample) add_origin(row, answer.origin);
    row.add_if(is_answered, [&] {
        row.add_word("position", to_text(answer.game.current()));
        add_exact_value(row, answer.probe.value);
    });
    if (!layout.is_sample) {
        row.add_if(!answer.played.is_none(), [&] {
            row.add_number("ply", answer.game.moves().size() + 1);
            row.add_word("played", to_text(answer.played));
            row.add_word("played_result", result_word(answer.probe.played));
            if (row.is_json()) add_played_details(row, answer.probe.played);
        });
        row.add_if(!is_answered, [&] { row.add_text("error", answer.error); });
    }
    row.add_if(is_answered, [&] {
        row.add_rules(answer.game.rules());
        if (layout.with_moves && !row.is_json()) add_move_value(row, turn);
        row.add_game(answer.game.rules());
        if (layout.with_moves && row.is_json()) row.add_objects("moves", answer.probe.moves, add_move_value);
        if (row.is_json()) return;
        row.add_bool("exact", answer.probe.value.result.has_value());
        const auto add_played = [&] { add_played_details(row, answer.probe.played); };
        if (!layout.is_sample) row.add_if(!answer.played.is_none(), add_played);
        const auto add_turn = [&] { row.add_bool("move_exact", turn.value.result.has_value()); };
        if (layout.with_moves) row.add_if(!turn.move.is_none(), add_turn);
    });
    row.end();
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

std::string answer_in_words(const ProbeAnswer& answer) {
    const Game& game = answer.game;
    const std::size_t turns = game.moves().size();
    std::string text = position_value_text(answer.probe.value, game.position().side(), answer.colours);
    if (!answer.played.is_none()) {
        text = fmt::format("{:<42}  {} {} {}", text, move_label(game, turns), to_text(answer.played),
                           result_verb(answer.probe.played));
    }
    text = fmt::format("{:<35}  {}\n", to_text(game.current()), text);
    for (const MoveValue& turn : answer.probe.moves) {
        text += fmt::format("  {:<8}  {}{}{}\n", to_text(turn.move), result_verb(turn.value), plies_text(turn.value),
                            replies_text(turn));
    }
    const bool opens_game = !answer.played.is_none() && turns == 0;
    return opens_game ? fmt::format("Game at {}:{}\n{}", answer.origin.file, answer.origin.line, text) : text;
}

}  // namespace

std::string probe_heading(const ProbeLayout& layout) {
    std::string text;
    if (layout.format == RowFormat::csv) add_answer({text, RowFormat::csv, true}, layout, {{}, Game{}});
    return text;
}

std::string to_text(const ProbeAnswer& answer, const ProbeLayout& layout) {
    std::string text;
    if (layout.format == RowFormat::table) {
        if (answer.error.empty()) text = answer_in_words(answer) + (layout.with_moves ? "\n" : "");
    } else if (layout.format == RowFormat::jsonl || answer.probe.moves.empty()) {
        add_answer({text, layout.format}, layout, answer);
    } else {
        for (const MoveValue& turn : answer.probe.moves) add_answer({text, layout.format}, layout, answer, turn);
    }
    return text;
}

}  // namespace merel
