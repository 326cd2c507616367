#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/analysis/cause.hpp"

// What a line of play shows, by the rules alone. A motif is named only if it happens in the line.
namespace merel {

struct Motif {
    enum class Kind : std::uint8_t {
        flying,        // the turn before the line left three stones, and one flies
        squeeze,       // the opponent has only `count` turns, one or two
        two_threats,   // mills are threatened on `points`, and one closes next
        running_mill,  // a stone goes to and fro, and takes a stone each way
        stone_lost,    // `count` stones are taken, and `given` in return
        blockade,      // the opponent cannot move
        two_stones,    // the opponent has too few
        repetition,
        no_mill,
        more_room,  // failing all others: `count` slides at the end, to the opponent's `given`
        full_board,
        max_plies,
    };

    Kind kind = Kind::stone_lost;
    Move move;  // the turn that does it
    Bitboard points = 0;
    int count = 0;
    int given = 0;
};

// A line, and what one side gains in it.
struct Demonstration {
    Side gainer = Side::white;
    std::vector<Move> moves;    // up to where the gain is plain
    std::vector<Motif> motifs;  // in the order of their kinds; empty if the line shows no gain
    bool is_forced = false;     // by the tables: the quickest mills against the best defence
    Effect pressure{};          // of a line that starts with the gainer's turn
};

// The line is the game's turns from index `first` on.
[[nodiscard]] Demonstration find_motifs(const Game& game, std::size_t first, Side gainer);

}  // namespace merel
