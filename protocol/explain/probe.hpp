#pragma once

#include <string>
#include <string_view>

#include "engine/analysis/explorer.hpp"
#include "protocol/explain/review.hpp"
#include "protocol/notation/row_writer.hpp"

// Exact values as the fields of docs/probe.md, and as words.
namespace merel {

struct ProbeLayout {
    RowFormat format = RowFormat::table;
    bool with_moves = false;
    bool is_sample = false;           // then nothing is said of files and games
    const Explorer* games = nullptr;  // then each turn comes with its score in those
};

// The game's last position and the turn that was played there, if any; or an entry that was refused.
struct ProbeAnswer {
    Origin origin;
    const Game& game;
    std::string_view error;
    Colours colours;
    Move played;
    Probe probe;
};

// In CSV a turn's values share the row of the position's, so as the second they have other names.
void add_exact_value(RowWriter& row, const ExactValue& value, bool is_second = false);

// What goes once before all answers.
[[nodiscard]] std::string probe_heading(const ProbeLayout& layout);
[[nodiscard]] std::string to_text(const ProbeAnswer& answer, const ProbeLayout& layout);

}  // namespace merel
