#include "tools/match/archive/archive.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <utility>

#include "protocol/record/pgn_writer.hpp"
#include "protocol/record/reader.hpp"
#include "tools/match/archive/files.hpp"
#include "tools/match/settings/identity.hpp"

namespace merel::match {
namespace {

// Playing a match into one file several times makes several runs. The games of the Nth have ".N" after their MatchId.

struct Run {
    std::string setup;  // empty if only Merel 1.0 has written to it
    bool is_announced = false;
    bool has_games = false;
};

struct Runs {
    std::map<std::int64_t, Run> by_number;  // of one match
    bool has_records = false;               // the file holds more than remarks, be it of this match or not
};

constexpr std::string_view announcement_start = "% Merel: run ";
constexpr std::string_view announcement_middle = " with engine setup ";

// Empty unless the line has both ends.
std::string_view between(std::string_view line, std::string_view before, std::string_view after) {
    const std::size_t start = line.find(before);
    if (start == std::string_view::npos) return {};
    line.remove_prefix(start + before.size());
    const std::size_t end = line.find(after);
    return end == std::string_view::npos ? std::string_view{} : line.substr(0, end);
}

class RunFinder {
public:
    explicit RunFinder(std::string match) : match_(std::move(match)) {}

    void read_line(std::string_view line) {
        const std::string_view word = first_word(line);
        if (word.empty() || word[0] == ';' || word[0] == '#') return;
        if (word[0] == '%') return read_announcement(line);
        runs_.has_records = true;
        if (word[0] != '[') return;
        if (word == "[Event") current_ = nullptr;
        if (const auto id = between(line, id_start_, "\""); !id.empty()) current_ = run_named(id);
        const std::string_view setup = between(line, setup_start_, "\"");
        if (current_ == nullptr) return;
        current_->has_games = true;
        if (!setup.empty()) current_->setup = setup;
    }

    [[nodiscard]] const Runs& runs() const { return runs_; }

private:
    void read_announcement(std::string_view line) {
        const std::string_view setup = between(line, announcement_middle, " ");
        Run* const run = setup.empty() ? nullptr : run_named(between(line, announcement_start, " "));
        if (run == nullptr) return;
        run->setup = setup;
        run->is_announced = true;
    }

    // Null if it is of another match.
    Run* run_named(std::string_view id) {
        if (id == match_) return &runs_.by_number[1];
        if (!id.starts_with(match_ + ".")) return nullptr;
        const auto number = parse_integer(id.substr(match_.size() + 1), "", 2, 1'000'000'000);
        return number ? &runs_.by_number[*number] : nullptr;
    }

    std::string match_;
    std::string id_start_ = fmt::format("[{} \"", match_id_tag);
    std::string setup_start_ = fmt::format("[{} \"", engine_setup_tag);
    Runs runs_;
    Run* current_ = nullptr;
};

std::string run_id(const std::string& match, std::int64_t number) {
    return number <= 1 ? match : fmt::format("{}.{}", match, number);
}

// A line that PGN readers skip. It shows that a run has begun, even if none of its games ever ends.
std::string announcement(const Identity& run) {
    return fmt::format("{}{}{}{} begins here\n\n", announcement_start, run.match, announcement_middle, run.setup);
}

// Looks at tags and announcements alone, which is quick enough to do before every match. Reads up to `size` bytes.
Runs find_runs(const std::string& path, const std::string& match, std::uint64_t size) {
    RunFinder finder{match};
    finder.read_line(read_lines(path, size, [&](std::string_view line) { finder.read_line(line); }));
    return finder.runs();
}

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

Termination termination_of(const Record& record) {
    const std::string termination = to_lower(record.tag("Termination"));
    if (termination == "time forfeit") return Termination::time_forfeit;
    if (termination == "illegal move") return Termination::illegal_turn;
    if (termination == "adjudication") return Termination::adjudication;
    if (termination == "stalled connection") return Termination::stall;
    if (termination == "abandoned") {
        const bool stalls = !record.notes.empty() &&
                            record.notes.rbegin()->second.comment.find("connection stalls") != std::string::npos;
        return stalls ? Termination::stall : Termination::disconnection;
    }
    const auto outcome = record.game.outcome();
    if (!outcome) return Termination::other;
    switch (outcome->ending) {
        case Ending::two_stones: return Termination::two_stones;
        case Ending::blocked: return Termination::blocked;
        case Ending::repetition: return Termination::repetition;
        case Ending::full_board: return Termination::other;
        case Ending::no_mill: break;
    }
    return Termination::no_mill;
}

}  // namespace

std::optional<GameResult> result_of(const Record& record) {
    constexpr std::array<std::string_view, 3> results{"0-1", "1/2-1/2", "1-0"};
    const auto* const found = std::find(results.begin(), results.end(), record.result);
    if (found == results.end()) return std::nullopt;
    return GameResult{.white = std::string{record.tag("White")},
                      .black = std::string{record.tag("Black")},
                      .white_half_points = static_cast<int>(found - results.begin()),
                      .termination = termination_of(record)};
}

std::int64_t game_number_of(const Record& record) {
    const auto number = parse_integer(record.tag(game_number_tag), "", 1, std::numeric_limits<std::int64_t>::max() / 2);
    return number ? *number : 0;
}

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
    announced_ = next.match;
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
    announced_ = std::exchange(run_.match, match);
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
