#pragma once

#include <filesystem>
#include <optional>

#include "protocol/record/tags.hpp"
#include "tools/play/play_session.hpp"

// Games as PGN files. Blue, who starts, is PGN's White.
namespace merel::play {

inline constexpr std::string_view default_file_stem = "merel-game";

[[nodiscard]] Record record_of(const PlaySession& session, FenFormat fen_format);

// Replaces the file whole or not at all.
[[nodiscard]] std::optional<Error> save_game(const PlaySession& session, const std::filesystem::path& path,
                                             FenFormat fen_format);

// Why one game must not be saved over this file, even if the player insists; none if it may.
[[nodiscard]] std::optional<Error> check_replaceable(const std::filesystem::path& path);

struct LoadedGame {
    PlaySession session;
    std::string remarks;  // sentences on what of the file was left out, each after a space
};

// The first game or position of any file that `merel analyse` reads. One that save_game wrote keeps its players;
// in any other the host is to move, against the opponent in `players`. `rules` apply where the file names none.
Result<LoadedGame> load_game(const std::filesystem::path& path, Players players, const Rules& rules);

// merel-game.pgn, or else the first of merel-game-2.pgn and so on that does not exist.
[[nodiscard]] std::filesystem::path unused_file_name();

// Where the full screen keeps the game that was on the board when it closed. Empty if the user has no home.
[[nodiscard]] std::filesystem::path last_game_path();

// The name for a message: whole, but without control characters.
[[nodiscard]] std::string shown_name(const std::filesystem::path& path);

}  // namespace merel::play
