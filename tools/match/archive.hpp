#pragma once

#include <functional>
#include <optional>
#include <string>

#include "protocol/record/record.hpp"
#include "tools/match/archive_runs.hpp"
#include "tools/match/console.hpp"

namespace merel::match {

// A match's PGN file. It holds all that the match has done, so no other file can disagree with it after a crash.
// With no file in the config it keeps nothing.
class Archive {
public:
    using GameVisitor = std::function<void(const Record&)>;

    // Locks the file, and begins a new run in it. On resuming it finds the run instead, removes half a game of that
    // run from the end, and calls `on_game` for each whole one. If it refuses, it has changed nothing.
    Archive(const Config& config, Identity identity, Console& console, const GameVisitor& on_game);

    // What the games of this run are to be tagged with.
    [[nodiscard]] const Identity& run() const { return run_; }
    void add(const Record& record);

private:
    void begin_run(const Config& config, OutputFile& file, Console& console);
    void resume_run(const Config& config, OutputFile& file, Console& console, const GameVisitor& on_game);
    void append(OutputFile& file, const std::string& text);

    Identity run_;
    std::optional<OutputFile> file_;
    bool replaces_ = false;         // the old games stay until there is a new one
    std::uint64_t known_size_ = 0;  // after the last write: at any other size, somebody else has written
};

}  // namespace merel::match
