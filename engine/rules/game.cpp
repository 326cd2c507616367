#include "engine/rules/game.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "engine/platform/scramble.hpp"
#include "engine/rules/legality.hpp"

namespace merel {

Game::Game(const Rules& rules, const Setup& start) : rules_(rules) { append(start, 0); }

std::optional<Outcome> Game::outcome() const {
    const Position& now = position();
    // Losses come first: a win made on the last ply before the limit stands.
    if (is_too_few(now.total(now.side()))) return Outcome{Ending::two_stones, other(now.side())};
    if (rules_.is_drawn_full(now)) return Outcome{Ending::full_board, std::nullopt};
    if (has_lost(now, rules_)) return Outcome{Ending::blocked, other(now.side())};
    const std::optional<Ending> draw = draw_by_count();
    return draw ? std::optional{Outcome{*draw, std::nullopt}} : std::nullopt;
}

std::optional<Ending> Game::draw_by_count() const {
    if (is_repetition(links_.back().occurrences)) return Ending::repetition;
    if (rules_.clock_expired(position(), clock())) return Ending::no_mill;
    return plies_to_max() <= 0 ? std::optional{Ending::max_plies} : std::nullopt;
}

Rules Game::rules_from_here() const {
    Rules rules = rules_;
    if (rules.max_plies > 0) rules.max_plies = std::max(plies_to_max(), 1);
    return rules;
}

Game Game::from_here() const {
    Game rest{rules_, current()};
    rest.earlier_plies_ = earlier_plies_ + static_cast<int>(moves_.size());
    return rest;
}

Game Game::afresh() const {
    Game rest = from_here();
    if (rules_.clock_expired(position(), clock())) rest.history_.front().clock = 0;
    if (plies_to_max() <= 0) rest.earlier_plies_ = 0;
    return rest;
}

MoveList Game::legal_moves() const {
    if (outcome()) return {};
    return merel::legal_moves(position(), rules_);
}

// No position from before a placement or a capture can return, so the whole game may be searched.
template <typename Matches>
int Game::occurrences_of(Key key, const Matches& matches) const {
    int index = buckets_[bucket_of(key)];
    while (index >= 0 && !matches(history_[index].position)) index = links_[index].earlier;
    return index < 0 ? 0 : links_[index].occurrences;
}

int Game::occurrences(const Position& position) const {
    return occurrences_of(position.key(), [&](const Position& earlier) { return earlier == position; });
}

int Game::occurrences(Key key) const {
    return occurrences_of(key, [&](const Position& earlier) { return earlier.key() == key && !earlier.has_bans(); });
}

std::span<const Setup> Game::repeatable() const { return std::span{history_}.last(links_.back().reversible + 1); }

std::vector<Position> Game::repeated() const {
    std::vector<Position> positions;
    for (int index = links_.back().last_repeated; index >= 0;) {
        positions.push_back(history_[index].position);
        index = links_[index].reversible > 0 ? links_[index - 1].last_repeated : -1;
    }
    return positions;
}

void Game::play(Move move) {
    assert(merel::legal_moves(position(), rules_).contains(move));
    if (const auto draw = passed_draw_ ? std::nullopt : draw_by_count()) passed_draw_ = Draw{*draw, moves_.size()};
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
    if (reversible > 0) next.last_repeated = links_.back().last_repeated;
    // A ban comes with a capture, and so never again.
    if (next.occurrences + 1 == rules_.repetitions && !setup.position.has_bans())
        next.last_repeated = static_cast<int>(links_.size());
    links_.push_back(next);
    history_.push_back(setup);
    link(history_.size() - 1);
}

std::vector<Move> captures_after(Move part, const Game& game) {
    std::vector<Move> captures;
    for (const Move move : legal_moves(game.position(), game.rules())) {
        if (move.step() != part.step() || !move.is_capture()) continue;
        const Bitboard rest = move.victims() & ~part.victims();
        if (!part.is_capture()) {
            captures.push_back(move);
        } else if (move.takes_two() && count(rest) == 1 && !part.takes_two()) {
            const Move whole = part.taking(*Points{rest});
            if (!find_fault(game.position(), game.rules(), whole)) captures.push_back(whole);
        }
    }
    return captures;
}

}  // namespace merel
