#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/eval/score.hpp"
#include "engine/rules/movegen.hpp"

namespace merel {

// A fallible player, for choosing among drawing turns: it sees a few plies and then the mills, counts stones and room
// to move as people and most programs do, and its choice among turns that look about equal is a matter of luck.
// What the network would overlook, the search's own score already tells.
class FallibleOpponent {
public:
    explicit FallibleOpponent(const Rules& rules) : rules_(rules) {}

    // How likely it is to play each of these turns.
    [[nodiscard]] std::vector<double> chances(const Position& position, std::span<const Move> moves);

    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

private:
    static constexpr int sight = 4;  // plies

    Score search(const Position& position, Score alpha, Score beta, int depth);

    Rules rules_;
    std::uint64_t nodes_ = 0;
    std::array<std::array<Move, 2>, sight> killers_{};  // by depth: the last turns that refuted another
};

}  // namespace merel
