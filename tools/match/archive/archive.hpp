#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/record/record.hpp"
#include "tools/cli/console.hpp"
#include "tools/match/archive/files.hpp"
#include "tools/match/settings/identity.hpp"

namespace merel::match {

// All that a match needs of a game that it played before it was resumed.
struct RestoredGame {
    Fixture fixture;
    GameResult result;
    std::vector<Move> moves;
    Setup last;
};

// A match's PGN file. It holds all that the match has done, so no other file can disagree with it after a crash.
// With no file in the config it keeps nothing.
class Archive {
public:
    // Locks the file, and begins a new run in it. On resuming it finds the run instead, and removes half a game of
    // that run from the end. If it refuses, it has changed nothing.
    Archive(const Config& config, Identity identity, Console& console);

    [[nodiscard]] std::vector<RestoredGame> take_restored_games() { return std::move(restored_); }
    // What the games of this run are to be tagged with.
    [[nodiscard]] const Identity& run() const { return run_; }
    // The MatchId by which to resume it. It differs from run() while it has yet to replace an earlier run.
    [[nodiscard]] const std::string& resume_id() const {
        return replaces_ && !announced_.empty() ? announced_ : run_.match;
    }
    void add(const Record& record);

private:
    void begin_run(const Config& config, OutputFile& file, Console& console);
    void resume_run(const Config& config, OutputFile& file, Console& console);
    void append(OutputFile& file, const std::string& text);

    Identity run_;
    std::string announced_;
    std::vector<RestoredGame> restored_;
    std::optional<OutputFile> file_;
    bool replaces_ = false;         // the old games stay until there is a new one
    std::uint64_t known_size_ = 0;  // after the last write: at any other size, somebody else has written
};

}  // namespace merel::match
