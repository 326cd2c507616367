#include "engine/tables/solver/plan.hpp"

#include <algorithm>
#include <span>
#include <utility>

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace merel::tables {

Plan::Plan(std::vector<Link> links, Kernel kernel) : empty_(links.empty()) {
    if (kernel != Kernel::scalar) {
        compile(std::move(links), kernel == Kernel::avx512);
    } else {
        links_ = std::move(links);
    }
}

void Plan::compile(std::vector<Link> links, bool is_wide) {
    constexpr std::uint8_t unpicked = 0x80;  // the shuffle gives zero, which loses every max
    const unsigned width = is_wide ? 64 : 32;
    const unsigned reach = is_wide ? 64 : 16;  // of a window, and the targets that share one
    std::ranges::sort(links, {}, &Link::source);
    std::vector<std::vector<Link>> groups;
    for (const Link link : links) {
        groups.resize(std::max<std::size_t>(groups.size(), (link.target / width + 1) * width / reach));
        groups[link.target / reach].push_back(link);
    }
    // Round after round over the targets, so that a shuffle seldom waits for the store before it.
    for (std::size_t left = links.size(); left > 0;) {
        for (unsigned target = 0; target < groups.size() * reach; target += width) {
            const std::array sides{&groups[target / reach], &groups[(target + width - 1) / reach]};
            if (sides[0]->empty() && sides[1]->empty()) continue;
            Shuffle& shuffle = shuffles_.emplace_back(Shuffle{.target = static_cast<std::uint16_t>(target)});
            picks_.resize(picks_.size() + width, unpicked);
            const std::span lanes = std::span{picks_}.last(width);
            const auto is_open = [&](Link link) { return lanes[link.target % width] == unpicked; };
            for (const unsigned side : {0, 1}) {
                const auto first = std::ranges::find_if(*sides[side], is_open);
                if (first == sides[side]->end()) continue;
                const unsigned window = shuffle.windows[side] = is_wide ? first->source / reach * reach : first->source;
                left -= std::erase_if(*sides[side], [&](Link link) {
                    if (!is_open(link) || link.source >= window + reach) return false;
                    lanes[link.target % width] =
                        static_cast<std::uint8_t>(link.source - window + (is_wide ? side * reach : 0));
                    return true;
                });
            }
        }
    }
}

void PlanQueue::run() {
    kernel_ == Kernel::scalar ? run_scalar() : kernel_ == Kernel::avx512 ? run_wide_shuffles() : run_shuffles();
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

std::vector<Kernel> usable_kernels() {
    std::vector kernels{Kernel::scalar};
    if (__builtin_cpu_supports("avx2")) kernels.push_back(Kernel::avx2);
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi")) kernels.push_back(Kernel::avx512);
    return kernels;
}

[[gnu::target("avx512bw,avx512vbmi")]] void PlanQueue::run_wide_shuffles() const {
    for (const Step step : std::span{queue_}.first(size_)) {
        const auto* picks = reinterpret_cast<const __m512i*>(step.plan->picks_.data());
        for (const Plan::Shuffle& shuffle : step.plan->shuffles_) {
            const __m512i lanes = *picks++;
            const __m512i picked = _mm512_maskz_permutex2var_epi8(
                ~_mm512_movepi8_mask(lanes), _mm512_loadu_si512(step.source + shuffle.windows[0]), lanes,
                _mm512_loadu_si512(step.source + shuffle.windows[1]));
            std::uint8_t* const target = step.target + shuffle.target;
            _mm512_storeu_si512(target, _mm512_max_epu8(picked, _mm512_loadu_si512(target)));
        }
    }
}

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

std::vector<Kernel> usable_kernels() { return {Kernel::scalar, Kernel::neon}; }

void PlanQueue::run_shuffles() const {
    constexpr unsigned half = 16;
    for (const Step step : std::span{queue_}.first(size_)) {
        const std::uint8_t* picks = step.plan->picks_.data();
        for (const Plan::Shuffle& shuffle : step.plan->shuffles_) {
            const std::uint8_t* const lanes = std::exchange(picks, picks + 2 * half);
            const uint8x16_t low = vqtbl1q_u8(vld1q_u8(step.source + shuffle.windows[0]), vld1q_u8(lanes));
            const uint8x16_t high = vqtbl1q_u8(vld1q_u8(step.source + shuffle.windows[1]), vld1q_u8(lanes + half));
            std::uint8_t* const target = step.target + shuffle.target;
            vst1q_u8(target, vmaxq_u8(low, vld1q_u8(target)));
            vst1q_u8(target + half, vmaxq_u8(high, vld1q_u8(target + half)));
        }
    }
}

#else

std::vector<Kernel> usable_kernels() { return {Kernel::scalar}; }
void PlanQueue::run_shuffles() const { __builtin_trap(); }

#endif

#if !defined(__x86_64__)
void PlanQueue::run_wide_shuffles() const { __builtin_trap(); }
#endif

}  // namespace merel::tables
