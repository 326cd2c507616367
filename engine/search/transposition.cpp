#include "engine/search/transposition.hpp"

#include <cstring>
#include <limits>
#include <new>

namespace merel {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20;
// In a virtual machine the first touch of a huge page can take milliseconds, which a small table does not earn back.
constexpr std::size_t least_mb_for_huge_pages = 64;

// The system grants memory that it cannot fill, and kills the process later: so ask for less than there is.
std::size_t checked_bytes(std::size_t megabytes) {
    constexpr std::size_t indexable = std::size_t{1} << 18;  // 2^32 buckets
    constexpr std::size_t rest_of_program = 12;
    if (megabytes == 0 || megabytes > indexable) throw std::bad_alloc{};
    const std::uint64_t total = platform::memory_limits().total / megabyte;
    if (megabytes + std::max<std::uint64_t>(total / 8, rest_of_program) > total) throw std::bad_alloc{};
    return megabytes * megabyte;
}

}  // namespace

TranspositionTable::TranspositionTable(std::size_t megabytes)
    : memory_(checked_bytes(megabytes), megabytes >= least_mb_for_huge_pages),
      buckets_(static_cast<Bucket*>(memory_.data())),
      bucket_count_(memory_.size() / sizeof(Bucket)) {}

void TranspositionTable::clear() {
    begin_search();
    first_live_generation_ = generation_;
}

void TranspositionTable::claim_pages() {
    if (memory_.size() >= least_mb_for_huge_pages * megabyte) return;
    constexpr std::size_t buckets_in_a_page = 4096 / sizeof(Bucket);
    for (std::size_t bucket = 0; bucket < bucket_count_; bucket += buckets_in_a_page) {
        buckets_[bucket].slots.back() = {};
    }
}

void TranspositionTable::begin_search(std::optional<std::uint64_t> expected_nodes) {
    constexpr std::size_t fewest_buckets = 1024;
    constexpr std::uint64_t nodes_for_a_bucket = 8;  // few nodes are stored, so this holds a dozen such searches
    const std::uint64_t wanted = expected_nodes ? *expected_nodes / nodes_for_a_bucket : bucket_count_;
    const std::size_t least = generation_ == first_live_generation_ ? fewest_buckets : used_buckets_;
    used_buckets_ = std::clamp<std::uint64_t>(std::bit_ceil(wanted), least, bucket_count_);
    if (generation_ == std::numeric_limits<std::uint16_t>::max()) {
        std::memset(buckets_, 0, bucket_count_ * sizeof(Bucket));
        generation_ = 0;
        first_live_generation_ = 1;
    }
    ++generation_;
}

int TranspositionTable::fullness() const {
    int used = 0;
    for (std::size_t bucket = 0; bucket < 250; ++bucket) {
        for (const Slot& slot : buckets_[bucket].slots) {
            used += std::bit_cast<Packed>(load(slot.data)).generation == generation_ ? 1 : 0;
        }
    }
    return static_cast<int>(used * std::uint64_t{used_buckets_} / bucket_count_);
}

}  // namespace merel
