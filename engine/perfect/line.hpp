#pragma once

#include <vector>

#include "engine/tables/resolver.hpp"

// What follows a won or lost position. Both stop after a fixed number of look-ups, so that a perfect turn stays quick.
namespace merel {

// Best play from the game's position, whose value this is, towards the next mill.
[[nodiscard]] std::vector<Move> best_line(Game game, TableValue value, tables::Resolver& resolver);

// The tables count plies to the next mill. This proves that the game itself ends within so many.
class EndProver {
public:
    // All its proofs share one allowance of look-ups.
    explicit EndProver(tables::Resolver& resolver);

    [[nodiscard]] bool ends_within(const Position& position, TableValue value);

private:
    [[nodiscard]] bool ends(Verdict verdict, const Position& position, int plies);

    tables::Resolver& resolver_;
    std::uint64_t last_look_up_;
};

}  // namespace merel
