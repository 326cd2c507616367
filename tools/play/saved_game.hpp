#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "protocol/record/reader.hpp"
#include "tools/play/play_session.hpp"

// Games in files. Failures throw std::runtime_error, which names the file and the cause.
namespace merel::play {

// Of any file that `merel analyse` reads.
struct Loaded {
    std::vector<Entry> entries;  // at least one, and all playable
    std::string remarks;         // sentences on what was passed over or left unread, each after a space
};
// Reads the first entry, and if `wants_all` says so of that, the others too.
[[nodiscard]] Loaded load_file(
    const std::filesystem::path& path, const ReadOptions& options,
    bool (*wants_all)(const Record&) = [](const Record&) { return false; });
[[noreturn]] void refuse_entry(const std::filesystem::path& path, const Entry& entry, const Error& error);

// A file that a game was saved to. It is that game's own for as long as nobody else changes it.
class OwnFile {
public:
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] bool is(const std::filesystem::path& path) const;
    // Takes the file as it is now.
    void adopt(const std::filesystem::path& path);
    // Replaces the file whole or not at all.
    void write(const std::filesystem::path& path, std::string pgn);
    // The same for the command `save`: an empty path means this file, or a new one. Another game is replaced only at
    // the second call, and other work never.
    void save(std::filesystem::path path, std::string pgn);

private:
    std::filesystem::path path_;
    std::string text_;
    std::filesystem::path warned_about_;
};

// The game that was on the board when a person left, in the user's state folder.
class LastGame {
public:
    explicit LastGame(FenFormat fen_format) : fen_format_(fen_format) {}

    // Empty if the user has no home.
    [[nodiscard]] static std::filesystem::path path();
    [[nodiscard]] static bool is_unfinished();
    // keep() may then replace it. Throws std::runtime_error.
    [[nodiscard]] PlaySession resume();

    // An unfinished game that was not resumed gets another name first.
    void keep(const PlaySession& session);
    // Lines that say what keep() has done, where the player needs to know.
    [[nodiscard]] std::string report() const { return set_aside_ + kept_; }

private:
    [[nodiscard]] std::filesystem::path make_room();

    FenFormat fen_format_;
    OwnFile file_;
    std::string set_aside_;
    std::string kept_;
};

// The name for a message: whole, but without control characters.
[[nodiscard]] std::string shown_name(const std::filesystem::path& path);
// "merel play 'my game.pgn'"
[[nodiscard]] std::string command_to_play(const std::filesystem::path& path);

}  // namespace merel::play
