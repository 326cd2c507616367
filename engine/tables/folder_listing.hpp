#pragma once

#include <vector>

#include "engine/tables/format.hpp"
#include "engine/tables/problem.hpp"

namespace merel::tables {

// What a folder holds, judged by names alone. A missing folder is empty. A file in its place is taken for
// pocket tables, and judged by its header.
struct FolderListing {
    explicit FolderListing(const std::filesystem::path& listed);

    // The system refused, with the first of `problems`.
    [[nodiscard]] bool has_failed() const { return !problems.empty() && problems[0].fault == TableFault::unreadable; }

    // No table tells a result.
    [[nodiscard]] bool empty() const { return tables.empty() && !is_pocket; }

    // Both kinds, those that count to the next mill first.
    [[nodiscard]] std::vector<TableName> all() const;

    // A number that changes when a table does.
    [[nodiscard]] std::uint64_t stamp() const;

    std::filesystem::path folder;
    // In the order of their file names.
    std::vector<TableName> tables;
    std::vector<TableName> distances;
    bool is_pocket = false;  // with a sound header
    std::vector<TableProblem> problems;
};

// A number that changes when the file does.
[[nodiscard]] std::uint64_t stamp_of(const std::filesystem::path& file);

}  // namespace merel::tables
