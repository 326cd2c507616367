#pragma once

#include <array>
#include <span>

#include "engine/eval/evaluator.hpp"
#include "engine/search/candidates.hpp"
#include "engine/search/estimate_cache.hpp"

namespace merel {

// Estimates turns of one position that share a context, so that their waits for memory overlap.
class EstimateBatch {
public:
    EstimateBatch(EstimateCache& cache, const Context& context) : cache_(cache), context_(context) {}

    // With the key of the position after it.
    void add(Move move, Key key) {
        const EstimateCache::Place place = cache_.place_of(key, context_);
        __builtin_prefetch(place.entry);
        places_[size_] = place;
        keys_[size_] = key;
        turns_[size_++].move = move;
    }

    [[nodiscard]] std::span<const Candidate> finish(const Evaluator& evaluator) {
        for (std::size_t first = 0; first < size_; first += most_in_batch) finish_chunk(first, evaluator);
        return {turns_.data(), size_};
    }

private:
    void finish_chunk(std::size_t first, const Evaluator& evaluator) {
        std::array<std::size_t, most_in_batch> unknown;
        std::array<Key, most_in_batch> keys;
        std::size_t count = 0;
        // No branch depends on what the cache holds, so the look-ups overlap.
        for (std::size_t i = first; i < std::min(size_, first + most_in_batch); ++i) {
            turns_[i].estimate = -places_[i].score();
            unknown[count] = i;
            keys[count] = keys_[i];
            count += places_[i].is_filled() ? 0 : 1;
        }
        if (count == 0) return;
        evaluator.for_each_score(context_, {keys.data(), count}, [&](std::size_t at, Score score) {
            places_[unknown[at]].fill(score);
            turns_[unknown[at]].estimate = -score;
        });
    }

    EstimateCache& cache_;
    Context context_;
    std::size_t size_ = 0;
    std::array<EstimateCache::Place, max_moves> places_;
    std::array<Key, max_moves> keys_;
    // The union leaves the storage unwritten, as in MoveList.
    union {
        std::array<Candidate, max_moves> turns_;
    };
};

}  // namespace merel
