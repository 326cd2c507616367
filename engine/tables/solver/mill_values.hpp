#pragma once

#include <optional>

#include "engine/tables/solver/barred_mills.hpp"
#include "engine/tables/solver/mill_rows.hpp"
#include "engine/tables/solver/solver.hpp"
#include "engine/tables/solver/sweep.hpp"

namespace merel::tables {

// What the mills of a first sweep are worth, from the smaller tables in the folder.
class MillValues {
public:
    // The work tables that it needs beside the one that it is lent.
    [[nodiscard]] static int own_tables(const Rules& rules) {
        return (rules.double_mill_takes_two ? 1 : 0) + (bars_return(rules.variant) ? 1 : 0);
    }
    // Of the smaller tables, which it keeps unpacked to look past bans. `capacity` is the size of a work table.
    [[nodiscard]] static std::uint32_t cached_pages(const Rules& rules, std::uint32_t capacity);

    // The first three must outlive it.
    MillValues(const SolveOptions& options, const PlanBook& book, Sweeper& sweeper, std::uint32_t capacity);

    // Gives the sweep its mills. They lie in `mills` and in this object, until the next call. With bans, the
    // target's codes are lost.
    void supply(Sweep& sweep, WorkTable& mills);

private:
    [[nodiscard]] TableFile open(TableId id, Metric metric) const;
    void fill(WorkTable& mills, const MillRows& smaller) const;
    void fill_doubles(const TableFile& smaller, WorkTable& scratch);
    void fill_with_bans(const TableFile& smaller, WorkTable& mills, WorkTable& scratch);

    const SolveOptions& options_;
    const PlanBook& book_;
    Sweeper& sweeper_;
    std::uint32_t cached_pages_;
    std::optional<WorkTable> doubles_;
    std::optional<WorkTable> bounds_;
    std::optional<Store> store_;
    std::optional<BarredMills> barred_;
};

}  // namespace merel::tables
