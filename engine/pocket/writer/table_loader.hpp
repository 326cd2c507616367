#pragma once

#include <filesystem>

#include "engine/tables/solver/sweep.hpp"
#include "engine/tables/table_file.hpp"

namespace merel::pocket {

// Unpacks whole tables of a folder, with more plies than their files tell.
class TableLoader {
public:
    static constexpr int work_tables = 3;

    // For tables of at most so many entries. Throws std::bad_alloc.
    TableLoader(std::filesystem::path folder, const Rules& rules, std::uint32_t entries, int threads);

    // Valid until the next call. A result of up to six plies may be given as one of six or fewer. Throws TableError.
    [[nodiscard]] const tables::WorkTable& load(tables::TableId id);

private:
    [[nodiscard]] tables::TableFile open(tables::TableId id) const;
    void unpack(tables::WorkTable& table, bool keeps_quick_wins) const;

    std::filesystem::path folder_;
    Rules rules_;
    int threads_;
    std::unique_ptr<const tables::PlanBook> book_;
    tables::Sweeper sweeper_;
    tables::WorkTable table_;
    tables::WorkTable reverse_;
    tables::WorkTable mills_;
};

}  // namespace merel::pocket
