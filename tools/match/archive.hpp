#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/record/record.hpp"
#include "tools/cli/console.hpp"
#include "tools/match/files.hpp"
#include "tools/match/identity.hpp"

namespace merel::match {

// All that a match needs of a game that it played before it was resumed.
struct RestoredGame {
    Fixture fixture;
    GameResult result;
    std::vector<Move> moves;
    Setup last;
};

using RestoredGames = std::map<std::int64_t, RestoredGame>;  // by number

// A match's PGN file, and its file of last positions; it may lack either. The PGN holds all that the match has done, so
// no other file can disagree with it after a crash.
class Archive {
public:
    // Locks the PGN, and begins a new run in it. On resuming it finds the run instead, and removes half a game of
    // that run from the end. If it refuses, it has changed nothing.
    Archive(const Config& config, Identity identity, Console& console);

    [[nodiscard]] RestoredGames take_restored_games() { return std::move(restored_); }
    // What the games of this run are to be tagged with.
    [[nodiscard]] const Identity& run() const { return run_; }
    // The MatchId by which to resume it. It differs from run() if it has yet to replace an earlier run.
    [[nodiscard]] const std::string& resume_id() const { return announced_.empty() ? run_.match : announced_; }
    void add(const Record& record);

private:
    void open_games(const Config& config, Console& console);
    void begin_run(const Config& config, Console& console);
    void resume_run(const Config& config, Console& console);
    void append(const std::string& text);

    Identity run_;
    std::string announced_;
    RestoredGames restored_;
    std::optional<OutputFile> games_;
    std::optional<OutputFile> positions_;
    std::uint64_t known_size_ = 0;  // after the last write: at any other size, somebody else has written
};

}  // namespace merel::match
