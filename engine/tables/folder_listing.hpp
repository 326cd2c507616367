#pragma once

#include <vector>

#include "engine/tables/format.hpp"
#include "engine/tables/problem.hpp"

namespace merel::tables {

// What a folder holds, judged by names alone. A missing folder is empty.
struct FolderListing {
    explicit FolderListing(const std::filesystem::path& folder);

    std::vector<TableName> tables;  // in the order of their file names
    std::vector<TableProblem> problems;
};

}  // namespace merel::tables
