#include "protocol/session/perft.hpp"

#include <fmt/format.h>

#include "protocol/notation/notation.hpp"

namespace merel {
namespace {

// Even with flying on both sides this many plies take about a millisecond.
constexpr int unbroken_perft_depth = 3;

// Too few, once it is stopped.
std::uint64_t stoppable_perft(const Position& position, const Rules& rules, int depth, const SearchControl& control) {
    if (depth <= unbroken_perft_depth) return perft(position, rules, depth);
    std::uint64_t total = 0;
    for (const Move move : legal_moves(position, rules)) {
        if (control.checkpoint) control.checkpoint();
        if (!control.stop) total += stoppable_perft(after_turn(position, move, rules), rules, depth - 1, control);
    }
    return total;
}

}  // namespace

bool write_perft(const Game& game, int depth, const SearchControl& control,
                 const std::function<void(const std::string&)>& write) {
    std::uint64_t total = depth == 0 ? 1 : 0;
    for (const Move move : depth == 0 ? MoveList{} : legal_moves(game.position(), game.rules())) {
        const Position next = after_turn(game.position(), move, game.rules());
        const std::uint64_t nodes = stoppable_perft(next, game.rules(), depth - 1, control);
        if (control.stop && depth - 1 > unbroken_perft_depth) return false;
        write(fmt::format("{}: {}\n", to_text(move), nodes));
        total += nodes;
    }
    write(fmt::format("Nodes searched: {}\n", total));
    return true;
}

}  // namespace merel
