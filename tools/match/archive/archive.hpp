#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/record/record.hpp"
#include "tools/cli/console.hpp"
#include "tools/match/archive/files.hpp"
#include "tools/match/settings/config.hpp"
#include "tools/match/settings/identity.hpp"

namespace merel::match {

// Tags that tie a game to its match, for resuming and for reports.
inline constexpr std::string_view match_id_tag = "MatchId";
inline constexpr std::string_view engine_setup_tag = "EngineSetup";
inline constexpr std::string_view game_number_tag = "GameNumber";
inline constexpr std::string_view first_engine_tag = "FirstEngine";  // of the two, on the command line

// None for an unfinished game.
[[nodiscard]] std::optional<GameResult> result_of(const Record& record);

// Zero if the record has none.
[[nodiscard]] std::int64_t game_number_of(const Record& record);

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
    // The MatchId by which to resume it. It differs from run() while it has yet to replace an earlier run.
    [[nodiscard]] const std::string& resume_id() const {
        return replaces_ && !announced_.empty() ? announced_ : run_.match;
    }
    void add(const Record& record);

private:
    void begin_run(const Config& config, OutputFile& file, Console& console);
    void resume_run(const Config& config, OutputFile& file, Console& console, const GameVisitor& on_game);
    void append(OutputFile& file, const std::string& text);

    Identity run_;
    std::string announced_;
    std::optional<OutputFile> file_;
    bool replaces_ = false;         // the old games stay until there is a new one
    std::uint64_t known_size_ = 0;  // after the last write: at any other size, somebody else has written
};

// The end of a PGN file, where a kill or a full disk may have left half a game, and a person anything at all.

// Where a half game begins in `tail`, if `tail` ends with nothing but the start of a game as a match writes it, whose
// first line is `event_line` or whose MatchId is `run_id`, and which names no other run.
[[nodiscard]] std::optional<std::size_t> find_half_game(std::string_view tail, std::string_view event_line,
                                                        std::string_view run_id);

// What must follow `tail` so that the next game stands by itself.
[[nodiscard]] std::string separator_after(std::string_view tail);

// Prints the results of all games in config.report_files. False if a file or a game could not be read.
[[nodiscard]] bool report_on_files(const Config& config, Console& console);

}  // namespace merel::match
