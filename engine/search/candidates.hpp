#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "engine/eval/score.hpp"
#include "engine/rules/movegen.hpp"

namespace merel {

struct Candidate {
    Move move;
    Score estimate = 0;  // for the player who makes the turn
};

// The turns of a node that are worth a search. They come out by estimate, highest first.
class Candidates {
public:
    Candidates() {}  // NOLINT(modernize-use-equals-default): leaves the storage unwritten, as MoveList does

    [[nodiscard]] bool empty() const { return size_ == 0; }

    void add(Candidate turn) { add_if(true, turn); }

    // Without a branch, which would often be mispredicted.
    void add_if(bool wanted, Candidate turn) {
        // The place in the list rides in the low bits, so that picking is a plain maximum.
        ranks_[size_] = turn.estimate * places + size_;
        moves_[size_] = turn.move;
        size_ += wanted ? 1 : 0;
    }

    Candidate take_best() {
        int best = ranks_[0];
        for (int i = 1; i < size_; ++i) best = std::max(best, ranks_[i]);
        const int place = best & (places - 1);
        const Move move = moves_[place];
        --size_;
        moves_[place] = moves_[size_];
        ranks_[place] = (ranks_[size_] & ~(places - 1)) | place;
        return {move, (best - place) / places};
    }

private:
    static constexpr int places = std::bit_ceil(unsigned{max_moves});

    int size_ = 0;
    std::array<int, max_moves> ranks_;
    union {
        std::array<Move, max_moves> moves_;
    };
};

}  // namespace merel
