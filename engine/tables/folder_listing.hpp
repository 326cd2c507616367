#pragma once

#include <vector>

#include "engine/tables/format.hpp"
#include "engine/tables/problem.hpp"

namespace merel::tables {

// What a folder holds, judged by names alone. A missing folder is empty.
struct FolderListing {
    explicit FolderListing(const std::filesystem::path& folder);

    // Both kinds, those that count to the next mill first.
    [[nodiscard]] std::vector<TableName> all() const;

    // In the order of their file names.
    std::vector<TableName> tables;
    std::vector<TableName> distances;
    std::vector<TableProblem> problems;
};

}  // namespace merel::tables
