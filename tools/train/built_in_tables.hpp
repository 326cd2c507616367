#pragma once

#include <filesystem>

namespace merel::train {

// Solves the built-in endings.
void write_endings(const std::filesystem::path& out);

// Writes the built-in openings, from the whole tables with flying on and off. Every entry gets its exact plies, since
// a probe has no later tables to search for them.
void write_openings(const std::filesystem::path& tables, const std::filesystem::path& out);

}  // namespace merel::train
