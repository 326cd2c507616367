#include "engine/search/transposition.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <limits>
#include <memory>
#include <new>

namespace merel {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20;
constexpr std::size_t huge_page = 2 * megabyte;
// In a virtual machine the first touch of a huge page can take milliseconds, which a small table does not earn back.
constexpr std::size_t least_mb_for_huge_pages = 64;

// The system grants mappings that it cannot fill, and kills the process later: so ask for less than there is.
std::size_t largest_hash_mb() {
    constexpr std::size_t indexable = std::size_t{1} << 18;  // 2^32 buckets
    const auto installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    return std::min(installed / megabyte * 7 / 8, indexable);
}

}  // namespace

TranspositionTable::TranspositionTable(std::size_t megabytes) {
    if (megabytes == 0 || megabytes > largest_hash_mb()) throw std::bad_alloc{};
    const std::size_t bytes = megabytes * megabyte;
    mapped_bytes_ = bytes + huge_page;
    mapping_ = mmap(nullptr, mapped_bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping_ == MAP_FAILED) throw std::bad_alloc{};

    void* start = mapping_;
    std::size_t room = mapped_bytes_;
    buckets_ = static_cast<Bucket*>(std::align(huge_page, bytes, start, room));
    bucket_count_ = bytes / sizeof(Bucket);
#ifdef MADV_HUGEPAGE
    if (megabytes >= least_mb_for_huge_pages) madvise(buckets_, bytes, MADV_HUGEPAGE);
#endif
}

TranspositionTable::~TranspositionTable() { munmap(mapping_, mapped_bytes_); }

void TranspositionTable::clear() {
    begin_search();
    first_live_generation_ = generation_;
}

void TranspositionTable::begin_search() {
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
    return used;
}

}  // namespace merel
