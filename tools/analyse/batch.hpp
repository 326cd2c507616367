#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/analysis/parallel.hpp"
#include "protocol/record/tags.hpp"
#include "tools/analyse/resumable_output.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/inputs.hpp"

namespace merel::analyse {

enum class Format : std::uint8_t { table, jsonl, csv, pgn, svg, html };
inline constexpr std::array<std::string_view, 6> format_names{"table", "jsonl", "csv", "pgn", "svg", "html"};

// All that a command line asks for.
struct Batch {
    ReadOptions read_options;
    Format format = Format::table;
    AnalysisSettings settings;
    std::optional<std::size_t> entry;  // only this one
    std::optional<std::size_t> ply;    // of a game, only the position after so many turns
    FenFormat fen_format = FenFormat::as_read;
    Shard shard;  // a run of entries, so that the outputs join by being put one after another
    std::vector<Source> sources;
};

// Analyses the entries that the output does not hold yet, and commits it. Returns the exit status.
[[nodiscard]] int run_batch(const Flags& flags, Batch batch, ResumableOutput& output);

}  // namespace merel::analyse
