#include "tools/match/archive.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "protocol/notation/notation.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "tools/match/half_game.hpp"
#include "tools/match/stored_game.hpp"

namespace merel::match {
namespace {

// Playing a match into one file several times makes several runs.
struct Run {
    std::string setup;  // empty if only Merel 1.0 has written to it
    bool is_announced = false;
    RestoredGames games;
    std::string other_build;  // how its games differ from the engines at hand; empty if they do not
    bool lacks_builds = false;
};

// What a file holds of one match.
struct Contents {
    std::string match;
    std::map<std::int64_t, Run> runs;  // by number
    bool has_records = false;          // there is more than remarks, be it of this match or not
    std::vector<std::string> faults;

    // Null if it is of another match.
    Run* run_named(std::string_view id) {
        if (id == match) return &runs[1];
        if (!id.starts_with(match + ".")) return nullptr;
        const auto number = parse_integer(id.substr(match.size() + 1), "", 2, 1'000'000'000);
        return number ? &runs[*number] : nullptr;
    }
};

std::string run_id(const std::string& match, std::int64_t number) {
    return number <= 1 ? match : fmt::format("{}.{}", match, number);
}

// A line that PGN readers skip. It shows that a run has begun, even if none of its games ever ends.
std::string announcement(const Identity& run) {
    return fmt::format("% Merel: run {} with engine setup {} begins here\n\n", run.match, run.setup);
}

void read_announcement(std::string_view line, Contents& contents) {
    const auto words = split_words(line);
    if (words.size() < 9 || !line.starts_with("% Merel: run ")) return;
    if (Run* const run = contents.run_named(words[3])) {
        run->setup = words[7];
        run->is_announced = true;
    }
}

// Empty if the engine at hand may be the one that played.
std::string build_difference(const std::string& name, const EngineId& then, const EngineId& now) {
    if (!then.build.empty()) {
        if (then.build == now.build) return "";
        return fmt::format("another build of {}; bring that back, or if this one plays alike give it build={}", name,
                           then.build);
    }
    // Without builds, only names tell. Merel's own changes with the upgrade, which must not cost a match.
    const bool is_upgrade = then.id_name.starts_with("Merel ") && now.id_name.starts_with("Merel ");
    if (then.id_name.empty() || then.id_name == now.id_name || is_upgrade) return "";
    return fmt::format("another build of {}: {}, and this is {}", name, quote(then.id_name), quote(now.id_name));
}

// Reads the first `size` bytes.
Contents read_contents(const Config& config, const Identity& identity, std::uint64_t size) {
    const std::string& path = config.pgn.file;
    Contents contents{identity.match};
    std::size_t lines = 0;
    bool is_mentioned = false;
    const auto read_line = [&](std::string_view line) {
        ++lines;
        is_mentioned = is_mentioned || line.find(identity.match) != std::string_view::npos;
        if (line.starts_with('%')) read_announcement(line, contents);
        const std::string_view word = first_word(line);
        if (!word.empty() && word.find_first_of(";#%") != 0) contents.has_records = true;
    };
    if (const std::string unended = read_lines(path, size, read_line); !unended.empty()) read_line(unended);
    // Many matches may share a large file, and a new one should not wait for all their games to be read.
    if (!is_mentioned) return contents;

    const Schedule schedule = config.schedule();
    std::ifstream input = open_to_read(path);
    RecordReader reader{input, as_pgn(config.rules)};
    for (auto entry = reader.next(); entry && entry->line <= lines; entry = reader.next()) {
        if (!entry->record) {
            contents.faults.push_back(
                fmt::format("{}:{}: not counted: {}", path, entry->line, entry->record.error().message));
            continue;
        }
        const MatchTags tags = read_match_tags(*entry->record);
        Run* const run = contents.run_named(tags.run);
        if (run == nullptr) continue;
        if (!tags.setup.empty()) run->setup = tags.setup;
        auto result = result_of(*entry, tags);
        if (!result) continue;
        // The players are the schedule's, since a name that is not UTF-8 comes back from the file respelt.
        const Fixture fixture = schedule.fixture(tags.number);
        result->white = config.players[fixture.white].name;
        result->black = config.players[fixture.black].name;
        const Game& game = entry->record->game;
        run->games.try_emplace(tags.number, RestoredGame{fixture, *result, game.moves(), game.current()});
        run->lacks_builds |= tags.engines[0].build.empty();
        if (run->other_build.empty())
            run->other_build = build_difference(result->white, tags.engines[0], identity.engines[fixture.white]);
        if (run->other_build.empty())
            run->other_build = build_difference(result->black, tags.engines[1], identity.engines[fixture.black]);
    }
    return contents;
}

// Games in UTF-8 would spoil such a file.
bool is_utf16(const std::string& path) {
    std::string mark(2, '\0');
    open_to_read(path).read(mark.data(), std::ssize(mark));
    return mark == "\xFF\xFE" || mark == "\xFE\xFF";
}

// The run that the saved command began, or else the last with this setup. Zero if the match has none.
std::int64_t choose_run(const std::map<std::int64_t, Run>& runs, const Identity& identity, const Config& config) {
    std::int64_t chosen = 0;
    for (const auto& [number, run] : runs) {
        if (run.setup == identity.setup && config.saved_run == run_id(identity.match, number)) return number;
        // Merel 1.0 kept no setup, so its run is taken on trust if it is the last, or if 1.0 saved the command.
        const bool is_meant = number == runs.rbegin()->first || config.saved_run == std::string{};
        if (run.setup == identity.setup || (run.setup.empty() && is_meant)) chosen = number;
    }
    if (chosen != 0 || runs.empty()) return chosen;
    throw std::runtime_error{fmt::format("cannot resume: the games in '{}' were played with other engine settings; {}",
                                         config.pgn.file, setup_advice)};
}

// A kill between a game's two writes leaves its last position out, or cut short.
void add_missing_positions(OutputFile& file, const RestoredGames& games) {
    // A pipe has had them once already.
    if (!std::filesystem::is_regular_file(file.path())) return;
    std::multiset<std::string, std::less<>> missing;
    for (const auto& [number, game] : games) missing.insert(to_text(game.last));
    const std::string unended = read_lines(file.path(), file.size(), [&](std::string_view line) {
        if (const auto found = missing.find(line); found != missing.end()) missing.erase(found);
    });
    std::string text;
    if (!unended.empty()) {
        const auto cut = missing.lower_bound(unended);
        if (cut != missing.end() && cut->starts_with(unended))
            text = missing.extract(cut).value().substr(unended.size());
        text += '\n';
    }
    for (const std::string& line : missing) text.append(line).push_back('\n');
    file.append(text);
}

}  // namespace

Archive::Archive(const Config& config, Identity identity, Console& console) : run_(std::move(identity)) {
    if (!config.epd.file.empty()) positions_.emplace(config.epd.file);
    if (!config.pgn.file.empty()) open_games(config, console);
    if (!positions_) return;
    if (config.epd.append || !restored_.empty()) {
        add_missing_positions(*positions_, restored_);
    } else {
        positions_->replace_with_next_piece();
    }
}

void Archive::open_games(const Config& config, Console& console) {
    OutputFile& file = games_.emplace(config.pgn.file);
    file.lock();
    if (file.size() == 0) return;
    if (!is_utf16(file.path())) return config.resume ? resume_run(config, console) : begin_run(config, console);
    if (config.pgn.append || config.resume)
        throw std::runtime_error{
            fmt::format("cannot add games to '{}', which is in UTF-16; save it as UTF-8", file.path())};
    file.replace_with_next_piece();
}

void Archive::begin_run(const Config& config, Console& console) {
    OutputFile& file = *games_;
    const Contents contents = read_contents(config, run_, file.size());
    const std::int64_t last = contents.runs.empty() ? 0 : contents.runs.rbegin()->first;
    if (last > 0 && config.pgn.append) {
        console.warn(fmt::format("'{}' has games of this match already; without -resume it begins again", file.path()));
    }
    announced_ = run_id(run_.match, last + 1);
    append(announcement({announced_, run_.setup}));
    if (!config.pgn.append) return file.replace_with_next_piece();
    run_.match = announced_;
}

void Archive::resume_run(const Config& config, Console& console) {
    OutputFile& file = *games_;
    const std::string half = find_half_game(read_tail(file.path(), max_record_bytes));
    const std::uint64_t whole_size = file.size() - half.size();
    Contents contents = read_contents(config, run_, whole_size);
    // Merel 1.0 announced no run, so the half game may be all that shows one.
    contents.run_named(run_of_half_game(half));
    const std::int64_t number = choose_run(contents.runs, run_, config);
    run_.match = run_id(contents.match, number);
    const bool removes_half = !half.empty() && is_half_game_of(half, config.pgn_style.event, run_.match);

    Run& run = contents.runs[number];
    if (number == 0 && (contents.has_records || (!half.empty() && !removes_half))) {
        throw std::runtime_error{fmt::format(
            "cannot resume: no game in '{}' is of this match; the engines' names, options and limits, the rules, the "
            "openings and the seed must be as they were",
            file.path())};
    }
    if (!run.other_build.empty()) {
        throw std::runtime_error{
            fmt::format("cannot resume: the games in '{}' were played by {}", file.path(), run.other_build)};
    }
    if (run.lacks_builds) {
        console.warn(
            fmt::format("an earlier Merel began this match, and did not record the engines' builds; its games "
                        "in '{}' are credited to those at hand",
                        file.path()));
    }
    for (const std::string& fault : contents.faults) console.warn(fault);
    if (removes_half) {
        file.truncate(whole_size);
        console.warn(fmt::format("removed half a game from the end of '{}'", file.path()));
        if (whole_size > 0 && !run.is_announced && run.games.empty()) append(announcement(run_));
    }
    restored_ = std::move(run.games);

    if (config.pgn.append || !run.is_announced || !restored_.empty()) return;
    file.replace_with_next_piece();
    announced_ = std::exchange(run_.match, contents.match);
}

void Archive::append(const std::string& text) {
    OutputFile& file = *games_;
    file.follow_path();
    const std::uint64_t size = file.size();
    const bool has_unknown_end = size > 0 && size != known_size_ && !file.is_to_be_replaced();
    try {
        file.append(has_unknown_end ? separator_after(read_tail(file.path(), max_record_bytes)) + text : text);
    } catch (const std::system_error&) {
        // A full disk takes a part.
        if (file.size() > size) file.truncate(size);
        throw;
    }
    known_size_ = file.size();
}

void Archive::add(const Record& record) {
    if (games_) append(to_pgn(record));
    if (!positions_) return;
    positions_->follow_path();
    positions_->append(to_text(record.game.current()) + "\n");
}

}  // namespace merel::match
