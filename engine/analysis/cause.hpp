#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/rules/game.hpp"

// What a turn did or failed to do, as against a better one. All of it is read off the board, by the rules alone.
namespace merel {

// A player can be shown what happens within so many plies of a turn.
inline constexpr std::size_t plies_in_sight = 8;

// The particulars of a deed, an effect or a remedy. Each kind says which it has.
struct Facts {
    Bitboard points = 0;
    std::size_t plies = 0;  // of the line after the worse turn; "the reply" is the last of them
    int slides = 0;
    int other_slides = 0;
};

// What the worse turn itself does.
struct Deed {
    enum class Kind : std::uint8_t {
        none,
        draws,           // it ends the game in a draw
        passes_up_mill,  // the better turn takes a stone
        wrong_stone,     // the better turn is the same but for the stone taken
        lets_fly,        // its capture leaves three stones, and the reply flies
        early_mill,      // it takes a stone, and the better turn waits
        unblocks,        // it leaves a point, on which the reply closes a mill
        leaves_point,    // it leaves a point, and the reply takes that
        idle_threat,     // it threatens a mill, and the reply blocks that
    };

    Kind kind = Kind::none;
    Facts facts;
};

// What follows in sight, as against what the better turn brings.
struct Effect {
    enum class Kind : std::uint8_t {
        none,
        open_mill,        // the reply closes a mill at once
        two_threats,      // the reply threatens mills on the points, and no turn stops them all
        no_waiting_move,  // after the reply no mill is threatened, but every turn allows one
        slow_mill,        // the reply closes a mill later
        blockade,         // after the reply the player cannot move
        open_mills,       // the opponent could close mills on the points, and after the better turn fewer
        mill_blocked,     // the reply takes the point on which the player could have closed a mill
        shut_in,          // after the reply the player has so many slides, and the opponent the others
        forced_replies,   // threats have forced the player onto the points
        point_lost,       // the reply takes the point that the better turn would have
        frees_opponent,   // the opponent has so many slides, and after the better turn the others
        less_room,        // likewise, the player
    };

    Kind kind = Kind::none;
    Facts facts;
};

// What the better turn does about that.
struct Remedy {
    enum class Kind : std::uint8_t {
        none,
        ends_game,
        breaks_mill,  // it takes a stone of the opponent's coming mill
        closes_mill,
        blocks,       // the point, where the opponent could close a mill
        gets_there,   // to the point, which the opponent's line needs
        threatens,    // mills on the points
        keeps_stone,  // on the point that the worse turn leaves
        keeps_room,   // the player has so many slides, and after the worse turn the others
        takes_room,   // likewise, the opponent
    };

    Kind kind = Kind::none;
    Facts facts;
};

struct Cause {
    Deed deed;
    Effect effect;
    Remedy remedy;
};

// Both lines are legal from the game's position, and start with the two turns.
[[nodiscard]] Cause find_cause(const Game& game, std::span<const Move> worse, std::span<const Move> better);

// What a winning line does to the opponent in sight: an effect on that player, whose "reply" is the line itself.
[[nodiscard]] Effect find_pressure(const Game& game, std::span<const Move> line);

}  // namespace merel
