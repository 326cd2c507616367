#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/finding.hpp"
#include "protocol/explain/colours.hpp"

namespace merel {

// Where an entry of the input starts, and its number there.
struct Origin {
    std::string file;
    std::size_t line = 0;
    std::size_t entry = 0;
};

// A record with what the analysis has found.
struct Review {
    // There is a finding for each turn or, without `of_turns`, one for the position after them.
    Review(Record analysed, std::vector<Finding> found, bool of_turns = true, Origin from = {});

    [[nodiscard]] const std::optional<Draw>& passed_draw() const { return findings.back().passed_draw; }
    // A game that ran past a draw is drawn, whatever came after.
    [[nodiscard]] std::string_view result() const;
    [[nodiscard]] bool is_exact() const;

    Record record;
    std::vector<Finding> findings;
    bool is_game;
    Origin origin;
    Colours colours;
    std::optional<std::size_t> losing_turn;  // see find_losing_turn(); none if the record gives that side no loss
    std::optional<LostStart> lost_start;     // likewise
};

}  // namespace merel
