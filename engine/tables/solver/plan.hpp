#pragma once

#include <array>
#include <boost/align/aligned_allocator.hpp>
#include <cassert>
#include <cstdint>
#include <vector>

namespace merel::tables {

enum class Kernel : std::uint8_t { scalar, avx2, avx512, neon };

// Those that this processor runs, the fastest last.
[[nodiscard]] std::vector<Kernel> usable_kernels();
[[nodiscard]] inline Kernel best_kernel() { return usable_kernels().back(); }

// A plan may read this far past the end of a block, and rewrite a target up to the next multiple of it.
inline constexpr std::uint32_t lane_count = 64;
[[nodiscard]] constexpr std::uint32_t padded(std::uint32_t size) { return (size + lane_count - 1) & ~(lane_count - 1); }

using Lanes = std::vector<std::uint8_t, boost::alignment::aligned_allocator<std::uint8_t, lane_count>>;

struct Link {
    std::uint16_t target = 0;
    std::uint16_t source = 0;
};

// `target[link.target] = max(target[link.target], source[link.source])` for a fixed set of links between two blocks.
// Turns, captures, symmetries and the change of sides are all of this form.
class Plan {
public:
    Plan() = default;
    Plan(std::vector<Link> links, Kernel kernel);

    [[nodiscard]] bool empty() const { return empty_; }

private:
    friend class PlanQueue;

    // 32 targets, and each half picks from a window of 16 sources. With AVX-512, 64 pick from both windows of 64.
    struct Shuffle {
        std::array<std::uint16_t, 2> windows{};
        std::uint16_t target = 0;
    };

    void compile(std::vector<Link> links, bool is_wide);

    bool empty_ = true;
    std::vector<Shuffle> shuffles_;
    Lanes picks_;  // a byte for each target of each shuffle
    std::vector<Link> links_;
};

// Plans waiting to be applied, in order. They must have been made for the same kernel.
class PlanQueue {
public:
    explicit PlanQueue(Kernel kernel) : kernel_(kernel) {}

    [[nodiscard]] std::size_t room() const { return queue_.size() - size_; }
    void add(const Plan& plan, const std::uint8_t* source, std::uint8_t* target) {
        assert(room() > 0);
        queue_[size_++] = {&plan, source, target};
    }
    [[gnu::noinline]] void run();

private:
    struct Step {
        const Plan* plan;
        const std::uint8_t* source;
        std::uint8_t* target;
    };

    void run_scalar() const;
    void run_shuffles() const;
    void run_wide_shuffles() const;

    Kernel kernel_;
    std::size_t size_ = 0;
    std::array<Step, 512> queue_{};
};

}  // namespace merel::tables
