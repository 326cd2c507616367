#include <algorithm>
#include <iostream>
#include <random>

#include "engine/analysis/table_puzzles.hpp"
#include "engine/platform/standard_streams.hpp"
#include "protocol/explain/puzzle_record.hpp"
#include "protocol/notation/notation.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/play/front_ends.hpp"
#include "tools/play/saved_game.hpp"

namespace merel::play {
namespace {

// What the options say comes before what a file says.
Players read_players(const Flags& flags, Players players) {
    if (has_flag(flags, "level")) {
        players = value_or_usage_error(players.with_strength(value_of(flags, "level").value, "--level"));
    }
    if (has_flag(flags, "skill")) players = {Level::max, players.host, value_of(flags, "skill").count(0, max_skill)};
    if (has_flag(flags, "two-players")) players = {std::nullopt, players.host};
    if (has_flag(flags, "first")) players.host = Side::white;
    if (has_flag(flags, "second")) players.host = Side::black;
    return players;
}

// An empty path means the last game.
PlaySession resume_game(std::filesystem::path path, const Rules& rules) {
    if (path.empty() && !std::filesystem::exists(path = last_game_path())) {
        throw std::runtime_error{"there is no last game to resume; name a file, as in --resume game.pgn"};
    }
    Result<LoadedGame> loaded = load_game(path, {}, rules);
    if (!loaded) throw std::runtime_error{loaded.error().message};
    if (!loaded->remarks.empty()) std::cerr << "Loaded " << shown_name(path) << '.' << loaded->remarks << '\n';
    return std::move(loaded->session);
}

PlaySession read_session(const Flags& flags) {
    refuse_together(flags, "first", "second");
    refuse_together(flags, "level", "skill");
    refuse_together(flags, "level", "two-players");
    refuse_together(flags, "skill", "two-players");
    refuse_together(flags, "resume", "position");
    const Record start = read_position(flags);
    const auto file = find_value(flags, "resume");
    PlaySession session = file ? resume_game(file->value, start.game.rules())
                               : PlaySession{{.host = start.game.position().side()}, start.game, start.fen};
    session.set_players(read_players(flags, session.players()));
    return session;
}

bool is_puzzle_file(const std::filesystem::path& path) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
    std::ifstream file{path, std::ios::binary};
    const std::optional<Entry> first = file ? RecordReader{file}.next() : std::nullopt;
    return first && first->record && is_puzzle(*first->record);
}

// None unless puzzles are asked for, by the flag or by a file of them.
std::optional<Quiz> read_quiz(const Flags& flags, std::uint64_t seed) {
    refuse_together(flags, "puzzles", "resume");
    const auto file = find_value(flags, has_flag(flags, "puzzles") ? "puzzles" : "resume");
    if (!file || (!has_flag(flags, "puzzles") && !is_puzzle_file(file->value))) return std::nullopt;
    for (const char* name : {"level", "skill", "first", "second", "two-players", "position"}) {
        if (has_flag(flags, name)) throw UsageError{std::string{"--"} + name + " is for games, not for puzzles"};
    }
    std::vector<std::string> notices;
    std::vector<PuzzleRecord> found;
    if (file->value.empty()) {
        tables::TablebaseCache tables{read_tables(flags)};
        const PuzzleSelection selection{.seed = seed != 0 ? seed : std::random_device{}()};
        for (Puzzle& puzzle : puzzles_from_tables(selection, read_rules(flags), tables))
            found.push_back({std::move(puzzle)});
    } else {
        std::ifstream stream = open_to_read(file->value);
        RecordReader reader{stream, read_rules(flags)};
        while (const std::optional<Entry> entry = next_entry(reader, file->value, notices)) {
            Result<PuzzleRecord> puzzle = entry->record ? puzzle_in(*entry->record) : entry->record.error();
            if (!puzzle)
                throw std::runtime_error{file->value + ", line " + std::to_string(entry->line) + ": " +
                                         puzzle.error().message};
            found.push_back(std::move(*puzzle));
        }
    }
    for (const std::string& notice : notices) std::cerr << notice << '\n';
    if (found.empty()) throw std::runtime_error{"there is no puzzle under these rules"};
    return Quiz{std::move(found)};
}

int run(const Flags& flags) {
    constexpr int one_hour = 3'600'000;
    const auto seed = static_cast<std::uint64_t>(value_of(flags, "seed").integer(0, INT64_MAX));
    Opponent opponent{seed, Milliseconds{value_of(flags, "movetime").count(0, one_hour)}, read_tables(flags)};
    std::optional<Quiz> quiz = read_quiz(flags, seed);
    Controller controller{quiz ? quiz->pose() : read_session(flags), opponent, read_fen_format(flags)};
    if (quiz) controller.start_quiz(std::move(*quiz));
    constexpr std::array choose_a_game{"level",       "skill",  "first",    "second",
                                       "two-players", "resume", "position", "puzzles"};
    const bool needs_menu =
        std::ranges::none_of(choose_a_game, [&](const char* name) { return has_flag(flags, name); });
    const bool all_accepted = (!has_flag(flags, "plain") && play_on_screen(controller, needs_menu)) ||
                              play_in_lines(controller, std::cin, std::cout);
    if (controller.quiz()) std::cout << controller.quiz()->score_phrase() << std::endl;
    // A person's slip is part of the game, but a script should learn that its turns were not played.
    return all_accepted || platform::is_terminal(platform::Stream::input) ? exit_done : exit_failed;
}

}  // namespace
}  // namespace merel::play

merel::Subcommand merel::play_command() {
    return {.name = "play",
            .summary = "a game in the terminal",
            .usage = "merel play [FILE] [options]",
            .about =
                "A game in the terminal, against the computer or a friend. Without options it opens with a menu.\n"
                "Use the mouse, the arrow keys and Enter, or type turns like d6 and d6-d5.\n"
                "Piped, it reads and writes plain lines.",
            .flags = with_rule_flags({
                {"level", "easy|medium|hard|max", "how well the computer plays", "easy"},
                {"skill", "N", "the same in finer steps, from 0 (easy) to 20 (max)"},
                {"first", "", "move first, as Blue (the default)"},
                {"second", "", "move second, as White"},
                {"two-players", "", "two people at one keyboard"},
                {"resume", "[FILE]", "carry on with a saved game; by default the last"},
                {"puzzles", "[FILE]", "solve those that merel puzzles wrote; by default ten new ones"},
                position_flag,
                tables_flag(),
                fen_format_flag,
                {"seed", "N", "repeat the computer's choices; 0 for new ones each time", "0"},
                {"movetime", "MS", "how long max thinks", "1000"},
                {"plain", "", "plain lines, even on a terminal"},
            }),
            .run = play::run,
            .positional = "resume"};
}
