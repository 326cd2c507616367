#include "protocol/notation/ending.hpp"

#include <fmt/format.h>

namespace merel {

std::string times_text(int times) {
    return times == 2 ? "twice" : times == 3 ? "three times" : fmt::format("{} times", times);
}

std::string cause_of(Ending ending, const Rules& rules, const Position& last, std::string_view loser) {
    switch (ending) {
        case Ending::two_stones:
            return fmt::format("{} {} only two stones left", loser, loser == "you" ? "have" : "has");
        case Ending::blocked: return fmt::format("{} cannot move", loser);
        case Ending::repetition: return "the same position stood " + times_text(rules.repetitions);
        case Ending::no_mill: return fmt::format("{} plies passed without a mill", rules.limit_in(last));
        case Ending::max_plies: return fmt::format("the game has reached its limit of {} plies", rules.max_plies);
        case Ending::full_board: break;
    }
    return "the board is full";
}

std::string describe(const Outcome& outcome, const Rules& rules, const Position& last,
                     const std::array<std::string_view, 2>& names) {
    if (outcome.ending == Ending::repetition) return "Drawn by repetition";
    if (!outcome.winner) return "Drawn: " + cause_of(outcome.ending, rules, last);
    return fmt::format("{} wins: {}", names[index_of(*outcome.winner)],
                       cause_of(outcome.ending, rules, last, names[index_of(other(*outcome.winner))]));
}

}  // namespace merel
