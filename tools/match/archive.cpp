#include "tools/match/archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "protocol/record/pgn_writer.hpp"
#include "protocol/record/reader.hpp"
#include "tools/match/game_record.hpp"

namespace merel::match {
namespace {

// Only what could be the start of one of our games: other people's records need not end with a result.
bool is_cut_off(std::string_view game, std::string_view first_line) {
    const auto words = split_words(game);
    if (words.empty() || words.back() == "1-0" || words.back() == "0-1" || words.back() == "1/2-1/2") return false;
    if (first_line.starts_with(game)) return true;
    const bool ends_in_tags = game.starts_with(first_line) && game.find("\n\n") == std::string_view::npos;
    return ends_in_tags || game.find(fmt::format("\n[{} ", match_id_tag)) != std::string_view::npos;
}

std::string first_line_of_games(const Config& config) {
    const std::string game = to_pgn({.game = Game{}, .tags = {{"Event", config.pgn_style.event}}});
    return game.substr(0, game.find('\n') + 1);
}

// A full disk or a power cut may have stopped the last write halfway.
void mend_end(const OutputFile& file, std::string_view first_line, Console& console) {
    const std::size_t size = std::filesystem::file_size(file.path());
    std::string tail(std::min(size, max_record_bytes), '\0');
    std::ifstream input = open_to_read(file.path());
    input.seekg(static_cast<std::streamoff>(size - tail.size())).read(tail.data(), std::ssize(tail));

    const auto after_gap = tail.rfind("\n\n[");
    const std::size_t last_game = after_gap == std::string::npos ? 0 : after_gap + 2;
    if (is_cut_off(std::string_view{tail}.substr(last_game), first_line)) {
        file.truncate(size - tail.size() + last_game);
        console.warn(fmt::format("removed half a game from the end of '{}'", file.path()));
    } else if (!tail.empty() && !tail.ends_with("\n\n")) {
        file.append(tail.ends_with('\n') ? "\n" : "\n\n");
    }
}

std::string id_of_run(const std::string& id, std::int64_t run) { return run <= 1 ? id : fmt::format("{}.{}", id, run); }

struct Contents {
    bool has_games = false;
    std::int64_t last_run = 0;  // of this match; 0 for none
};

// Looks at tags alone, which is quick enough to do before every match.
Contents survey(const std::string& path, const std::string& id) {
    const std::string own_tag = fmt::format("[{} \"{}", match_id_tag, id);
    Contents contents;
    std::ifstream input = open_to_read(path);
    for (std::string line; std::getline(input, line);) {
        contents.has_games = contents.has_games || line.find_first_not_of(" \t\r") != std::string::npos;
        if (!line.starts_with(own_tag)) continue;
        const std::string suffix = line.substr(own_tag.size(), line.rfind('"') - own_tag.size());
        const auto run = parse_integer(suffix.empty() ? "1" : suffix.substr(1), "", 1, 1'000'000'000);
        if (run) contents.last_run = std::max(contents.last_run, *run);
    }
    return contents;
}

}  // namespace

Archive::Archive(const Config& config, std::string id, Console& console,
                 const std::function<void(const Record&)>& on_game)
    : id_(std::move(id)), replaces_(!config.pgn.append && !config.resume) {
    const std::string& path = config.pgn.file;
    if (path.empty()) return;
    const OutputFile& file = file_.emplace(path);
    file.lock();
    if (replaces_ || !file.is_regular()) return;
    mend_end(file, first_line_of_games(config), console);
    const Contents contents = survey(path, id_);
    if (!config.resume) {
        if (contents.last_run > 0) {
            console.warn(fmt::format("'{}' has games of this match already; without -resume it begins again", path));
        }
        id_ = id_of_run(id_, contents.last_run + 1);
        return;
    }
    if (contents.has_games && contents.last_run == 0) {
        throw std::runtime_error{fmt::format(
            "cannot resume: no game in '{}' is of this match; the engines' names, options and limits, the rules, the "
            "openings and the seed must be as they were",
            path)};
    }
    id_ = id_of_run(id_, contents.last_run);
    std::ifstream input = open_to_read(path);
    RecordReader reader{input, config.rules};
    while (const auto entry = reader.next()) {
        if (!entry->record) {
            console.warn(fmt::format("{}:{}: skipped a game: {}", path, entry->line, entry->record.error().message));
        } else if (entry->record->tag(match_id_tag) == id_) {
            on_game(*entry->record);
        }
    }
}

void Archive::add(const Record& record) {
    if (!file_) return;
    if (std::exchange(replaces_, false)) file_->truncate(0);
    file_->append(to_pgn(record));
}

}  // namespace merel::match
