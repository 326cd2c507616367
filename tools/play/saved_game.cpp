#include "tools/play/saved_game.hpp"

#include <fmt/format.h>

#include <iterator>

#include "engine/platform/atomic_file.hpp"
#include "protocol/record/tags.hpp"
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

}  // namespace

GameReader::GameReader(const fs::path& path, const ReadOptions& options)
    : path_(path), file_(open_to_read(path.string())), reader_(file_, options) {
    if (!advance()) throw std::runtime_error{"there is no game in " + shown_name(path)};
}

bool GameReader::advance() {
    entry_ = reader_.next();
    for (const auto& [line, message] : reader_.notices()) remarks_ += fmt::format(" Line {}: {}.", line, message);
    if (!entry_) return false;
    if (const auto fault = entry_->record ? check_playable(record()) : entry_->record.error()) refuse(*fault);
    return true;
}

void GameReader::refuse(const Error& error) const {
    throw std::runtime_error{fmt::format("{}, line {}: {}", shown_name(path_), entry_->line, error.message)};
}

std::string GameReader::remarks() {
    std::error_code ignored;
    // A pipe might never say whether it has more.
    if (const auto next = fs::is_regular_file(path_, ignored) ? reader_.next() : std::nullopt) {
        remarks_ += fmt::format(" Only its first entry is used; there is more at line {}.", next->line);
    }
    return remarks_;
}

std::optional<Error> check_playable(const Record& record) {
    if (!is_morabaraba(record)) return std::nullopt;
    return Error{"Merel does not play Morabaraba: it does not know the ban on running a stone straight back"};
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

fs::path unused_file_name(const fs::path& stem) {
    std::error_code ignored;
    fs::path path = fs::path{stem} += ".pgn";
    for (int number = 2; fs::exists(fs::symlink_status(path, ignored)); ++number) {
        path = fs::path{stem} += fmt::format("-{}.pgn", number);
    }
    return path;
}

std::string shown_name(const fs::path& path) { return printable(path.string()); }

std::string command_to_play(const fs::path& path) { return "merel play " + platform::shell_word(shown_name(path)); }

}  // namespace merel::play
