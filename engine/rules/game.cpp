#include "engine/rules/game.hpp"

#include <cassert>

namespace merel {

std::optional<Outcome> Game::outcome() const {
    const Position& now = position();
    // Losses come first: a win made on the last ply before the limit stands.
    if (now.total(now.side()) < fewest_stones) return Outcome{Ending::two_stones, other(now.side())};
    if (is_blocked(now, gait_of(now, rules_))) return Outcome{Ending::blocked, other(now.side())};
    if (occurrences(now) >= 3) return Outcome{Ending::repetition, std::nullopt};
    if (rules_.clock_expired(clock())) return Outcome{Ending::no_mill, std::nullopt};
    return std::nullopt;
}

MoveList Game::legal_moves() const {
    if (outcome()) return {};
    return merel::legal_moves(position(), rules_);
}

int Game::occurrences(const Position& position) const {
    int found = 0;
    for (std::size_t ply = history_.size(); ply-- > 0;) {
        if (history_[ply].position == position) ++found;
        // Nothing from before a placement or a capture can return.
        if (ply > 0 && (moves_[ply - 1].is_placement() || moves_[ply - 1].is_capture())) break;
    }
    return found;
}

void Game::play(Move move) {
    assert(merel::legal_moves(position(), rules_).contains(move));
    history_.push_back(after_turn(current(), move, rules_));
    moves_.push_back(move);
}

bool Game::undo() {
    if (moves_.empty()) return false;
    history_.pop_back();
    moves_.pop_back();
    return true;
}

}  // namespace merel
