#include "engine/tables/solver/plan.hpp"

#include <algorithm>
#include <span>

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace merel::tables {

Plan::Plan(std::vector<Link> links, Kernel kernel) : empty_(links.empty()) {
    if (kernel != Kernel::scalar) {
        compile(std::move(links));
    } else {
        links_ = std::move(links);
    }
}

void Plan::compile(std::vector<Link> links) {
    constexpr unsigned half = lane_count / 2;
    constexpr std::uint8_t unpicked = 0x80;  // the shuffle gives zero, which loses every max
    std::ranges::sort(links, {}, &Link::source);
    std::vector<std::vector<Link>> halves;
    for (const Link link : links) {
        halves.resize(std::max<std::size_t>(halves.size(), link.target / lane_count * 2 + 2));
        halves[link.target / half].push_back(link);
    }
    // Round after round over the targets, so that a shuffle seldom waits for the store before it.
    for (std::size_t left = links.size(); left > 0;) {
        for (std::size_t first = 0; first < halves.size(); first += 2) {
            if (halves[first].empty() && halves[first + 1].empty()) continue;
            Shuffle& shuffle = shuffles_.emplace_back(Shuffle{.target = static_cast<std::uint16_t>(first * half)});
            Picks& picks = picks_.emplace_back();
            picks.lanes.fill(unpicked);
            for (const int side : {0, 1}) {
                std::vector<Link>& waiting = halves[first + side];
                if (waiting.empty()) continue;
                const unsigned window = shuffle.windows[side] = waiting.front().source;
                left -= std::erase_if(waiting, [&](Link link) {
                    std::uint8_t& lane = picks.lanes[link.target % lane_count];
                    if (lane != unpicked || link.source >= window + half) return false;
                    lane = static_cast<std::uint8_t>(link.source - window);
                    return true;
                });
            }
        }
    }
}

void PlanQueue::run() {
    kernel_ == Kernel::scalar ? run_scalar() : run_shuffles();
    size_ = 0;
}

void PlanQueue::run_scalar() const {
    for (const Step step : std::span{queue_}.first(size_)) {
        for (const Link link : step.plan->links_) {
            step.target[link.target] = std::max(step.target[link.target], step.source[link.source]);
        }
    }
}

#if defined(__x86_64__)

Kernel best_kernel() { return __builtin_cpu_supports("avx2") ? Kernel::avx2 : Kernel::scalar; }

[[gnu::target("avx2")]] void PlanQueue::run_shuffles() const {
    for (const Step step : std::span{queue_}.first(size_)) {
        const auto* picks = reinterpret_cast<const __m256i*>(step.plan->picks_.data());
        for (const Plan::Shuffle& shuffle : step.plan->shuffles_) {
            const __m256i windows =
                _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(step.source + shuffle.windows[1]),
                                    reinterpret_cast<const __m128i*>(step.source + shuffle.windows[0]));
            auto* target = reinterpret_cast<__m256i*>(step.target + shuffle.target);
            _mm256_storeu_si256(target,
                                _mm256_max_epu8(_mm256_shuffle_epi8(windows, *picks++), _mm256_loadu_si256(target)));
        }
    }
}

#elif defined(__aarch64__)

Kernel best_kernel() { return Kernel::neon; }

void PlanQueue::run_shuffles() const {
    constexpr unsigned half = lane_count / 2;
    for (const Step step : std::span{queue_}.first(size_)) {
        const Plan::Picks* picks = step.plan->picks_.data();
        for (const Plan::Shuffle& shuffle : step.plan->shuffles_) {
            const std::uint8_t* const lanes = (picks++)->lanes.data();
            const uint8x16_t low = vqtbl1q_u8(vld1q_u8(step.source + shuffle.windows[0]), vld1q_u8(lanes));
            const uint8x16_t high = vqtbl1q_u8(vld1q_u8(step.source + shuffle.windows[1]), vld1q_u8(lanes + half));
            std::uint8_t* const target = step.target + shuffle.target;
            vst1q_u8(target, vmaxq_u8(low, vld1q_u8(target)));
            vst1q_u8(target + half, vmaxq_u8(high, vld1q_u8(target + half)));
        }
    }
}

#else

Kernel best_kernel() { return Kernel::scalar; }
void PlanQueue::run_shuffles() const { __builtin_trap(); }

#endif

}  // namespace merel::tables
