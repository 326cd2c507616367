#include "tools/play/saved_game.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <vector>

#include "engine/platform/atomic_file.hpp"
#include "engine/platform/environment.hpp"
#include "engine/platform/folders.hpp"
#include "protocol/explain/colours.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/record/reader.hpp"
#include "protocol/text/unicode.hpp"

namespace merel::play {
namespace {

namespace fs = std::filesystem;

// The players under which record_of would have written these names.
std::optional<Players> players_in(const Record& record) {
    std::vector<Players> opponents{{std::nullopt}, {Level::easy}, {Level::medium}, {Level::hard}};
    for (int skill = 0; skill <= max_skill; ++skill) opponents.push_back({.computer = Level::max, .skill = skill});
    for (const Players& opponent : opponents) {
        for (const Side host : {Side::white, Side::black}) {
            const PlaySession session{{opponent.computer, host, opponent.skill}, Game{}};
            if (record.tag("White") == session.name_of(Side::white) &&
                record.tag("Black") == session.name_of(Side::black)) {
                return session.players();
            }
        }
    }
    return std::nullopt;
}

Error file_error(std::string_view action, const fs::path& path, int code) {
    return {fmt::format("cannot {} {}: {}", action, shown_name(path), std::generic_category().message(code))};
}

}  // namespace

Record record_of(const PlaySession& session, FenFormat fen_format) {
    Record record{.game = session.game(), .fen = session.fen()};
    set_fen_format(record, fen_format);
    record.set_tag("Event", "Casual game");
    record.set_tag("Date", platform::local_time(std::chrono::system_clock::now(), "%Y.%m.%d"));
    for (const Side side : {Side::white, Side::black}) record.set_tag(to_text(side), session.name_of(side));
    set_colours(record, play_colours);
    if (const std::optional<Side> loser = session.resigned()) {
        record.result = result_text(Outcome{.winner = other(*loser)});
        record.set_tag("Termination", "resignation");
    }
    return record;
}

std::optional<Error> save_game(const PlaySession& session, const fs::path& path, FenFormat fen_format) {
    try {
        platform::replace_file(path, to_pgn(record_of(session, fen_format)));
    } catch (const std::system_error& error) {
        return file_error("save", path, error.code().value());
    }
    return std::nullopt;
}

std::optional<Error> check_replaceable(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return std::nullopt;
    if (fs::equivalent(path, platform::standard_input_path(), ignored))
        return Error{shown_name(path) + " is this game's input; name another file"};
    std::ifstream file{path, std::ios::binary};
    RecordReader reader{file};
    int games = 0;
    for (std::optional<Entry> entry; games < 2 && (entry = reader.next());)
        games += entry->record || entry->before_fault ? 1 : 0;
    if (games < 2) return std::nullopt;
    return Error{shown_name(path) + " holds several games or positions, which would be lost; name another file"};
}

Result<LoadedGame> load_game(const fs::path& path, Players players, const Rules& rules) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) return file_error("open", path, EISDIR);
    std::ifstream file{path, std::ios::binary};
    if (!file) return file_error("open", path, errno);
    RecordReader reader{file, rules};
    const std::optional<Entry> entry = reader.next();
    if (!entry) return Error{fmt::format("there is no game in {}", shown_name(path))};
    if (!entry->record) {
        return Error{fmt::format("{}, line {}: {}", shown_name(path), entry->line, entry->record.error().message)};
    }

    const Record& record = *entry->record;
    players.host = record.game.position().side();
    PlaySession session{players_in(record).value_or(players), record.game, record.fen};
    if (!session.is_over() && (record.result == "1-0" || record.result == "0-1")) {
        session.resign(record.result == "1-0" ? Side::black : Side::white);
    }
    std::string remarks;
    for (const Notice& notice : reader.notices()) remarks += fmt::format(" Line {}: {}.", notice.line, notice.message);
    // A pipe might never say whether it has more.
    if (const auto next = fs::is_regular_file(path, ignored) ? reader.next() : std::nullopt) {
        remarks += fmt::format(" Only its first entry is used; there is more at line {}.", next->line);
    }
    return LoadedGame{std::move(session), std::move(remarks)};
}

fs::path unused_file_name() {
    std::error_code ignored;
    fs::path path = fmt::format("{}.pgn", default_file_stem);
    for (int number = 2; fs::exists(fs::symlink_status(path, ignored)); ++number) {
        path = fmt::format("{}-{}.pgn", default_file_stem, number);
    }
    return path;
}

fs::path last_game_path() {
    const fs::path state = platform::user_state_folder();
    return state.empty() ? state : state / "merel" / "last-game.pgn";
}

std::string shown_name(const fs::path& path) { return printable(path.string()); }

}  // namespace merel::play
