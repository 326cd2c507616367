#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/record/reader.hpp"
#include "tools/match/identity.hpp"

namespace merel::match {

// What a game's tags say of its place in a match. Other runners' games have none of it but the engines' `id name`.
struct MatchTags {
    std::string run;  // the MatchId: that of the match, with ".N" after it in the match's Nth run in one file
    std::string setup;
    std::int64_t number = 0;
    std::int64_t scheduled = 0;  // games in the whole match
    Shard shard;
    std::string first_engine;         // of the two, on the command line
    std::array<EngineId, 2> engines;  // White's and Black's
};

inline constexpr std::string_view match_id_tag = "MatchId";

// For a file that a match writes to, which is PGN whatever a person has put at its start.
[[nodiscard]] ReadOptions as_pgn(const Rules& rules);

// What is missing or unreadable stays at its default.
[[nodiscard]] MatchTags read_match_tags(const Record& record);
// A match's game before the engines' first turn. Its tags lack their `id name`, which min=true leaves out.
[[nodiscard]] Record new_record(const Config& config, const Identity& run, const Fixture& fixture, const Game& opening);

// None for an unfinished game.
[[nodiscard]] std::optional<GameResult> result_of(const Record& record);
// The same for a file's entry that has a record. A match's game that was cut short is unfinished, whatever its tags
// say.
[[nodiscard]] std::optional<GameResult> result_of(const Entry& entry, const MatchTags& tags);

}  // namespace merel::match
