#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "protocol/text/words.hpp"
#include "tools/analyse/formats/wording.hpp"
#include "tools/analyse/inputs.hpp"
#include "tools/analyse/review_writer.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/platform/start.hpp"
#include "tools/puzzles/from_games.hpp"
#include "tools/puzzles/from_tables.hpp"
#include "tools/puzzles/puzzle_file.hpp"

namespace merel::puzzles {
namespace {

using analyse::counted;

constexpr int most_puzzles = 100'000;

// What was made, and whether all that was asked for could be done.
struct Harvest {
    std::vector<Puzzle> puzzles;
    bool is_whole = true;
};

Selection read_selection(const Flags& flags) {
    Selection selection;
    selection.count = find_integer(flags, "count", 1, most_puzzles)
                          .value_or(has_flag(flags, "file") ? most_puzzles : static_cast<int>(selection.count));
    selection.seed = value_of(flags, "seed").integer(0, std::numeric_limits<std::int64_t>::max());
    if (selection.seed == 0) selection.seed = 1 + std::random_device{}() % 999'999;
    if (const auto grade = find_value(flags, "difficulty")) {
        selection.difficulty = static_cast<Difficulty>(grade->choice({"easy", "medium", "hard"}));
    }
    if (const auto goal = find_value(flags, "goal")) {
        selection.goal = goal->choice({"win", "draw"}) == 0 ? Verdict::win : Verdict::draw;
    }
    return selection;
}

Harvest harvest_tables(const Flags& flags, const Selection& selection, Console& console) {
    for (const char* name : {"player", "nodes"}) {
        if (has_flag(flags, name)) throw UsageError{fmt::format("--{} is for puzzles from games; name a file", name)};
    }
    const auto most_stones =
        find_integer(flags, "max-stones", 2 * fewest_stones, 2 * stones_of(read_rules(flags).variant));
    std::vector<std::string> problems;
    Harvest harvest{puzzles_from_tables(selection, read_rules(flags), read_tables(flags), problems,
                                        static_cast<int>(most_stones.value_or(point_count)))};
    for (const std::string& problem : problems) console.note("merel: " + problem + "\n");
    harvest.is_whole = harvest.puzzles.size() == selection.count;
    if (!harvest.is_whole) console.note("merel: such puzzles are too rare in these tables to find any more\n");
    return harvest;
}

Harvest harvest_games(const Flags& flags, const Selection& selection, const std::string& output, Console& console) {
    if (has_flag(flags, "max-stones")) throw UsageError{"--max-stones is for puzzles from the tables; name no file"};
    const auto nodes = find_integer(flags, "nodes", 1, std::numeric_limits<std::int32_t>::max());
    const analyse::AnalysisSettings settings{.limits = {.nodes = nodes.value_or(analyse::default_nodes)},
                                             .threads = read_threads(flags),
                                             .tables = read_tables(flags)};
    const std::string player = find_value(flags, "player").value_or(Setting{}).value;
    MistakeCollector collector{selection, settings, player};
    analyse::Inputs inputs{analyse::read_sources(flags, output), read_rules(flags)};
    Harvest harvest;
    std::size_t games = 0;
    const auto next_game = [&] {
        std::optional<analyse::Review> review;
        while ((review = inputs.next())) {
            for (const std::string& notice : review->notices) console.note(notice + "\n");
            const Entry& entry = review->entry;
            if (review->is_game()) {
                if (collector.concerns(*entry.record)) break;
                continue;
            }
            harvest.is_whole = false;
            console.note(fmt::format(
                "{}: error: {}\n", analyse::place_text(*review, entry.line),
                entry.record ? "a position without turns has no mistakes; give a game" : entry.record.error().message));
        }
        games += review ? 1 : 0;
        return review;
    };
    console.postpone_progress();
    run_pipeline(next_game, settings,
                 {.on_review = [&](const analyse::Review& review) { collector.add(review); },
                  .on_wait =
                      [&](std::size_t positions) {
                          if (has_flag(flags, "quiet") || !console.progress_is_due(std::chrono::seconds{5})) return;
                          console.show_progress(counted(positions, "turn") + " analysed");
                      },
                  .on_table_problem = [&](const std::string& problem) { console.note("merel: " + problem + "\n"); }});
    for (const std::string& notice : inputs.last_notices()) console.note(notice + "\n");
    if (games == 0 && !player.empty()) throw std::runtime_error{"no game has the player " + quote(player)};
    if (!has_flag(flags, "quiet")) {
        console.note(fmt::format("Found {} in {}; those with exactly one solution make puzzles.\n",
                                 counted(collector.mistakes(), "mistake"), counted(games, "game")));
    }
    harvest.puzzles = collector.puzzles();
    return harvest;
}

std::string harvest_summary(const std::vector<Puzzle>& puzzles, std::uint64_t seed) {
    const auto of = [&](Difficulty grade) { return std::ranges::count(puzzles, grade, &Puzzle::difficulty); };
    std::string text =
        fmt::format("Made {} with --seed {}: {} easy, {} medium, {} hard.\n", counted(puzzles.size(), "puzzle"), seed,
                    of(Difficulty::easy), of(Difficulty::medium), of(Difficulty::hard));
    const auto estimated = std::ranges::find(puzzles, false, &Puzzle::exact);
    if (estimated == puzzles.end()) return text;
    return text + fmt::format("Judged by search: {}. {}\n", std::ranges::count(puzzles, false, &Puzzle::exact),
                              analyse::solve_advice(estimated->game.rules()));
}

int run(const Flags& flags) {
    std::string path = find_value(flags, "output").value_or(Setting{}).value;
    if (path == "-") path.clear();
    const Selection selection = read_selection(flags);
    Console console;
    const Harvest harvest = has_flag(flags, "file") ? harvest_games(flags, selection, path, console)
                                                    : harvest_tables(flags, selection, console);
    if (harvest.puzzles.empty()) {
        console.note("There is no puzzle, so nothing was written.\n");
    } else {
        analyse::Output output{path};
        output.write(to_puzzle_file(harvest.puzzles));
        output.commit();
        if (!has_flag(flags, "quiet")) {
            console.note(harvest_summary(harvest.puzzles, selection.seed));
            if (!path.empty()) console.note("To solve them: merel play " + platform::shell_word(path) + "\n");
        }
    }
    return harvest.is_whole ? exit_done : exit_failed;
}

}  // namespace
}  // namespace merel::puzzles

merel::Subcommand merel::puzzles_command() {
    return {.name = "puzzles",
            .summary = "make exercises from the mistakes in games, or from the tables",
            .usage = "merel puzzles [FILE...] [options]",
            .about =
                "Makes exercises with exactly one solution, as PGN that merel play poses. They come from the mistakes\n"
                "in the games of each FILE (- is standard input), or without one from the solved endings.\n\n"
                "  merel puzzles --count 20 --difficulty medium -o puzzles.pgn\n"
                "  merel puzzles my-games.pgn --player Anna -o puzzles.pgn\n"
                "  merel play puzzles.pgn",
            .flags = with_rule_flags({
                {"file", "FILE...", "a file of games, as without the flag"},
                {"output", "FILE", "write there, not to standard output", "", "o"},
                {"count", "N", "how many; by default 10 from the tables, and all from games"},
                {"difficulty", "easy|medium|hard", "only these"},
                {"goal", "win|draw", "only those where one turn wins, or where one saves the draw"},
                {"seed", "N", "repeat the choice; 0 for a new one each time", "0"},
                {"player", "NAME", "from games: only this player's mistakes"},
                {"nodes", "N", "from games: nodes to search in each position; by default a million"},
                {"max-stones", "N", "from the tables: the most stones on the board"},
                tables_flag(),
                threads_flag,
                {"quiet", "", "no progress and no summary", "", "q"},
            }),
            .run = puzzles::run,
            .positional = "file"};
}
