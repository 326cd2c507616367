#pragma once

#include <algorithm>
#include <vector>

#include "engine/tables/solver/ring_plans.hpp"
#include "engine/tables/solver/work_table.hpp"

namespace merel::tables {

// The blocks of another table that one row's turns lead to, copied with the sides changed when first asked for.
class Successors {
public:
    explicit Successors(Code if_no_table) { constant_.fill(if_no_table); }

    void start(const WorkTable* table, const Row& row, std::size_t room) {
        for (const Rim rim : fetched_) offsets_[rim] = 0;
        fetched_.clear();
        table_ = table;
        row_ = row;
        std::fill_n(copies_.begin(), std::min<std::size_t>(used_, copies_.size()), Code{0});
        used_ = lane_count;
        if (table != nullptr && copies_.size() < room) copies_.resize(room);
    }

    // The copy is made by a step, so that memory has time to deliver the source.
    const Code* block(Rim rim, int ring_stones, const PlanBook& book, PlanQueue& queue) {
        if (table_ == nullptr) return constant_.data();
        if (offsets_[rim] == 0) fetch(rim, ring_stones, book, queue);
        return copies_.data() + offsets_[rim];
    }

private:
    [[gnu::noinline, gnu::flatten]] void fetch(Rim rim, int ring_stones, const PlanBook& book, PlanQueue& queue) {
        const auto size = static_cast<std::uint32_t>(geometry_.rings(ring_stones, row_.ring_stones).size());
        const TableIndex::Place place = table_->index().locate(row_.rim, rim);
        const Code* source = table_->codes() + place.offset;
        for (std::uint32_t byte = 0; byte < size + 63; byte += 64) __builtin_prefetch(source + std::min(byte, size));
        Code* copy = copies_.data() + used_;
        queue.add(book[ring_stones][row_.ring_stones].change_sides[place.symmetry % ring_symmetries], source, copy);
        offsets_[rim] = used_;
        fetched_.push_back(rim);
        used_ += padded(size);
    }

    const Geometry& geometry_ = Geometry::get();
    const WorkTable* table_ = nullptr;
    Row row_;
    Lanes copies_;
    std::uint32_t used_ = 0;
    std::vector<Rim> fetched_;
    std::array<std::uint32_t, whole_rim + 1> offsets_{};  // in copies_, by the mover's rim; 0 if not there
    std::array<Code, largest_block + lane_count> constant_{};
};

}  // namespace merel::tables
