#include "engine/rules/game.hpp"

#include <cassert>

namespace merel {

std::optional<Outcome> Game::outcome() const {
    const Position& now = position();
    // Losses come first: a win made on the last ply before the limit stands.
    if (is_too_few(now.total(now.side()))) return Outcome{Ending::two_stones, other(now.side())};
    if (rules_.is_drawn_full(now)) return Outcome{Ending::full_board, std::nullopt};
    if (has_lost(now, rules_)) return Outcome{Ending::blocked, other(now.side())};
    if (occurrences(now) >= drawing_occurrences) return Outcome{Ending::repetition, std::nullopt};
    if (rules_.clock_expired(clock())) return Outcome{Ending::no_mill, std::nullopt};
    return std::nullopt;
}

MoveList Game::legal_moves() const {
    if (outcome()) return {};
    return merel::legal_moves(position(), rules_);
}

int Game::occurrences(const Position& position) const {
    return static_cast<int>(std::ranges::count(repeatable(), position, &Setup::position));
}

std::span<const Setup> Game::repeatable() const {
    std::size_t first = moves_.size();
    while (first > 0 && !moves_[first - 1].is_irreversible()) --first;
    return std::span{history_}.subspan(first);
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

std::vector<Move> captures_after(Move step, const Game& game) {
    std::vector<Move> captures;
    for (const Move move : legal_moves(game.position(), game.rules())) {
        if (move.from == step.from && move.to == step.to && move.is_capture()) captures.push_back(move);
    }
    return captures;
}

}  // namespace merel
