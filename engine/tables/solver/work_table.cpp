#include "engine/tables/solver/work_table.hpp"

#include <sys/mman.h>

#include <cassert>
#include <new>

#include "engine/tables/solver/plan.hpp"

namespace merel::tables {

WorkTable::WorkTable(std::size_t capacity) : mapped_(capacity + lane_count) {
    void* memory = mmap(nullptr, mapped_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc{};
#ifdef MADV_HUGEPAGE
    madvise(memory, mapped_, MADV_HUGEPAGE);  // the change of sides reads all over a table
#endif
    codes_ = static_cast<Code*>(memory);
}

WorkTable::~WorkTable() { munmap(codes_, mapped_); }

void WorkTable::reset(TableId id) {
    index_.emplace(id);
    assert(index_->size() + lane_count <= mapped_);
    far_plies.clear();
    stirred = std::vector<std::atomic<bool>>(id.is_placing() ? 0 : index_->block_count());
}

}  // namespace merel::tables
