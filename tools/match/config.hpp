#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/match/adjudicator.hpp"
#include "tools/match/openings.hpp"
#include "tools/match/player.hpp"
#include "tools/match/schedule.hpp"
#include "tools/match/scoreboard.hpp"

namespace merel::match {

struct OutputPath {
    std::string file;  // empty for none
    bool append = true;
    bool is_wanted = false;
    bool is_dated = false;  // no name was given, so it has one from the time of day
};

struct PgnStyle {
    std::string event = "Merel match";
    std::string site = "?";
    bool minimal = false;
    std::set<std::string> extras;            // the keys of -pgnout that add to each turn's comment
    std::vector<std::string> line_patterns;  // so do the engine's lines that match these
};

// All that the command line says.
struct Config {
    std::vector<Player> players;
    Rules rules;
    Format format;
    OpeningSource openings;
    std::uint64_t seed = 1;  // fixed, so that shards and resumed matches agree without being told
    Adjudication adjudication;

    int concurrency = 1;
    std::vector<int> cpus;  // to bind games to; empty for no binding
    Milliseconds wait{0};
    client::Patience patience;
    Shard shard;
    bool resume = false;
    // For a command that -config loaded, the run that it began: empty if Merel 1.0 saved it.
    std::optional<std::string> saved_run;

    Scoreboard scoreboard;
    int rating_interval = 10;
    int score_interval = 1;
    int outcome_interval = 0;
    OutputPath pgn;
    PgnStyle pgn_style;
    OutputPath epd;
    OutputPath log;
    bool logs_engines = false;
    bool compresses_log = false;
    bool shows_dialogue = false;
    bool shows_latency = false;
    bool has_one_line_warnings = false;

    // Either of these is done in place of a match.
    std::vector<std::string> report_files;
    std::string report_first;  // the engine that the results are for; may be empty
    std::string openings_output;
    bool openings_as_pgn = false;

    std::vector<std::string> warnings;
};

[[nodiscard]] std::span<const FlagSpec> match_flags();

// Throws UsageError.
[[nodiscard]] Config read_config(const std::vector<Flag>& flags);

}  // namespace merel::match
