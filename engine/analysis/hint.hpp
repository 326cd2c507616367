#pragma once

#include <cstdint>

#include "engine/analysis/analyser.hpp"

namespace merel {

// The best turn, and what speaks for it.
struct Hint {
    // What the turn does at once.
    enum class Purpose : std::uint8_t { none, wins, closes_mill, stops_mill, threatens_mill, threatens_mills };
    enum class Reason : std::uint8_t {
        none,        // the purpose says it
        gain,        // `shown` is what the turn gains
        only_turn,   // no other is legal
        punishment,  // `shown` is what `next_best` would suffer
        only_keeps,  // no other keeps the result
        resists,     // the game looks lost
        slow_win,
        makes_room,   // for `slides` more
        takes_room,   // so many `slides` from the opponent
        gives_least,  // nothing is forced
    };

    Move move;
    Purpose purpose = Purpose::none;
    Reason reason = Reason::none;
    Side mover = Side::white;
    Verdict verdict = Verdict::draw;  // the likeliest
    bool is_proven = false;           // that result; for only_keeps, the next best turn's
    Move next_best;
    Demonstration shown;
    int slides = 0;
};

// The game must not be over. With `step`, which has closed a mill, only the capture is still to be chosen.
[[nodiscard]] Hint find_hint(Analyser& analyser, const Game& game, Move step = {}, bool is_morabaraba = false);

}  // namespace merel
