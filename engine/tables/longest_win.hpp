#pragma once

#include "engine/tables/census.hpp"

namespace merel::tables {

// The longest win of a table in `folder`, of which `census` was taken. Where all wins are quick their plies are not
// stored, and the tables that follow tell them: then there is none if one of those is missing or damaged.
// The example is the same for any number of threads. Throws TableError.
[[nodiscard]] std::optional<LongestWin> find_longest_win(const std::filesystem::path& folder, const TableName& name,
                                                         const Census& census, int threads);

}  // namespace merel::tables
