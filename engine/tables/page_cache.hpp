#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "engine/tables/table_file.hpp"

namespace merel::tables {

// What a table says of a position with the clock at zero: the plies lie between `fewest` and `most`.
struct Entry {
    Verdict verdict = Verdict::draw;
    int fewest = 0;
    int most = 0;
    bool is_stand_in = false;  // from a table for a shorter limit
};

// Unpacked pages, shared by all threads. It takes memory only as pages are read.
class PageCache {
public:
    static constexpr std::uint32_t usual_pages = 4096;

    // It holds at most so many, a power of two.
    explicit PageCache(std::uint32_t pages = usual_pages) : slots_(pages) {}

    // Pages of a file lie in a run of slots from `first_slot`. Throws TableError.
    [[nodiscard]] Entry read(const TableFile& file, std::uint32_t first_slot, std::uint32_t offset);

private:
    struct Page {
        PageList list;  // unpacked only when asked for
        PageSymbols symbols{};
        std::unique_ptr<PageDistances> distances;  // in place of both, for a distance table
    };
    // It names its page, so that a look-up touches only one place in that.
    struct Slot {
        std::mutex mutex;
        const TableFile* file = nullptr;
        std::uint32_t number = 0;
        std::unique_ptr<Page> page;
    };

    void load(Slot& slot, const TableFile& file, std::uint32_t number);
    template <typename Use>
    void with_unpacker(const Use& use);

    std::vector<Slot> slots_;
    std::mutex idle_mutex_;
    std::vector<Unpacker> idle_;
};

}  // namespace merel::tables
