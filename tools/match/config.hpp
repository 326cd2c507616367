#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/cli/console.hpp"
#include "tools/match/openings.hpp"
#include "tools/match/player.hpp"
#include "tools/match/schedule.hpp"
#include "tools/match/scoreboard.hpp"

namespace merel::match {

// Counts are in moves: a turn by each player.
struct Adjudication {
    struct Draw {
        int from_move = 0;
        int moves = 1;  // with 0 the scores do not matter
        int score = 0;
    };
    struct Resign {
        int moves = 1;
        int score = 0;
        bool two_sided = false;  // the winner's scores must agree
    };
    std::optional<Draw> draw;
    std::optional<Resign> resign;
    int max_moves = 0;  // after the opening; 0 for no limit
};

struct OutputPath {
    std::string flag;  // that names it, without the dash
    std::string file;  // empty for none
    bool append = true;
    bool is_dated = false;  // no name was given, so it has one from the time of day
};

struct PgnStyle {
    std::string event = "Merel match";
    std::string site = "?";
    bool minimal = false;
    std::map<std::string_view, bool> extras;  // the keys of -pgnout that add to each turn's comment
    std::vector<std::string> line_patterns;   // so do the engine's lines that match these
};

// All that the command line says.
struct Config {
    Flags flags;  // those of a loaded command first, so that new ones override them
    std::vector<Player> players;
    Rules rules;
    ReadOptions reading{rules};  // for openings and reports
    Format format;
    int repeats = 2;  // as -repeat gave it
    std::filesystem::path tables;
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
    std::string save_as;  // where to save this command; empty for nowhere

    Scoreboard scoreboard;
    int rating_interval = 10;
    int score_interval = 1;
    int outcome_interval = 0;
    OutputPath pgn{"pgnout"};
    PgnStyle pgn_style;
    FenFormat fen_format = FenFormat::as_read;
    OutputPath epd{"epdout"};
    OutputPath log{"log"};
    bool logs_engines = false;
    bool compresses_log = false;
    bool shows_dialogue = false;
    bool shows_latency = false;

    // Either of these is done in place of a match.
    std::vector<std::string> report_files;
    std::string report_first;    // the engine that the results are for; may be empty
    bool report_merges = false;  // different engines of one name
    std::string openings_output;
    bool openings_as_pgn = false;

    std::vector<std::string> warnings;

    [[nodiscard]] Schedule schedule() const { return {format, static_cast<int>(players.size())}; }
};

// What the parser needs of `merel match`.
[[nodiscard]] Subcommand match_flags();

// Throws UsageError. It passes over -config.
[[nodiscard]] Config read_config(const Flags& flags);

// The same, together with the saved command that -config names. It also refuses to write a file that the command needs,
// and throws std::runtime_error for a bad -config file.
[[nodiscard]] Config load_config(const Flags& given);

// Returns how to resume the match. `run` is the MatchId of its games.
[[nodiscard]] std::string save_command(const Config& config, const std::string& run, Console& console);

}  // namespace merel::match
