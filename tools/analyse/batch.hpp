#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/parallel.hpp"
#include "protocol/record/tags.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/resumable_output.hpp"
#include "tools/analyse/shard.hpp"

namespace merel::analyse {

// All that a command line asks for.
struct Batch {
    std::vector<Source> sources;
    ReadOptions read_options;
    const Format& format;
    AnalysisSettings settings;
    std::filesystem::path tables;      // empty for none
    std::optional<std::size_t> entry;  // only this one
    std::optional<std::size_t> ply;    // of a game, only the position after so many turns
    FenFormat fen_format = FenFormat::as_read;
    Shard shard;
    bool quiet = false;
};

// Analyses the entries that the output does not hold yet, and commits it. Returns how many were refused.
[[nodiscard]] std::size_t run_batch(Batch batch, ResumableOutput& output);

}  // namespace merel::analyse
