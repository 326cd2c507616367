#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <random>
#include <set>

#include "engine/analysis/parallel.hpp"
#include "engine/analysis/puzzle.hpp"
#include "engine/platform/dice.hpp"
#include "engine/rules/symmetry.hpp"
#include "protocol/explain/puzzle_record.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/session/table_folder.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/run_log.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/platform/signals.hpp"
#include "tools/platform/start.hpp"

namespace merel::puzzles {
namespace {

constexpr int most_puzzles = 100'000;

// Gathers puzzles, and writes them at the end, the easiest first. Until then they also go to a file beside the output,
// which an interruption leaves.
class PuzzleSet {
public:
    PuzzleSet(const PuzzleSelection& selection, const std::string& path)
        : count_(selection.count), dice_(selection.seed), output_(path) {
        platform::say_if_stopped(
            has_file()
                ? "\nmerel: interrupted before any puzzle was found\n"
                : "\nmerel: interrupted, and nothing was written. With --output, puzzles are kept as they are found\n");
    }

    // Of more than are wanted, each is as likely to stay.
    void add(PuzzleRecord puzzle) {
        ++found_;
        if (has_file()) {
            output_.write(to_pgn(puzzle, found_));
            output_.flush();
            output_.keep_if_stopped("puzzles found");
        }
        if (found_ <= count_) {
            puzzles_.push_back(std::move(puzzle));
        } else if (const std::size_t place = dice_() % found_; place < count_) {
            puzzles_[place] = std::move(puzzle);
        }
    }

    void write() {
        std::ranges::stable_sort(puzzles_, {}, [](const PuzzleRecord& one) { return one.puzzle.difficulty; });
        std::optional<Output> sorted;
        Output& output = has_file() ? sorted.emplace(output_.path()) : output_;
        for (std::size_t index = 0; index < puzzles_.size(); ++index) output.write(to_pgn(puzzles_[index], index + 1));
        output.commit();
    }

    [[nodiscard]] const std::vector<PuzzleRecord>& puzzles() const { return puzzles_; }

private:
    [[nodiscard]] bool has_file() const { return !output_.unfinished_path().empty(); }

    std::size_t count_;
    Dice dice_;
    Output output_;
    std::vector<PuzzleRecord> puzzles_;
    std::size_t found_ = 0;
};

PuzzleSelection read_selection(const Flags& flags) {
    PuzzleSelection selection;
    selection.count = find_integer(flags, "count", 1, most_puzzles)
                          .value_or(has_flag(flags, "file") ? most_puzzles : static_cast<int>(selection.count));
    selection.seed = value_of(flags, "seed").integer(0, std::numeric_limits<std::int64_t>::max());
    if (selection.seed == 0) selection.seed = 1 + std::random_device{}() % 999'999;
    if (const auto grade = find_value(flags, "difficulty")) {
        selection.difficulty = static_cast<Difficulty>(grade->choice(difficulty_names));
    }
    if (const auto goal = find_value(flags, "goal")) {
        selection.goal = goal->choice({"win", "draw"}) == 0 ? Verdict::win : Verdict::draw;
    }
    const int most_stones = 2 * stones_of(read_rules(flags).variant);
    selection.most_stones =
        static_cast<int>(find_integer(flags, "max-stones", 2 * fewest_stones, most_stones).value_or(most_stones));
    return selection;
}

void refuse_other_sources_flags(const Flags& flags) {
    if (has_flag(flags, "file")) {
        if (has_flag(flags, "max-stones"))
            throw UsageError{"--max-stones is for puzzles from the tables; name no file"};
        return;
    }
    for (const char* name : {"player", "nodes", "input-format"}) {
        if (has_flag(flags, name)) throw UsageError{fmt::format("--{} is for puzzles from games; name a file", name)};
    }
}

// Returns whether there were as many as are wanted.
bool add_from_tables(PuzzleSet& set, const Flags& flags, const PuzzleSelection& selection,
                     tables::TablebaseCache& tables, RunLog& log) {
    const Rules rules = read_rules(flags);
    const auto found = puzzles_from_tables(selection, rules, tables, [&](const Puzzle& puzzle) { set.add({puzzle}); });
    log.note_damaged_tables();
    if (found.size() == selection.count) return true;
    log.note(fmt::format("merel: the tables at hand give {} such puzzles; {} writes all for these rules\n",
                         found.empty() ? "no" : "no more", solve_command_for(rules)));
    return false;
}

// For each side, whether its mistakes count. Without a player's name, all do but those of `merel play`'s computer.
std::array<bool, 2> sides_of(const std::string& player, const Record& record) {
    const auto is_wanted = [&](const std::string& name) {
        return player.empty() ? !name.starts_with("Merel (") : equals_ignoring_case(name, player);
    };
    return {is_wanted(player_name(record, Side::white)), is_wanted(player_name(record, Side::black))};
}

// Returns whether all entries were good.
bool add_from_games(PuzzleSet& set, const Flags& flags, const PuzzleSelection& selection,
                    tables::TablebaseCache& tables, RunLog& log, Inputs inputs) {
    const auto nodes = find_integer(flags, "nodes", 1, std::numeric_limits<std::int32_t>::max());
    const AnalysisSettings settings{.limits = {.nodes = nodes.value_or(default_analysis_nodes)},
                                    .threads = read_threads(flags),
                                    .detail = {.adapts_nodes = !nodes}};
    const std::string player = find_value(flags, "player").value_or(Setting{}).value;
    Analyser puzzle_analyser{settings.limits, settings.hash_mb, tables};
    std::set<std::pair<Variant, Key>> seen;
    std::size_t games = 0;
    std::size_t mistakes = 0;
    const auto add_puzzles_of = [&](const Review& review) {
        const Record& record = review.record;
        const Rules& rules = record.game.rules();
        const std::array wanted = sides_of(player, record);
        ++games;
        for (std::size_t index = 0; index < review.findings.size(); ++index) {
            const Finding& turn = review.findings[index];
            if (judge(turn) < Judgement::mistake || !wanted[index_of(turn.mover())]) continue;
            ++mistakes;
            if (!seen.emplace(rules.variant, canonical(turn.setup.position).key).second) continue;
            std::optional<Puzzle> puzzle = puzzle_from_turn(rules, turn, puzzle_analyser);
            if (!puzzle || !selection.admits(*puzzle)) continue;
            set.add({std::move(*puzzle), review.colours,
                     fmt::format("{} - {}, where {} was played", player_name(record, Side::white),
                                 player_name(record, Side::black), turn_text(review, index))});
        }
    };

    ParallelAnalyser analyser{settings, tables, [&](std::size_t positions) { log.catch_up(positions); }};
    while (std::optional<InputEntry> input = inputs.next()) {
        Result<Record>& record = input->entry.record;
        if (record && !input->is_game()) record = Error{"a position without turns has no mistakes; give a game"};
        const bool is_wanted = record && sides_of(player, *record) != std::array{false, false};
        AnalysisRequest request{is_wanted ? record->game : Game{}};
        analyser.add(std::move(request), [&, read = std::move(*input)](std::vector<Finding> turns) {
            log.note_entry(read);
            if (!turns.empty()) add_puzzles_of({*read.entry.record, std::move(turns)});
        });
    }
    analyser.finish();
    log.note(inputs.last_notices());
    if (games == 0 && !player.empty()) throw std::runtime_error{"no game has the player " + quote(player)};
    log.remark(fmt::format("Found {} in {}; those with exactly one solution make puzzles.\n",
                           counted(mistakes, "mistake"), counted(games, "game")));
    return log.exit_status() == exit_done;
}

std::string set_summary(const std::vector<PuzzleRecord>& puzzles, std::uint64_t seed) {
    const auto of = [&](Difficulty grade) {
        return std::ranges::count_if(puzzles, [&](const PuzzleRecord& one) { return one.puzzle.difficulty == grade; });
    };
    std::string text =
        fmt::format("Made {} with --seed {}: {} easy, {} medium, {} hard.\n", counted(puzzles.size(), "puzzle"), seed,
                    of(Difficulty::easy), of(Difficulty::medium), of(Difficulty::hard));
    const auto is_estimated = [](const PuzzleRecord& one) { return !one.puzzle.exact; };
    const auto estimated = std::ranges::find_if(puzzles, is_estimated);
    if (estimated == puzzles.end()) return text;
    return text + fmt::format("Judged by search: {}. {}\n", std::ranges::count_if(puzzles, is_estimated),
                              solve_advice(estimated->puzzle.game.rules()));
}

int run(const Flags& flags) {
    refuse_other_sources_flags(flags);
    const std::string path = read_output_path(flags, {"pgn"});
    const PuzzleSelection selection = read_selection(flags);
    const std::vector<Source> sources = has_flag(flags, "file") ? read_sources(flags, path) : std::vector<Source>{};
    tables::TablebaseCache tables{read_tables(flags)};
    RunLog log{flags, tables, [] {}};
    PuzzleSet set{selection, path};
    const bool is_whole =
        sources.empty() ? add_from_tables(set, flags, selection, tables, log)
                        : add_from_games(set, flags, selection, tables, log, {sources, read_record_options(flags)});
    if (set.puzzles().empty()) {
        log.note("There is no puzzle, so nothing was written.\n");
    } else {
        set.write();
        log.remark(set_summary(set.puzzles(), selection.seed));
        if (!path.empty()) log.remark("To solve them: merel play " + platform::shell_word(path) + "\n");
    }
    return is_whole ? exit_done : exit_failed;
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
                input_format_flag(),
                tables_flag(),
                threads_flag,
                {"quiet", "", "no progress and no summary", "", "q"},
            }),
            .run = puzzles::run,
            .positional = "file"};
}
