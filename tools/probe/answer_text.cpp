#include "tools/probe/answer_text.hpp"

#include <fmt/format.h>

#include <iterator>

#include "protocol/explain/wording.hpp"
#include "protocol/notation/notation.hpp"

namespace merel::probe {
namespace {

std::string_view result_word(const ExactValue& value) { return value.result ? name_of(*value.result) : ""; }

void add_value(RowWriter& row, const ExactValue& value, const std::string& prefix = {}) {
    row.add_word(prefix + "result", result_word(value));
    row.add_number(prefix + "plies_to_mill", value.plies_to_mill);
    row.add_number(prefix + "plies_to_end", value.plies_to_end);
}

void add_turn(RowWriter& row, const TurnValue& turn) {
    row.add_word("move", turn.move.is_none() ? "" : to_text(turn.move));
    add_value(row, turn.value, row.is_json() ? "" : "move_");
    row.add_number("replies", turn.replies);
    row.add_number("losing_replies", turn.losing_replies);
}

// Scripts count on the order of CSV's columns.
void add_answer(RowWriter& row, const Layout& layout, const Question& question, const Answer& answer) {
    const bool is_refused = !question.error.empty();
    if (!layout.is_sample) {
        row.add_text("file", question.file);
        row.add_number("line", question.line);
        row.add_number("entry", question.entry);
    }
    if (is_refused) {
        for (const auto* name : {"position", "result", "plies_to_mill", "plies_to_end"}) row.leave_out(name);
    } else {
        row.add_word("position", to_text(question.setup));
        add_value(row, answer.value);
    }
    if (question.ply > 0) {
        row.add_number("ply", question.ply);
        row.add_word("played", to_text(question.played));
        row.add_word("played_result", result_word(answer.played));
    } else if (!layout.is_sample) {
        for (const auto* name : {"ply", "played", "played_result"}) row.leave_out(name);
    }
    if (is_refused) {
        row.add_text("error", question.error);
        for (const auto* name : {"flying", "no_mill_limit", "count_placements"}) row.leave_out(name);
    } else {
        if (!layout.is_sample) row.leave_out("error");
        row.add_rules(question.rules);
    }
}

void add_game(RowWriter& row, const Question& question) {
    if (question.error.empty()) return row.add_game(question.rules);
    for (const auto* name : {"variant", "full_board"}) row.leave_out(name);
}

void append_json(std::string& text, const Layout& layout, const Question& question, const Answer& answer) {
    RowWriter row{text, RowFormat::jsonl};
    add_answer(row, layout, question, answer);
    add_game(row, question);
    if (layout.with_turns && question.error.empty()) {
        row.add_spelt("moves", "[");
        for (const TurnValue& turn : answer.turns) {
            RowWriter element{text, RowFormat::jsonl};
            add_turn(element, turn);
            element.end(&turn == &answer.turns.back() ? "" : ",");
        }
        text += ']';
    }
    row.end();
}

// A row for each turn, and one where there is none.
void append_csv(std::string& text, const Layout& layout, const Question& question, const Answer& answer,
                bool names_only = false) {
    for (std::size_t index = 0; index == 0 || index < answer.turns.size(); ++index) {
        RowWriter row{text, RowFormat::csv, names_only};
        add_answer(row, layout, question, answer);
        if (layout.with_turns) add_turn(row, answer.turns.empty() ? TurnValue{} : answer.turns[index]);
        add_game(row, question);
        row.end();
    }
}

// " in 5 plies", or as much as is known.
std::string distance_text(const ExactValue& value) {
    const auto plies = [](int count) { return counted(count, "ply", "plies"); };
    if (value.plies_to_end) return (value.may_take_longer ? " in at least " : " in ") + plies(*value.plies_to_end);
    return value.plies_to_mill ? ", " + plies(*value.plies_to_mill) + " to a mill or the end" : "";
}

std::string position_value_text(const ExactValue& value, const Question& question) {
    const Side mover = question.setup.position.side();
    if (!value.result) return "not in the tables";
    if (*value.result == Verdict::draw) return "draw";
    const std::string winner{question.colours.of(*value.result == Verdict::win ? mover : other(mover))};
    return value.plies_to_end == 0 ? winner + " has won" : winner + " wins" + distance_text(value);
}

std::string_view turn_verb(const ExactValue& value) {
    if (!value.result) return "is not in the tables";
    return *value.result == Verdict::win ? "wins" : *value.result == Verdict::loss ? "loses" : "draws";
}

std::string replies_text(const TurnValue& turn) {
    if (!turn.losing_replies) return "";
    if (turn.replies == 0) return " at once";
    return fmt::format(", {} of {} {}", *turn.losing_replies, counted(*turn.replies, "reply", "replies"),
                       turn.losing_replies == 1 || turn.replies == 1 ? "loses" : "lose");
}

void append_table(std::string& text, const Layout& layout, const Question& question, const Answer& answer) {
    if (!question.error.empty()) return;
    const auto out = std::back_inserter(text);
    const std::string value = position_value_text(answer.value, question);
    if (question.ply == 1) fmt::format_to(out, "Game at {}:{}\n", question.file, question.line);
    if (question.ply == 0) {
        fmt::format_to(out, "{:<35}  {}\n", to_text(question.setup), value);
    } else {
        fmt::format_to(out, "{:<35}  {:<42}  {} {} {}\n", to_text(question.setup), value, question.label,
                       to_text(question.played), turn_verb(answer.played));
    }
    for (const TurnValue& turn : answer.turns) {
        fmt::format_to(out, "  {:<8}  {}{}{}\n", to_text(turn.move), turn_verb(turn.value), distance_text(turn.value),
                       replies_text(turn));
    }
    if (layout.with_turns) text += '\n';
}

}  // namespace

std::string heading_of(const Layout& layout) {
    std::string text;
    if (layout.format == RowFormat::csv) append_csv(text, layout, {}, {}, true);
    return text;
}

void append_answer(std::string& text, const Layout& layout, const Question& question, const Answer& answer) {
    switch (layout.format) {
        case RowFormat::table: return append_table(text, layout, question, answer);
        case RowFormat::jsonl: return append_json(text, layout, question, answer);
        case RowFormat::csv: return append_csv(text, layout, question, answer);
    }
}

}  // namespace merel::probe
