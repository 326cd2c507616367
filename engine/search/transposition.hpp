#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "engine/eval/score.hpp"
#include "engine/platform/memory.hpp"
#include "engine/rules/position.hpp"

namespace merel {

enum class Bound : std::uint8_t { none, upper, lower, exact };  // exact is upper | lower

// What earlier searches found, shared by all threads without locks. Keys are exact, so there are no false hits,
// unless a house rule or a ban has to be hashed into them.
class TranspositionTable {
public:
    static constexpr int max_plies_left = 63;
    static constexpr std::uint64_t endless = ~std::uint64_t{0};  // nodes

    struct Entry {
        Move move;
        Score score = 0;
        int depth = 0;
        Bound bound = Bound::none;        // none: nothing is stored
        int plies_left = max_plies_left;  // before the no-mill draw, when it was searched
    };

    // Throws std::bad_alloc if the machine cannot give that much. Pages are only claimed as they are used.
    explicit TranspositionTable(std::size_t megabytes);

    // Neither may run beside a search. Both take constant time, but when the part grows, and for one call in 65,535.
    void clear();
    // A short search keeps to a part of a small table, which stays in the processor's caches. Until the next clear()
    // the part only grows, and keeps its entries.
    void begin_search(std::uint64_t expected_nodes = endless);

    // For several threads: a page that is first read and then written stops them all, which slows short searches.
    // It leaves a large table alone, since that has huge pages. It forgets a few entries, and may not run beside a
    // search.
    void claim_pages();

    void prefetch(Key key) const { __builtin_prefetch(&bucket_of(key)); }

    [[nodiscard]] Entry find(Key key) const {
        for (const Slot& slot : bucket_of(key).slots) {
            const std::uint64_t data = load(slot.data);
            if ((load(slot.check) ^ data) == key && is_live(data)) return unpack(data);
        }
        return {};
    }

    void store(Key key, Entry entry) {
        Slot* victim = nullptr;
        int least_worth = infinite_score;
        for (Slot& slot : bucket_of(key).slots) {
            const std::uint64_t data = load(slot.data);
            const auto old = std::bit_cast<Packed>(data);
            const int age = generation_ - old.generation;
            if ((load(slot.check) ^ data) == key && is_live(data)) {
                if (age == 0 && entry.bound != Bound::exact && entry.depth + 4 <= old.depth) return;
                if (entry.move.is_none()) entry.move = unpack(data).move;
                victim = &slot;
                break;
            }
            const int worth = is_live(data) ? old.depth - 4 * std::min(age, 64) : -infinite_score;
            victim = worth < least_worth ? &slot : victim;
            least_worth = std::min(worth, least_worth);
        }
        const std::uint64_t data = pack(entry);
        __atomic_store_n(&victim->data, data, __ATOMIC_RELAXED);
        __atomic_store_n(&victim->check, key ^ data, __ATOMIC_RELAXED);
    }

    // The share of slots written by this search, in thousandths.
    [[nodiscard]] int fullness() const;

private:
    struct Packed {
        std::uint16_t move;
        std::int16_t score;
        std::uint16_t generation;
        std::uint8_t depth;
        std::uint8_t bound_and_plies_left;
    };
    // `check` is key ^ data, so a slot torn by two writers matches no key.
    struct Slot {
        std::uint64_t check;
        std::uint64_t data;
    };
    struct alignas(64) Bucket {
        std::array<Slot, 4> slots;
    };

    void spread_over(std::size_t buckets);
    void next_generation();

    // Not std::atomic_ref, which libc++ lacks before version 19.
    static std::uint64_t load(const std::uint64_t& word) { return __atomic_load_n(&word, __ATOMIC_RELAXED); }

    [[nodiscard]] bool is_live(std::uint64_t data) const {
        return std::bit_cast<Packed>(data).generation >= first_live_generation_;
    }

    [[nodiscard]] std::uint64_t pack(const Entry& entry) const {
        const Move move = entry.move;
        return std::bit_cast<std::uint64_t>(Packed{
            static_cast<std::uint16_t>(index_of(move.from) | index_of(move.to) << 5 | index_of(move.captured) << 10),
            static_cast<std::int16_t>(entry.score), generation_, static_cast<std::uint8_t>(entry.depth),
            static_cast<std::uint8_t>(static_cast<int>(entry.bound) | entry.plies_left << 2)});
    }

    static Entry unpack(std::uint64_t data) {
        const auto packed = std::bit_cast<Packed>(data);
        return {{point_at(packed.move & 31), point_at(packed.move >> 5 & 31), point_at(packed.move >> 10)},
                packed.score,
                packed.depth,
                static_cast<Bound>(packed.bound_and_plies_left & 3),
                packed.bound_and_plies_left >> 2};
    }

    // The key is exact but not random: its low bits are one side's stones alone. The product's top bits depend on all.
    [[nodiscard]] Bucket& bucket_of(Key key) const {
        return buckets_[((key ^ key >> 29) * 0x9E3779B97F4A7C15 >> 32) * used_buckets_ >> 32];
    }

    platform::LargeBuffer memory_;
    Bucket* buckets_;
    std::size_t bucket_count_;
    std::size_t used_buckets_ = bucket_count_;
    std::uint16_t generation_ = 1;
    std::uint16_t first_live_generation_ = 1;  // older slots count as empty
};

}  // namespace merel
