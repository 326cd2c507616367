#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/eval/score.hpp"
#include "engine/search/node.hpp"

namespace merel {

// The positions that lead to a node: the game's since its last placement or capture, then the search's own.
class RepetitionHistory {
public:
    // Returns how many plies before the root can still be repeated.
    int reset(const Game& game) {
        const std::span<const Setup> past = game.repeatable();
        root_ = static_cast<int>(past.size()) - 1;
        keys_.assign(root_ + max_ply + 1, 0);
        seen_.fill(0);
        for (int ply = -root_; ply <= 0; ++ply) enter(ply, past[root_ + ply].position.key());
        return root_;
    }

    void enter(int ply, Key key) {
        keys_[root_ + ply] = key;
        ++seen_[slot_of(key)];
    }
    void leave(Key key) { --seen_[slot_of(key)]; }

    // A third occurrence draws. So does a second within the search, since the same turns could bring a third.
    [[nodiscard]] bool repeats(const Node& node, int ply) const {
        const Key key = node.position.key();
        if (node.reversible < 4 || seen_[slot_of(key)] == 0) return false;
        bool once = false;
        for (int back = 4; back <= node.reversible; back += 2) {
            if (keys_[root_ + ply - back] != key) continue;
            if (once || back < ply) return true;
            once = true;
        }
        return false;
    }

private:
    static std::size_t slot_of(Key key) { return key * 0x9E3779B97F4A7C15 >> 54; }

    std::vector<Key> keys_;
    std::array<std::uint16_t, 1024> seen_{};  // counts by hash: a zero spares the walk back
    int root_ = 0;
};

}  // namespace merel
