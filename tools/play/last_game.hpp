#pragma once

#include "protocol/record/tags.hpp"
#include "tools/play/saved_game.hpp"

namespace merel::play {

// The game that was on the board when a person left, in the user's state folder.
class LastGame {
public:
    explicit LastGame(FenFormat fen_format) : fen_format_(fen_format) {}

    // Empty if the user has no home.
    [[nodiscard]] static std::filesystem::path path();
    [[nodiscard]] static bool is_unfinished();
    // keep() may then replace it. Throws std::runtime_error.
    [[nodiscard]] PlaySession resume();

    // An unfinished game that was not resumed gets another name first.
    void keep(const PlaySession& session);
    // Lines that say what keep() has done, where the player needs to know.
    [[nodiscard]] std::string report() const { return set_aside_ + kept_; }

private:
    [[nodiscard]] std::filesystem::path make_room();

    FenFormat fen_format_;
    OwnFile file_;
    std::string set_aside_;
    std::string kept_;
};

}  // namespace merel::play
