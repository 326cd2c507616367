#include <algorithm>
#include <iostream>
#include <random>
#include <variant>

#include "engine/analysis/table_puzzles.hpp"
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

using Opening = std::variant<PlaySession, Quiz>;

Quiz new_quiz(const PlayOptions& options) {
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
    return Quiz{std::move(puzzles)};
}

Quiz read_quiz(GameReader& reader) {
    std::vector<PuzzleRecord> puzzles;
    do {
        Result<PuzzleRecord> puzzle = puzzle_in(reader.record());
        if (!puzzle) reader.refuse(puzzle.error());
        puzzles.push_back(std::move(*puzzle));
    } while (reader.advance());
    return Quiz{std::move(puzzles)};
}

Opening read_file(const std::filesystem::path& path, const ReadOptions& reading, bool must_be_puzzles) {
    GameReader reader{path, reading};
    const bool is_quiz = must_be_puzzles || is_puzzle(reader.record());
    Opening opening = is_quiz ? Opening{read_quiz(reader)} : PlaySession{{}, reader.record()};
    const std::string remarks = reader.remarks();
    if (!remarks.empty()) std::cerr << "Loaded " << shown_name(path) << '.' << remarks << '\n';
    return opening;
}

Opening read_opening(const Flags& flags, PlayOptions& options, LastGame& last_game) {
    const bool wants_puzzles = has_flag(flags, "puzzles");
    if (const auto file = find_value(flags, wants_puzzles ? "puzzles" : "resume")) {
        if (file->value.empty()) return wants_puzzles ? Opening{new_quiz(options)} : last_game.resume();
        Opening opening = read_file(file->value, options.reading, wants_puzzles);
        options.reading.format.reset();  // it was meant for that file
        return opening;
    }
    if (!has_flag(flags, "position")) return PlaySession{{}, Game{options.reading.rules}};
    Record record = read_position(flags);
    if (const auto refusal = check_playable(record)) throw UsageError{refusal->message};
    return PlaySession{{}, std::move(record)};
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
    Opening opening = read_opening(flags, options, last_game);

    Controller controller{{{}, Game{}}, std::move(options)};
    const auto game_flag = std::ranges::find_if(game_flags, [&](auto name) { return has_flag(flags, name); });
    if (auto* const session = std::get_if<PlaySession>(&opening)) {
        session->set_players(read_players(flags, session->players()));
        controller.start_session(std::move(*session));
    } else if (game_flag != game_flags.end()) {
        throw UsageError{std::string{"--"} + *game_flag + " is for games, not for puzzles"};
    } else {
        controller.start_quiz(std::get<Quiz>(std::move(opening)));
    }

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
