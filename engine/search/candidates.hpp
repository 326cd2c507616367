#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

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

    void add(Candidate turn) { put(size_++, turn); }

    // Adds those with an estimate above `floor`, and returns the best estimate of the others.
    Score add_above(Score floor, std::span<const Candidate> turns) {
        int size = size_;
        Score best = -infinite_score;
        // By arithmetic, since a branch would often be mispredicted.
        for (const Candidate turn : turns) {
            put(size, turn);
            const int kept = (floor - turn.estimate) >> 31;  // -1 or 0
            best = std::max(best, turn.estimate + (kept & -2 * infinite_score));
            size -= kept;
        }
        size_ = size;
        return best;
    }

    [[nodiscard]] std::span<const Move> moves() const { return {moves_.data(), static_cast<std::size_t>(size_)}; }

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

    // The place in the list rides in the low bits, so that picking is a plain maximum.
    void put(int place, Candidate turn) {
        ranks_[place] = turn.estimate * places + place;
        moves_[place] = turn.move;
    }

    int size_ = 0;
    std::array<int, max_moves> ranks_;
    union {
        std::array<Move, max_moves> moves_;
    };
};

}  // namespace merel
