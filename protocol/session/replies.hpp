#pragma once

#include <string>
#include <string_view>

#include "protocol/session/game_state.hpp"

// The answers to commands that change nothing, as whole lines.
namespace merel {

inline constexpr std::string_view ready_reply = "readyok\n";

[[nodiscard]] std::string moves_reply(const GameState& state, bool split_captures);
[[nodiscard]] std::string status_reply(const Game& game);
[[nodiscard]] std::string fen_reply(const GameState& state);
[[nodiscard]] std::string diagram_reply(const GameState& state);
[[nodiscard]] std::string help_reply(Variant variant);

// UGI's `query`. It always ends in a `response`, as runners wait for one with no time-out. A game whose position or
// rules were `refused` is over with no result, or a runner would ask for turns in it for ever.
[[nodiscard]] std::string query_reply(Words words, const Game& game, bool refused);

[[nodiscard]] std::string error_line(std::string_view message);
// With `best-move` for that word, which Sanmill's harness looks for anywhere in a line.
[[nodiscard]] std::string without_bestmove(std::string lines);

}  // namespace merel
