#pragma once

#include <filesystem>
#include <optional>

#include "engine/analysis/analyser.hpp"
#include "tools/play/phrases.hpp"

namespace merel::play {

struct Hint {
    Move move;
    std::string text;
};

// Explains turns and games to the players, in the board's colours. Its searches are short, and its calls block.
class Coach {
public:
    explicit Coach(const std::filesystem::path& table_folder) : tables_(table_folder) {}

    // The best way to make, or to finish, the turn. The game must not be over.
    [[nodiscard]] Hint hint(const PlaySession& session);
    // What answers a legal turn, as a sentence; empty if a short line shows nothing.
    [[nodiscard]] std::string refute(const Game& game, Move move);
    // The people's faults, with the reason for each. The game must have a turn.
    [[nodiscard]] Page review(const PlaySession& session);

private:
    [[nodiscard]] Analyser& analyser();

    tables::TablebaseCache tables_;
    std::optional<Analyser> analyser_;  // made when first needed, for its hash takes memory
};

}  // namespace merel::play
