#pragma once

#include <optional>
#include <vector>

#include "engine/tables/sources.hpp"

namespace merel {

// Each part is none if it is not known. A draw has no plies.
struct ExactValue {
    std::optional<Verdict> result;
    std::optional<int> plies_to_mill;
    std::optional<int> plies_to_end;
    bool may_take_longer = false;  // the no-mill limit or a repetition may bar the shortest way to the end
};

struct MoveValue {
    Move move;
    ExactValue value;  // for the player who makes it, and with the turn itself counted
    // Only after a drawing turn.
    std::optional<int> replies;
    std::optional<int> losing_replies;
    // Among those, the ones that close a mill or leave none to be closed; all, if there is no such reply.
    int natural_replies = 0;
    int losing_natural_replies = 0;
    int room = 0;  // the player's slides less the opponent's
};

struct Probe {
    ExactValue value;  // for the player to move
    ExactValue played;
    std::vector<MoveValue> moves;  // best first; empty if the game is over
};

// What the tables and all that is built in, prepared for the game's rules, prove of its last position, of the turn
// `played` there, if any, and `with_moves` of every turn. The clock, repetitions and max_plies count, and a game that
// has run past a draw is drawn.
[[nodiscard]] Probe probe_position(const TableSources& tables, const Game& game, Move played, bool with_moves);

// The result of one turn for its player, likewise but several times as fast.
[[nodiscard]] std::optional<Verdict> result_of_turn(const TableSources& tables, const Game& game, Move move);

// The winner's quickest way to a mill, or the loser's longest defence. None in a draw, or if the tables do not tell.
[[nodiscard]] Move forced_turn(const TableSources& tables, const Game& game);

// Whether a probe may ask the book, which needs the network. Only a host that loads that on demand has to know.
[[nodiscard]] bool probe_reads_network(const Game& game);

}  // namespace merel
