#include "tools/probe/answer_text.hpp"

#include <fmt/format.h>

#include <iterator>

#include "protocol/explain/probe.hpp"

namespace merel::probe {
namespace {

// Scripts count on the order of CSV's columns. `turn` is the one that a row of CSV is about.
void add_answer(RowWriter& row, const Layout& layout, const Question& question, const Answer& answer,
                const MoveValue& turn = {}) {
    const bool is_answered = question.error.empty();
    if (!layout.is_sample) {
        row.add_text("file", question.file);
        row.add_number("line", question.line);
        row.add_number("entry", question.entry);
    }
    row.add_if(is_answered, [&] {
        row.add_word("position", to_text(question.setup));
        add_exact_value(row, answer.value);
    });
    if (!layout.is_sample) {
        row.add_if(!question.played().is_none(), [&] {
            row.add_number("ply", question.turns + 1);
            row.add_word("played", to_text(question.played()));
            row.add_word("played_result", result_word(answer.played));
        });
        row.add_if(!is_answered, [&] { row.add_text("error", question.error); });
    }
    row.add_if(is_answered, [&] {
        row.add_rules(question.rules);
        if (layout.with_turns && !row.is_json()) add_move_value(row, turn);
        row.add_game(question.rules);
        if (layout.with_turns && row.is_json()) row.add_objects("moves", answer.turns, add_move_value);
    });
    row.end();
}

void append_table(std::string& text, const Layout& layout, const Question& question, const Answer& answer) {
    if (!question.error.empty()) return;
    const auto out = std::back_inserter(text);
    const std::string value = position_value_text(answer.value, question.setup.position.side(), question.colours);
    if (question.played().is_none()) {
        fmt::format_to(out, "{:<35}  {}\n", to_text(question.setup), value);
    } else {
        if (question.turns == 0) fmt::format_to(out, "Game at {}:{}\n", question.file, question.line);
        fmt::format_to(out, "{:<35}  {:<42}  {} {} {}\n", to_text(question.setup), value,
                       move_label(*question.game, question.turns), to_text(question.played()),
                       result_verb(answer.played));
    }
    for (const MoveValue& turn : answer.turns) {
        fmt::format_to(out, "  {:<8}  {}\n", to_text(turn.move), move_value_text(turn));
    }
    if (layout.with_turns) text += '\n';
}

}  // namespace

std::string heading_of(const Layout& layout) {
    std::string text;
    RowWriter row{text, layout.format, true};
    if (layout.format == RowFormat::csv) add_answer(row, layout, {}, {});
    return text;
}

void append_answer(std::string& text, const Layout& layout, const Question& question, const Answer& answer) {
    if (layout.format == RowFormat::table) return append_table(text, layout, question, answer);
    if (layout.format == RowFormat::jsonl || answer.turns.empty()) {
        RowWriter row{text, layout.format};
        return add_answer(row, layout, question, answer);
    }
    for (const MoveValue& turn : answer.turns) {
        RowWriter row{text, layout.format};
        add_answer(row, layout, question, answer, turn);
    }
}

}  // namespace merel::probe
