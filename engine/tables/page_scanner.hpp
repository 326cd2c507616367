#pragma once

#include <algorithm>

#include "engine/tables/page_reader.hpp"

namespace merel::tables {

// For the player to move.
struct ResultCounts {
    std::uint64_t wins = 0;
    std::uint64_t draws = 0;
    std::uint64_t losses = 0;

    [[nodiscard]] std::uint64_t positions() const { return wins + draws + losses; }
    void add(const ResultCounts& more, std::uint64_t times = 1) {
        wins += more.wins * times;
        draws += more.draws * times;
        losses += more.losses * times;
    }
    bool operator==(const ResultCounts&) const = default;
};

// Reads a table in order. For one thread. Throws TableError.
class PageScanner {
public:
    explicit PageScanner(const TableFile& file) : page_(file) {}

    // Counts the entries from `first` up to `last`, and calls on_listed(offset, TableValue) for each listed one.
    // In a distance table, that is each one that is not a draw.
    template <typename OnListed>
    ResultCounts scan(std::uint32_t first, std::uint32_t last, OnListed&& on_listed) {
        if (page_.has_distances()) return scan_distances(first, last, on_listed);
        constexpr std::uint64_t low_bits = 0x5555555555555555;
        ResultCounts counts;
        for (std::uint32_t at = first, size = 0; at < last; at += size) {
            page_.turn_to(at / page_entries);
            const std::uint32_t entry = at % page_entries;
            size = std::min(32 - entry % 32, last - at);
            std::uint64_t word = 0;
            std::memcpy(&word, &page_.symbols()[entry / 32 * 8], sizeof word);
            word = word >> entry % 32 * 2 & ~std::uint64_t{0} >> (64 - 2 * size);
            if (word == 0) continue;
            const std::uint64_t low = word & low_bits;
            const std::uint64_t high = word >> 1 & low_bits;
            counts.wins += std::popcount(low & ~high);
            counts.losses += std::popcount(high & ~low);
            std::uint64_t listed = low & high;
            for (std::uint32_t rank = listed == 0 ? 0 : page_.list().rank(page_.symbols(), entry); listed != 0;
                 listed &= listed - 1) {
                const TableValue value = page_.list()[rank++];
                ++(value.verdict == Verdict::win ? counts.wins : counts.losses);
                on_listed(at + std::countr_zero(listed) / 2, value);
            }
        }
        counts.draws = last - first - counts.wins - counts.losses;
        return counts;
    }

    [[nodiscard]] Symbol symbol(std::uint32_t offset) {
        page_.turn_to(offset / page_entries);
        return symbol_at(page_.symbols(), offset % page_entries);
    }

private:
    template <typename OnListed>
    ResultCounts scan_distances(std::uint32_t first, std::uint32_t last, OnListed& on_listed) {
        ResultCounts counts;
        for (std::uint32_t at = first; at < last; ++at) {
            page_.turn_to(at / page_entries);
            const TableValue value = distance_of(page_.distances()[at % page_entries]);
            counts.wins += value.verdict == Verdict::win ? 1 : 0;
            counts.losses += value.verdict == Verdict::loss ? 1 : 0;
            if (value.verdict != Verdict::draw) on_listed(at, value);
        }
        counts.draws = last - first - counts.wins - counts.losses;
        return counts;
    }

    PageReader page_;
};

}  // namespace merel::tables
