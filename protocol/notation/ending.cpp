#include "protocol/notation/ending.hpp"

#include <fmt/format.h>

namespace merel {

std::string cause_of(Ending ending, const Rules& rules, std::string_view loser) {
    switch (ending) {
        case Ending::two_stones:
            return fmt::format("{} {} only two stones left", loser, loser == "you" ? "have" : "has");
        case Ending::blocked: return fmt::format("{} cannot move", loser);
        case Ending::repetition: return "the same position stood three times";
        case Ending::no_mill: return fmt::format("{} plies passed without a mill", rules.no_mill_limit);
        case Ending::full_board: break;
    }
    return "the board is full";
}

std::string describe(const Outcome& outcome, const Rules& rules, const std::array<std::string_view, 2>& names) {
    if (outcome.ending == Ending::repetition) return "Drawn by repetition";
    if (!outcome.winner) return "Drawn: " + cause_of(outcome.ending, rules);
    return fmt::format("{} wins: {}", names[index_of(*outcome.winner)],
                       cause_of(outcome.ending, rules, names[index_of(other(*outcome.winner))]));
}

}  // namespace merel
