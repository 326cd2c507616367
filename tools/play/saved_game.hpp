#pragma once

#include <filesystem>
#include <fstream>
#include <optional>

#include "protocol/record/reader.hpp"
#include "tools/play/play_session.hpp"

// Games in files. Failures throw std::runtime_error, which names the file and the cause.
namespace merel::play {

inline constexpr std::string_view default_file_stem = "merel-game";

// The games, positions or puzzles of any file that `merel analyse` reads.
class GameReader {
public:
    GameReader(const std::filesystem::path& path, const ReadOptions& options);

    // The first entry, until advance() has found another.
    [[nodiscard]] const Record& record() const { return *entry_->record; }
    [[nodiscard]] bool advance();
    // Throws, with the file and the line of record().
    [[noreturn]] void refuse(const Error& error) const;
    // Sentences on what was passed over or left unread, each after a space. Call it last.
    [[nodiscard]] std::string remarks();

private:
    std::filesystem::path path_;
    std::ifstream file_;
    RecordReader reader_;
    std::optional<Entry> entry_;
    std::string remarks_;
};

// Why this game cannot be played here; none if it can.
[[nodiscard]] std::optional<Error> check_playable(const Record& record);

// A file that a game was saved to. It is that game's own for as long as nobody else changes it.
class OwnFile {
public:
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] bool is(const std::filesystem::path& path) const;
    // Takes the file as it is now.
    void adopt(const std::filesystem::path& path);
    // Replaces the file whole or not at all.
    void write(const std::filesystem::path& path, std::string pgn);

private:
    std::filesystem::path path_;
    std::string text_;
};

// What a save would replace.
enum class FileContent : std::uint8_t { nothing, one_game, other_work };
[[nodiscard]] FileContent content_of(const std::filesystem::path& path);

// <stem>.pgn, or else the first of <stem>-2.pgn and so on that does not exist.
[[nodiscard]] std::filesystem::path unused_file_name(const std::filesystem::path& stem);

// The name for a message: whole, but without control characters.
[[nodiscard]] std::string shown_name(const std::filesystem::path& path);
// "merel play 'my game.pgn'"
[[nodiscard]] std::string command_to_play(const std::filesystem::path& path);

}  // namespace merel::play
