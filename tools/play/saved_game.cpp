#include "tools/play/saved_game.hpp"

#include <fmt/format.h>

#include <iterator>
#include <utility>

#include "engine/platform/atomic_file.hpp"
#include "engine/platform/environment.hpp"
#include "engine/platform/folders.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/text/unicode.hpp"
#include "tools/cli/files.hpp"
#include "tools/platform/start.hpp"

namespace merel::play {
namespace {

namespace fs = std::filesystem;

std::string text_of_file(const fs::path& path) {
    std::ifstream file = open_to_read(path.string());
    return {std::istreambuf_iterator<char>{file}, {}};
}

// What a save would replace.
enum class FileContent : std::uint8_t { nothing, one_game, other_work };

FileContent content_of(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored) || fs::is_empty(path, ignored)) return FileContent::nothing;
    FileContent content = FileContent::other_work;
    // The file need not name its game, and what is two positions in one game can be one fault in another.
    for (const Variant variant : all_variants) {
        ReadOptions options{Rules{.variant = variant}};
        options.chosen.insert(variant_rule);
        std::ifstream file = open_to_read(path.string());
        RecordReader reader{file, options};
        const std::optional<Entry> first = reader.next();
        if (!first || (!first->record && !first->before_fault)) continue;
        if (reader.next()) return FileContent::other_work;
        content = FileContent::one_game;
    }
    return content;
}

// <stem>.pgn, or else the first of <stem>-2.pgn and so on that does not exist.
fs::path unused_file_name(const fs::path& stem) {
    std::error_code ignored;
    fs::path path = fs::path{stem} += ".pgn";
    for (int number = 2; fs::exists(fs::symlink_status(path, ignored)); ++number) {
        path = fs::path{stem} += fmt::format("-{}.pgn", number);
    }
    return path;
}

PlaySession read_last_game() { return {{}, *load_file(LastGame::path(), ReadOptions{Rules{}}).entries.front().record}; }

}  // namespace

Loaded load_file(const fs::path& path, const ReadOptions& options, bool (*wants_all)(const Record&)) {
    std::ifstream file = open_to_read(path.string());
    RecordReader reader{file, options};
    std::vector<Entry> entries;
    std::string remarks;
    while (entries.empty() || wants_all(*entries.front().record)) {
        std::optional<Entry> entry = reader.next();
        for (const auto& [line, message] : reader.notices()) remarks += fmt::format(" Line {}: {}.", line, message);
        if (!entry) break;
        if (!entry->record) refuse_entry(path, *entry, entry->record.error());
        entries.push_back(std::move(*entry));
    }
    if (entries.empty()) throw std::runtime_error{"there is no game in " + shown_name(path)};
    // A pipe might never say whether it has more.
    std::error_code ignored;
    if (const auto next = fs::is_regular_file(path, ignored) ? reader.next() : std::nullopt) {
        remarks += fmt::format(" Only its first entry is used; there is more at line {}.", next->line);
    }
    return {std::move(entries), std::move(remarks)};
}

void refuse_entry(const fs::path& path, const Entry& entry, const Error& error) {
    throw std::runtime_error{fmt::format("{}, line {}: {}", shown_name(path), entry.line, error.message)};
}

bool OwnFile::is(const fs::path& path) const {
    std::error_code ignored;
    return fs::equivalent(path, path_, ignored) && fs::file_size(path, ignored) == text_.size() &&
           text_of_file(path) == text_;
}

void OwnFile::adopt(const fs::path& path) {
    text_ = text_of_file(path);
    path_ = path;
}

void OwnFile::write(const fs::path& path, std::string pgn) {
    platform::replace_file(path, pgn, "cannot save " + shown_name(path));
    text_ = std::move(pgn);
    path_ = path;
}

void OwnFile::save(fs::path path, std::string pgn) {
    if (path.empty()) path = path_.empty() ? unused_file_name("merel-game") : path_;
    const auto refusal = [&](const char* cause) { return std::runtime_error{shown_name(path) + cause}; };
    const bool was_warned = std::exchange(warned_about_, {}) == path;
    const FileContent content = is(path) ? FileContent::nothing : content_of(path);
    std::error_code ignored;
    if (content != FileContent::nothing && fs::equivalent(path, platform::standard_input_path(), ignored)) {
        throw refusal(" is this game's input; name another file");
    }
    if (content == FileContent::other_work) {
        throw refusal(" holds several games or other work, which would be lost; name another file");
    }
    if (content == FileContent::one_game && !was_warned) {
        warned_about_ = path;
        throw refusal(" exists; give the same command again to replace it");
    }
    write(path, std::move(pgn));
}

fs::path LastGame::path() {
    const fs::path state = platform::user_state_folder();
    return state.empty() ? state : state / "merel" / "last-game.pgn";
}

bool LastGame::is_unfinished() {
    try {
        return !read_last_game().is_over();
    } catch (const std::runtime_error&) {
        return false;
    }
}

PlaySession LastGame::resume() {
    if (!fs::exists(path())) {
        throw std::runtime_error{"there is no last game to resume; name a file, as in --resume game.pgn"};
    }
    if (content_of(path()) == FileContent::one_game) file_.adopt(path());
    return read_last_game();
}

// Returns where to write.
fs::path LastGame::make_room() {
    if (file_.is(file_.path())) return file_.path();
    const fs::path folder = path().parent_path();
    fs::create_directories(folder);
    const FileContent content = content_of(path());
    if (content == FileContent::nothing) return path();
    fs::path spare = unused_file_name(folder / "unfinished-game");
    if (content == FileContent::other_work) return spare;
    if (is_unfinished()) {
        fs::rename(path(), spare);
        set_aside_ += fmt::format("An earlier game is unfinished. Carry on with it: {}\n", command_to_play(spare));
    }
    return path();
}

void LastGame::keep(const PlaySession& session) {
    if (session.is_puzzle() || session.game().moves().empty() || path().empty()) return;
    try {
        file_.write(make_room(), to_pgn(session.record(fen_format_)));
        const std::string command = file_.path() == path() ? "merel play --resume" : command_to_play(file_.path());
        kept_ = session.is_over() ? "" : fmt::format("The game is kept. Carry on with: {}\n", command);
    } catch (const std::runtime_error& error) {
        kept_ = fmt::format("The game was not kept: {}\n", error.what());
    }
}

std::string shown_name(const fs::path& path) { return printable(path.string()); }

std::string command_to_play(const fs::path& path) { return "merel play " + platform::shell_word(shown_name(path)); }

}  // namespace merel::play
