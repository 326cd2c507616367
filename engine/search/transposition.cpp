#include "engine/search/transposition.hpp"

#include <cstring>
#include <limits>
#include <new>
#include <utility>

namespace merel {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20;

// Such a table has huge pages. In a virtual machine the first touch of one can take milliseconds, which a small table
// does not earn back.
constexpr bool is_large(std::size_t bytes) { return bytes >= 64 * megabyte; }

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
    : memory_(checked_bytes(megabytes), is_large(megabytes * megabyte)),
      buckets_(static_cast<Bucket*>(memory_.data())),
      bucket_count_(memory_.size() / sizeof(Bucket)) {}

void TranspositionTable::clear() {
    next_generation();
    first_live_generation_ = generation_;
}

void TranspositionTable::claim_pages() {
    if (is_large(memory_.size())) return;
    constexpr std::size_t buckets_in_a_page = 4096 / sizeof(Bucket);
    for (std::size_t bucket = 0; bucket < bucket_count_; bucket += buckets_in_a_page) {
        buckets_[bucket].slots.back() = {};
    }
}

void TranspositionTable::begin_search(std::uint64_t expected_nodes) {
    constexpr std::size_t fewest_buckets = 1024;
    constexpr std::uint64_t nodes_for_a_bucket = 8;  // few nodes are stored, so this holds a dozen such searches
    // To spread a part over a large table's untouched pages would hold up an endless search, and its `stop`.
    const std::uint64_t part = is_large(memory_.size()) ? endless : std::bit_ceil(expected_nodes / nodes_for_a_bucket);
    const std::size_t wanted = std::clamp<std::uint64_t>(part, fewest_buckets, bucket_count_);
    if (generation_ == first_live_generation_) used_buckets_ = wanted;  // nothing is stored yet
    if (wanted > used_buckets_) spread_over(wanted);
    next_generation();
}

// No key's bucket comes earlier in a larger part, so from the end each entry moves once.
void TranspositionTable::spread_over(std::size_t buckets) {
    for (std::size_t bucket = std::exchange(used_buckets_, buckets); bucket-- > 0;) {
        for (const Slot& slot : std::exchange(buckets_[bucket], {}).slots) {
            if (!is_live(slot.data)) continue;
            auto& slots = bucket_of(slot.check ^ slot.data).slots;
            std::shift_right(slots.begin(), slots.end(), 1);
            slots.front() = slot;
        }
    }
}

void TranspositionTable::next_generation() {
    if (generation_ == std::numeric_limits<std::uint16_t>::max()) {
        std::memset(buckets_, 0, bucket_count_ * sizeof(Bucket));
        generation_ = first_live_generation_ = 1;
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
