#include "tools/match/archive.hpp"

#include <fmt/format.h>

#include "protocol/record/pgn_writer.hpp"
#include "protocol/record/reader.hpp"
#include "tools/match/archive_end.hpp"
#include "tools/match/game_record.hpp"

namespace merel::match {
namespace {

// Games in UTF-8 would spoil such a file.
bool is_utf16(const std::string& path) {
    std::string mark(2, '\0');
    open_to_read(path).read(mark.data(), std::ssize(mark));
    return mark == "\xFF\xFE" || mark == "\xFE\xFF";
}

std::string event_line_of(const Config& config) {
    const std::string game = to_pgn({.game = Game{}, .tags = {{"Event", config.pgn_style.event}}});
    return game.substr(0, game.find('\n'));
}

// The run that the saved command began, or else the last with these engines. Zero if the match has none.
std::int64_t choose_run(const Runs& runs, const Identity& identity, const Config& config) {
    std::int64_t chosen = 0;
    for (const auto& [number, run] : runs.by_number) {
        if (run.setup == identity.setup && config.saved_run == run_id(identity.match, number)) return number;
    }
    for (const auto& [number, run] : runs.by_number) {
        // Merel 1.0 kept no setup, so its run is taken on trust: but not from behind a later run that does not fit.
        const bool is_meant = number == runs.by_number.rbegin()->first || config.saved_run == std::string{};
        if (run.setup == identity.setup || (run.setup.empty() && is_meant)) chosen = number;
    }
    if (chosen != 0 || runs.by_number.empty()) return chosen;
    throw std::runtime_error{fmt::format("cannot resume: the games in '{}' were played with other engine settings; {}",
                                         config.pgn.file, setup_advice)};
}

void visit_games(const Config& config, const std::string& run, Console& console, const Archive::GameVisitor& on_game) {
    const std::string& path = config.pgn.file;
    std::ifstream input = open_to_read(path);
    RecordReader reader{input, config.rules};
    while (const auto entry = reader.next()) {
        if (!entry->record) {
            console.warn(fmt::format("{}:{}: not counted: {}", path, entry->line, entry->record.error().message));
        } else if (entry->record->tag(match_id_tag) == run) {
            on_game(*entry->record);
        }
    }
}

}  // namespace

Archive::Archive(const Config& config, Identity identity, Console& console, const GameVisitor& on_game)
    : run_(std::move(identity)) {
    if (config.pgn.file.empty()) return;
    OutputFile& file = file_.emplace(config.pgn.file);
    file.lock();
    if (file.size() == 0) return;
    if (is_utf16(file.path())) {
        replaces_ = !config.pgn.append && !config.resume;
        if (!replaces_)
            throw std::runtime_error{
                fmt::format("cannot add games to '{}', which is in UTF-16; save it as UTF-8", file.path())};
        file.replace_with_next_piece();
        return;
    }
    if (config.resume) {
        resume_run(config, file, console, on_game);
    } else {
        begin_run(config, file, console);
    }
}

void Archive::begin_run(const Config& config, OutputFile& file, Console& console) {
    const Runs runs = find_runs(file.path(), run_.match, file.size());
    const std::int64_t last = runs.by_number.empty() ? 0 : runs.by_number.rbegin()->first;
    if (last > 0 && config.pgn.append) {
        console.warn(fmt::format("'{}' has games of this match already; without -resume it begins again", file.path()));
    }
    const Identity next{run_id(run_.match, last + 1), run_.setup};
    append(file, announcement(next));
    replaces_ = !config.pgn.append;
    if (replaces_) return file.replace_with_next_piece();
    run_ = next;
}

void Archive::resume_run(const Config& config, OutputFile& file, Console& console, const GameVisitor& on_game) {
    const std::uint64_t size = file.size();
    const std::string match = run_.match;
    const std::int64_t number = choose_run(find_runs(file.path(), match, size), run_, config);
    run_.match = run_id(match, number);

    const std::string tail = read_tail(file.path(), max_record_bytes);
    const std::uint64_t whole_size =
        size - tail.size() + find_half_game(tail, event_line_of(config), run_.match).value_or(tail.size());
    Runs runs = find_runs(file.path(), match, whole_size);
    if (number == 0 && runs.has_records) {
        throw std::runtime_error{fmt::format(
            "cannot resume: no game in '{}' is of this match; the engines' names, options and limits, the rules, the "
            "openings and the seed must be as they were",
            file.path())};
    }
    // The half game may be all that shows this run, as Merel 1.0 announced none.
    const bool loses_trace = number > 0 && whole_size > 0 && !runs.by_number.contains(number);
    if (whole_size < size) {
        file.truncate(whole_size);
        console.warn(fmt::format("removed half a game from the end of '{}'", file.path()));
    }
    if (runs.has_records) visit_games(config, run_.match, console, on_game);
    if (loses_trace) append(file, announcement(run_));

    const Run& run = runs.by_number[number];
    replaces_ = !config.pgn.append && run.is_announced && !run.has_games;
    if (!replaces_) return;
    file.replace_with_next_piece();
    run_.match = match;
}

void Archive::append(OutputFile& file, const std::string& text) {
    file.follow_path();
    const std::uint64_t size = file.size();
    const bool looks = size > 0 && size != known_size_ && !replaces_;
    try {
        file.append(looks ? separator_after(read_tail(file.path(), max_record_bytes)) + text : text);
    } catch (const std::system_error&) {
        // A full disk takes a part.
        if (file.size() > size) file.truncate(size);
        throw;
    }
    replaces_ = false;
    known_size_ = file.size();
}

void Archive::add(const Record& record) {
    if (file_) append(*file_, to_pgn(record));
}

}  // namespace merel::match
