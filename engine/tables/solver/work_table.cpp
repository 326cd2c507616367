#include "engine/tables/solver/work_table.hpp"

#include <cassert>

#include "engine/tables/solver/plan.hpp"

namespace merel::tables {

// Huge pages, since the change of sides reads all over a table.
WorkTable::WorkTable(std::size_t capacity)
    : memory_(capacity + lane_count, true), codes_(static_cast<Code*>(memory_.data())) {}

void WorkTable::reset(TableId id) {
    index_.emplace(id);
    assert(index_->size() + lane_count <= memory_.size());
    far_plies.clear();
    stirred = std::vector<std::atomic<bool>>(id.has_slides() ? index_->block_count() : 0);
}

}  // namespace merel::tables
