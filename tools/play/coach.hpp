#pragma once

#include <optional>

#include "engine/analysis/hint.hpp"
#include "tools/play/phrases.hpp"

namespace merel::play {

// The engine's analysis, as the players want it. Its searches are short, and its calls block.
class Coach {
public:
    explicit Coach(tables::TablebaseCache& tables) : tables_(tables) {}

    // The best way to make, or to finish, the turn. The game must not be over.
    [[nodiscard]] Hint hint(const PlaySession& session);
    // What answers a legal turn, as a sentence; empty if a short line shows nothing.
    [[nodiscard]] std::string refute(const PlaySession& session, Move move);
    // The people's faults, with the reason for each. The game must have a turn.
    [[nodiscard]] Page review(const PlaySession& session);

private:
    [[nodiscard]] Analyser& analyser();

    tables::TablebaseCache& tables_;
    std::optional<Analyser> analyser_;  // made when first needed, for its hash takes memory
};

}  // namespace merel::play
