#include "engine/rules/game.hpp"

#include <cassert>
#include <utility>

#include "engine/platform/scramble.hpp"

namespace merel {

Game::Game(const Rules& rules, const Setup& start) : rules_(rules) { append(start, 0); }

std::optional<Outcome> Game::outcome() const {
    const Position& now = position();
    // Losses come first: a win made on the last ply before the limit stands.
    if (is_too_few(now.total(now.side()))) return Outcome{Ending::two_stones, other(now.side())};
    if (rules_.is_drawn_full(now)) return Outcome{Ending::full_board, std::nullopt};
    if (has_lost(now, rules_)) return Outcome{Ending::blocked, other(now.side())};
    if (links_.back().occurrences >= drawing_occurrences) return Outcome{Ending::repetition, std::nullopt};
    if (rules_.clock_expired(clock())) return Outcome{Ending::no_mill, std::nullopt};
    return std::nullopt;
}

MoveList Game::legal_moves() const {
    if (outcome()) return {};
    return merel::legal_moves(position(), rules_);
}

// No position from before a placement or a capture can return, so the whole game may be searched.
int Game::occurrences(Key key) const {
    int index = buckets_[bucket_of(key)];
    while (index >= 0 && history_[index].position.key() != key) index = links_[index].earlier;
    return index < 0 ? 0 : links_[index].occurrences;
}

std::span<const Setup> Game::repeatable() const { return std::span{history_}.last(links_.back().reversible + 1); }

std::vector<Position> Game::repeated() const {
    std::vector<Position> positions;
    for (int index = links_.back().last_second; index > 0; index = links_[index - 1].last_second) {
        positions.push_back(history_[index].position);
    }
    return positions;
}

void Game::play(Move move) {
    assert(merel::legal_moves(position(), rules_).contains(move));
    if (!passed_draw_ && links_.back().occurrences >= drawing_occurrences) {
        passed_draw_ = Draw{Ending::repetition, moves_.size()};
    } else if (!passed_draw_ && rules_.clock_expired(clock())) {
        passed_draw_ = Draw{Ending::no_mill, moves_.size()};
    }
    append(after_turn(current(), move, rules_), move.is_irreversible() ? 0 : links_.back().reversible + 1);
    moves_.push_back(move);
}

bool Game::undo() {
    if (moves_.empty()) return false;
    buckets_[bucket_of(position().key())] = links_.back().earlier;
    links_.pop_back();
    history_.pop_back();
    moves_.pop_back();
    if (passed_draw_ && passed_draw_->plies == moves_.size()) passed_draw_.reset();
    return true;
}

std::size_t Game::bucket_of(Key key) const { return platform::scramble(key) & (buckets_.size() - 1); }

void Game::link(std::size_t index) {
    links_[index].earlier = std::exchange(buckets_[bucket_of(history_[index].position.key())], static_cast<int>(index));
}

void Game::append(const Setup& setup, int reversible) {
    if (history_.size() == buckets_.size()) {
        buckets_.assign(std::max<std::size_t>(4 * buckets_.size(), 4), -1);
        for (std::size_t index = 0; index < history_.size(); ++index) link(index);
    }
    Link next{.occurrences = occurrences(setup.position) + 1, .reversible = reversible};
    if (reversible > 0)
        next.last_second = next.occurrences == 2 ? static_cast<int>(links_.size()) : links_.back().last_second;
    links_.push_back(next);
    history_.push_back(setup);
    link(history_.size() - 1);
}

std::vector<Move> captures_after(Move step, const Game& game) {
    std::vector<Move> captures;
    for (const Move move : legal_moves(game.position(), game.rules())) {
        if (move.from == step.from && move.to == step.to && move.is_capture()) captures.push_back(move);
    }
    return captures;
}

}  // namespace merel
