#pragma once

#include <list>

#include "engine/tables/solver/schedule.hpp"
#include "engine/tables/solver/work_table.hpp"

namespace merel::tables {

// Copies of a stage's solved tables, for the cycles whose placements lead to them. The files would not serve, since
// they lack the plies of quick results.
class KeptTables {
public:
    // What it holds at most during this stage.
    [[nodiscard]] static std::uint64_t most_bytes(const Stage& stage);

    // With `as_conversions`, a placement is worth what a mill would be: it takes one ply, whatever follows.
    KeptTables(const Stage& stage, bool as_conversions);

    // Keeps it if a cycle will need it.
    void offer(const WorkTable& table);
    [[nodiscard]] WorkTable& find(TableId id);
    // Once this table is solved: drops the one that its placements lead to.
    void release_for(TableId id);

private:
    std::vector<TableId> needed_;
    bool as_conversions_;
    std::list<WorkTable> tables_;
};

}  // namespace merel::tables
