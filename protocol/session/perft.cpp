#include "protocol/session/perft.hpp"

#include <fmt/format.h>

#include "protocol/notation/notation.hpp"

namespace merel {
namespace {

// Even with flying on both sides this many plies take about a millisecond.
constexpr int unbroken_perft_depth = 3;

std::optional<std::uint64_t> perft_unless_stopped(const Position& position, const Rules& rules, int depth,
                                                  const std::atomic<bool>& stop,
                                                  const std::function<void()>& checkpoint) {
    if (depth <= unbroken_perft_depth) return perft(position, rules, depth);
    std::uint64_t total = 0;
    for (const Move move : legal_moves(position, rules)) {
        if (checkpoint) checkpoint();
        const auto nodes =
            stop ? std::nullopt : perft_unless_stopped(position.after(move), rules, depth - 1, stop, checkpoint);
        if (!nodes) return std::nullopt;
        total += *nodes;
    }
    return total;
}

}  // namespace

bool write_perft(const Position& position, const Rules& rules, int depth, const std::atomic<bool>& stop,
                 const std::function<void(std::string)>& write, const std::function<void()>& checkpoint) {
    std::uint64_t total = depth == 0 ? 1 : 0;
    if (depth > 0) {
        for (const Move move : legal_moves(position, rules)) {
            const auto nodes = perft_unless_stopped(position.after(move), rules, depth - 1, stop, checkpoint);
            if (!nodes) return false;
            write(fmt::format("{}: {}\n", to_text(move), *nodes));
            total += *nodes;
        }
    }
    write(fmt::format("Nodes searched: {}\n", total));
    return true;
}

}  // namespace merel
