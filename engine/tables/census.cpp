#include "engine/tables/census.hpp"

#include "engine/rules/symmetry.hpp"
#include "engine/tables/parallel.hpp"

namespace merel::tables {
namespace {

// An entry stands for all its images under the symmetries that move one of the two rims. The other symmetries lead to
// entries of the same block, which are then images of each other.
class RowCounter {
public:
    explicit RowCounter(const TableFile& file) : index_(file.index()), scanner_(file) {}

    Census count(std::uint32_t number) {
        const Row row = index_.row(number);
        census_ = {};
        const unsigned keep_row = geometry_.rim_class(row.rim).symmetries;
        if (keep_row == 1) {
            count_stretch(row.offset, row.size, symmetry_count, true);
            return census_;
        }
        index_.for_each_block(row, [&](const Block& block) {
            if (index_.is_spare(row, block.rim)) return;
            unsigned keep_block = 0;
            for_each_bit(keep_row, [&](int symmetry) {
                if (geometry_.turn_rim(block.rim, symmetry) == block.rim) keep_block |= 1U << symmetry;
            });
            count_block(row, block, keep_block);
        });
        return census_;
    }

private:
    void count_block(const Row& row, const Block& block, unsigned keep_block) {
        const int images = symmetry_count / std::popcount(keep_block);
        if (keep_block == 1) return count_stretch(block.offset, block.size, images, true);
        const auto rings = geometry_.rings(block.ring_stones, row.ring_stones);
        for (std::uint32_t slot = 0; slot < block.size; ++slot) {
            bool is_least = true;
            for_each_bit(keep_block, [&](int symmetry) {
                is_least &= geometry_.ring_slot(geometry_.turn_ring(rings[slot].mover, symmetry),
                                                geometry_.turn_ring(rings[slot].opponent, symmetry)) >= slot;
            });
            count_stretch(block.offset + slot, 1, images, is_least);
        }
    }

    void count_stretch(std::uint32_t first, std::uint32_t size, int images, bool are_distinct) {
        const ResultCounts counts = scanner_.scan(first, first + size, [&](std::uint32_t offset, TableValue value) {
            if (value.plies <= census_.longest_listed.plies || value.verdict != Verdict::win) return;
            if (const auto position = index_.position_at(offset)) census_.longest_listed = {value.plies, *position};
        });
        census_.all.add(counts, images);
        if (are_distinct) census_.distinct.add(counts);
    }

    const Geometry& geometry_ = Geometry::get();
    const TableIndex& index_;
    PageScanner scanner_;
    Census census_;
};

}  // namespace

Census take_census(const TableFile& file, int threads) {
    std::vector<Census> rows(file.index().row_count());
    std::vector<std::optional<RowCounter>> counters(threads);
    parallel_for(rows.size(), threads, [&](std::size_t row, int worker) {
        if (!counters[worker]) counters[worker].emplace(file);
        rows[row] = counters[worker]->count(static_cast<std::uint32_t>(row));
    });
    Census census;
    for (const Census& row : rows) {
        census.all.add(row.all);
        census.distinct.add(row.distinct);
        if (row.longest_listed.plies > census.longest_listed.plies) census.longest_listed = row.longest_listed;
    }
    return census;
}

}  // namespace merel::tables
