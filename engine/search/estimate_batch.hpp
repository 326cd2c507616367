#pragma once

#include <array>
#include <span>

#include "engine/eval/evaluator.hpp"
#include "engine/rules/edition.hpp"
#include "engine/search/candidates.hpp"
#include "engine/search/estimate_cache.hpp"

namespace merel {

// Estimates turns of one position that share a context. The network mostly waits for its weights to come from memory,
// so all are asked for before any is used.
template <Edition edition>
class EstimateBatch {
public:
    EstimateBatch(EstimateCache& cache, const Position& position, const Context& context)
        : cache_(cache), position_(position), context_(context) {}

    void add(Move move) {
        const EstimateCache::Place place = cache_.place_of(after(move), context_);
        __builtin_prefetch(place.entry);
        places_[size_] = place;
        turns_[size_++].move = move;
    }

    [[nodiscard]] std::span<const Candidate> finish(const Evaluator evaluator) {
        for (std::size_t first = 0; first < size_; first += chunk) finish_chunk(first, evaluator);
        return {turns_.data(), size_};
    }

private:
    static constexpr std::size_t chunk = 32;  // turns, so that those to do fit a mask

    // The network does not see bans.
    [[nodiscard]] Position after(Move move) const {
        return position_.after(edition.is_general ? move : move.without_second());
    }

    void finish_chunk(std::size_t first, const Evaluator evaluator) {
        // No branch or address depends on what the cache holds, so the look-ups overlap.
        std::uint32_t unknown = 0;
        for (std::size_t i = first; i < std::min(size_, first + chunk); ++i) {
            turns_[i].estimate = -places_[i].score();
            unknown |= (places_[i].is_filled() ? 0U : 1U) << (i - first);
        }

        std::array<Features, chunk> features;
        for (std::uint32_t rest = unknown; rest != 0; rest &= rest - 1) {
            const int i = std::countr_zero(rest);
            write_features(features[i], after(turns_[first + i].move), context_);
            evaluator.prefetch(features[i]);
        }
        for (std::uint32_t rest = unknown; rest != 0; rest &= rest - 1) {
            const int i = std::countr_zero(rest);
            const Score score = evaluator(features[i]);
            places_[first + i].fill(score);
            turns_[first + i].estimate = -score;
        }
    }

    EstimateCache& cache_;
    Position position_;
    Context context_;
    std::size_t size_ = 0;
    std::array<EstimateCache::Place, max_moves> places_;
    // The union leaves the storage unwritten, as in MoveList.
    union {
        std::array<Candidate, max_moves> turns_;
    };
};

}  // namespace merel
