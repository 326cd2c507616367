#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine/search/node.hpp"

namespace merel {

// How often each turn has refuted its position, in three views that are summed.
class History {
public:
    [[nodiscard]] int of(const Position& position, Move previous, Move move) const {
        const auto cells = cells_of(*this, position, previous, move);
        return *cells[0] + *cells[1] + *cells[2];
    }

    // Large entries move less, so each stays within `ceiling` and recent results weigh most.
    void reward(const Position& position, Move previous, Move move, int bonus) {
        for (std::int16_t* cell : cells_of(*this, position, previous, move)) {
            *cell = static_cast<std::int16_t>(*cell + bonus - *cell * std::abs(bonus) / ceiling);
        }
    }

    static constexpr int ceiling = 8192;

private:
    static constexpr int slots = 32;  // a point or none, rounded up for cheap indexing
    using ByPoint = std::array<std::int16_t, slots>;
    using ByPair = std::array<ByPoint, slots>;

    // A mill is known by its victim, where a quiet turn is known by its origin.
    template <typename Self>
    static auto cells_of(Self& self, const Position& position, Move previous, Move move)
        -> std::array<decltype(&self.by_turn_[0][0][0]), 3> {
        const int kind = index_of(position.side()) * 2 + (move.is_capture() ? 1 : 0);
        const int to = index_of(move.to);
        const int subject = move.is_capture() ? index_of(move.captured) : to;
        const int detail = index_of(move.is_capture() ? move.captured : move.from);
        const int when = move.is_placement() ? position.our_hand() : 10 + index_of(previous.from) % 22;
        return {&self.by_turn_[kind][detail][to], &self.by_reply_[kind][index_of(previous.to)][subject],
                &self.by_moment_[kind][when][subject]};
    }

    std::array<ByPair, 4> by_turn_{};
    std::array<ByPair, 4> by_reply_{};
    std::array<ByPair, 4> by_moment_{};
};

// Yields a node's turns, likeliest first: the stored turn, mills, then the rest. Each group is generated only if
// needed.
class MovePicker {
public:
    enum class Scope : std::uint8_t { all, mills };

    // `first` must be legal or none.
    MovePicker(const Node& node, const Rules& rules, const History& history, Move previous, Move first, Scope scope)
        : node_(node), rules_(rules), history_(history), previous_(previous), first_(first), scope_(scope) {}

    // None after the last.
    [[nodiscard]] Move next() {
        while (size_ == 0) {
            switch (stage_++) {
                case 0:
                    if (!first_.is_none()) return first_;
                    break;
                case 1: add_mills(); break;
                case 2:
                    if (scope_ == Scope::all) add_quiets();
                    break;
                default: return {};
            }
        }
        return take_best();
    }

private:
    void add(Move move, int merit) {
        if (move == first_) return;
        // The place in the list rides in the low bits, so that picking is a plain maximum.
        ranks_[size_] = (merit + history_.of(node_.position, previous_, move)) * max_moves + size_;
        moves_[size_++] = move;
    }

    void add_mills() {
        const Position& position = node_.position;
        if (closing_points(position.ours(), position.empty(), node_.our_gait(rules_)) == 0) return;
        const Gait their_gait = node_.their_gait(rules_);
        for_each_mill(position, node_.our_gait(rules_), [&](Move move) {
            const Position child = position.after(move);
            const bool answered = closing_points(child.ours(), child.empty(), their_gait) != 0;
            const bool again = (mill_points(child.theirs()) & bit(move.captured)) != 0;
            add(move, (answered ? 0 : 2 * History::ceiling) + (again ? History::ceiling / 2 : 0));
        });
    }

    void add_quiets() {
        const Bitboard threats = node_.threats(rules_);
        for_each_quiet(node_.position, node_.our_gait(rules_),
                       [&](Move move) { add(move, (threats & bit(move.to)) != 0 ? 2 * History::ceiling : 0); });
    }

    Move take_best() {
        int best = ranks_[0];
        for (int i = 1; i < size_; ++i) best = std::max(best, ranks_[i]);
        const int place = best & (max_moves - 1);
        const Move move = moves_[place];
        --size_;
        moves_[place] = moves_[size_];
        ranks_[place] = (ranks_[size_] & ~(max_moves - 1)) | place;
        return move;
    }

    const Node& node_;
    const Rules& rules_;
    const History& history_;
    Move previous_;
    Move first_;
    Scope scope_;
    int stage_ = 0;
    int size_ = 0;
    std::array<int, max_moves> ranks_;
    union {  // left unwritten, as in MoveList
        std::array<Move, max_moves> moves_;
    };
};

}  // namespace merel
