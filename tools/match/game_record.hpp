#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/record/record.hpp"
#include "tools/match/config.hpp"
#include "tools/match/identity.hpp"
#include "tools/match/referee.hpp"
#include "tools/match/standings.hpp"

// A match's games as PGN records, and back.
namespace merel::match {

// Tags that tie a game to its match, for resuming and for reports.
inline constexpr std::string_view match_id_tag = "MatchId";
inline constexpr std::string_view engine_setup_tag = "EngineSetup";
inline constexpr std::string_view game_number_tag = "GameNumber";
inline constexpr std::string_view first_engine_tag = "FirstEngine";  // of the two, on the command line

[[nodiscard]] bool is_comment_extra(std::string_view key);

[[nodiscard]] Record to_record(const PlayedGame& played, const Config& config, const Identity& run);

// None for an unfinished game.
[[nodiscard]] std::optional<GameResult> result_of(const Record& record);

// Zero if the record has none.
[[nodiscard]] std::int64_t game_number_of(const Record& record);

}  // namespace merel::match
