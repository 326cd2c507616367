#pragma once

#include <span>
#include <vector>

#include "engine/tables/resolver.hpp"

// What follows a solved position. The look-ups are bounded, so that a perfect turn stays quick.
namespace merel {

// Best play from the game's position, whose value this is, towards the next mill.
[[nodiscard]] std::vector<Move> best_line(Game game, TableValue value, tables::Resolver& resolver);

// The same to the very end, by the distance tables, which make it so many plies. It stops short when `must_stop`
// says so.
[[nodiscard]] std::vector<Move> line_to_end(Game game, TableValue distance, tables::Store& store,
                                            const std::function<bool()>& must_stop);

// The turns of a line up to the first that gives away this result, which the player to move has at its start; or as
// many as about so many look-ups can check. A line that leaves the tables is taken on trust from there.
[[nodiscard]] std::span<const Move> sound_part(Setup setup, Verdict verdict, std::span<const Move> line,
                                               tables::Store& store, std::uint64_t look_ups);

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
