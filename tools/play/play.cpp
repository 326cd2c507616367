#include <algorithm>
#include <iostream>
#include <random>

#include "engine/analysis/puzzle.hpp"
#include "engine/platform/standard_streams.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/session/table_folder.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/play/front_ends.hpp"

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

std::vector<PuzzleRecord> new_puzzles(const PlayOptions& options) {
    const Rules& rules = options.reading.rules;
    const std::uint64_t seed = options.seed != 0 ? options.seed : std::random_device{}();
    tables::TablebaseCache tables{options.table_folder};
    std::vector<PuzzleRecord> puzzles;
    for (Puzzle& puzzle : puzzles_from_tables({.seed = seed}, rules, tables)) {
        puzzles.push_back({std::move(puzzle), play_colours});
    }
    for (const TableProblem& problem : tables.take_problems()) std::cerr << to_text(problem) << '\n';
    if (puzzles.empty()) {
        throw std::runtime_error{"no solved ending gives a puzzle under these rules; " + solve_command_for(rules) +
                                 " writes tables"};
    }
    return puzzles;
}

// Puzzles if there are any, or else the game.
struct Opening {
    PlaySession session;
    std::vector<PuzzleRecord> puzzles;
};

Opening read_file(const std::filesystem::path& path, const ReadOptions& reading, bool must_be_puzzles) {
    const auto [entries, remarks] = load_file(path, reading, is_puzzle);
    Opening opening{{{}, *entries.front().record}};
    if (must_be_puzzles || is_puzzle(*entries.front().record)) {
        for (const Entry& entry : entries) {
            const Result<PuzzleRecord> puzzle = puzzle_in(*entry.record);
            if (!puzzle) refuse_entry(path, entry, puzzle.error());
            opening.puzzles.push_back(*puzzle);
        }
    }
    if (!remarks.empty()) std::cerr << "Loaded " << shown_name(path) << '.' << remarks << '\n';
    return opening;
}

Opening read_opening(const Flags& flags, PlayOptions& options, LastGame& last_game) {
    const bool wants_puzzles = has_flag(flags, "puzzles");
    const auto file = find_value(flags, wants_puzzles ? "puzzles" : "resume");
    if (file && !file->value.empty()) {
        Opening opening = read_file(file->value, options.reading, wants_puzzles);
        options.reading.format.reset();  // it was meant for that file
        return opening;
    }
    if (has_flag(flags, "resume")) return {last_game.resume()};
    const PlaySession new_game{{}, Game{options.reading.rules}};
    if (wants_puzzles) return {new_game, new_puzzles(options)};
    if (!has_flag(flags, "position")) return {new_game};
    Record record = read_position(flags);
    return {{{}, std::move(record)}};
}

int run(const Flags& flags) {
    constexpr int one_hour = 3'600'000;
    constexpr std::array game_flags{"level", "skill", "first", "second", "two-players", "position"};
    for (const auto& [one, another] : {std::pair{"first", "second"},
                                       {"level", "skill"},
                                       {"level", "two-players"},
                                       {"skill", "two-players"},
                                       {"resume", "position"},
                                       {"puzzles", "resume"}}) {
        refuse_together(flags, one, another);
    }
    PlayOptions options{.seed = static_cast<std::uint64_t>(value_of(flags, "seed").integer(0, INT64_MAX)),
                        .move_time = Milliseconds{value_of(flags, "movetime").count(0, one_hour)},
                        .table_folder = read_tables(flags),
                        .reading = read_record_options(flags),
                        .fen_format = read_fen_format(flags)};
    LastGame last_game{options.fen_format};
    auto [session, puzzles] = read_opening(flags, options, last_game);
    session.set_players(read_players(flags, session.players()));
    const auto game_flag = std::ranges::find_if(game_flags, [&](auto name) { return has_flag(flags, name); });
    if (!puzzles.empty() && game_flag != game_flags.end()) {
        throw UsageError{std::string{"--"} + *game_flag + " is for games, not for puzzles"};
    }
    Controller controller{std::move(session), std::move(options)};
    if (!puzzles.empty()) controller.start_quiz(Quiz{std::move(puzzles)});

    const bool needs_menu = game_flag == game_flags.end() && !has_flag(flags, "resume") && !controller.quiz();
    const bool is_person = platform::is_terminal(platform::Stream::input);
    const bool all_accepted = (!has_flag(flags, "plain") && play_on_screen(controller, last_game, needs_menu)) ||
                              play_in_lines(controller, std::cin, std::cout, is_person ? &last_game : nullptr);
    if (controller.quiz()) std::cout << controller.quiz()->score_phrase() << std::endl;
    // A person's slip is part of the game, but a script should learn that its turns were not played.
    return all_accepted || is_person ? exit_done : exit_failed;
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
                {"first", "", "move first (the default); in a new game, as Blue"},
                {"second", "", "move second; in a new game, as White"},
                {"two-players", "", "two people at one keyboard"},
                {"resume", "[FILE]", "carry on with a saved game; by default the last"},
                {"puzzles", "[FILE]", "solve those that merel puzzles wrote; by default ten new ones"},
                position_flag,
                input_format_flag(),
                tables_flag(),
                fen_format_flag,
                {"seed", "N", "repeat the computer's choices; 0 for new ones each time", "0"},
                {"movetime", "MS", "how long max thinks", "1000"},
                {"plain", "", "plain lines, even on a terminal"},
            }),
            .run = play::run,
            .positional = "resume"};
}
