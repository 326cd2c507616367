#pragma once

#include <string>

#include "protocol/session/game_state.hpp"

// The answers to commands that change nothing, as whole lines.
namespace merel {

[[nodiscard]] std::string moves_reply(const GameState& state, bool split_captures);
[[nodiscard]] std::string status_reply(const Game& game);
[[nodiscard]] std::string fen_reply(const GameState& state);
[[nodiscard]] std::string diagram_reply(const GameState& state);
[[nodiscard]] std::string eval_reply(const Game& game);
[[nodiscard]] std::string probe_reply(const GameState& state, const Tablebase* tables);
[[nodiscard]] std::string help_reply();

// UGI's `query`. It always ends in a `response`, as runners wait for one with no time-out.
[[nodiscard]] std::string query_reply(Words words, const Game& game, bool position_refused);

// An `info string` for each fault that the tables have met since the last call.
[[nodiscard]] std::string table_notes(const Tablebase* tables, bool hide_folder);

[[nodiscard]] std::string error_line(std::string_view message);
[[nodiscard]] Error unknown_command(std::string_view line);

}  // namespace merel
