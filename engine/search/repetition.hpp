#pragma once

#include <array>
#include <cstdint>

#include "engine/eval/score.hpp"
#include "engine/platform/scramble.hpp"
#include "engine/search/node.hpp"

namespace merel {

// The positions that lead to a node: the search's own, and those of the game that would draw.
class RepetitionHistory {
public:
    // Returns how many plies before the root can still be repeated. The game must outlive the search.
    int reset(const Game& game) {
        game_ = &game;
        seen_.fill(0);
        for (const Position& position : game.repeated()) seen_[slot_of(position.key())] = 1;
        return static_cast<int>(game.repeatable().size()) - 1;
    }

    void enter(int ply, Key key) {
        keys_[ply] = key;
        ++seen_[slot_of(key)];
    }
    void leave(Key key) { --seen_[slot_of(key)]; }

    [[nodiscard]] bool may_repeat(Key key) const { return seen_[slot_of(key)] != 0; }

    // Under any rules a second occurrence within the search draws, since the same turns could follow for ever.
    [[nodiscard]] bool repeats(const Node& node, int ply) const {
        const Key key = node.position.key();
        if (node.reversible < 4 || !may_repeat(key)) return false;
        for (int back = 4; back <= node.reversible && back < ply; back += 2) {
            if (keys_[ply - back] == key) return true;
        }
        // By its key: a node whose address is taken must live in memory, which costs the search a tenth of its speed.
        return game_->is_repetition(game_->occurrences(key) + 1);
    }

private:
    static std::size_t slot_of(Key key) { return key * platform::golden_step >> 54; }

    const Game* game_ = nullptr;
    std::array<Key, max_ply + 1> keys_{};
    std::array<std::uint16_t, 1024> seen_{};  // counts by hash: a zero spares the walk back
};

}  // namespace merel
