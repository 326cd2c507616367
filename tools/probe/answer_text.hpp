#pragma once

#include "protocol/notation/row_writer.hpp"
#include "tools/probe/question.hpp"

namespace merel::probe {

struct Layout {
    RowFormat format = RowFormat::table;
    bool with_turns = false;
    bool is_sample = false;  // then nothing is said of files and games
};

// What goes once before all answers.
[[nodiscard]] std::string heading_of(const Layout& layout);
void append_answer(std::string& text, const Layout& layout, const Question& question, const Answer& answer);

}  // namespace merel::probe
