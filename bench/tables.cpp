// Play with a folder of solved tables: what its traps win, how fast it wins, and what a turn costs. Linux only.
#include <fmt/format.h>

#include <fstream>
#include <set>

#include "engine/platform/environment.hpp"
#include "engine/searcher.hpp"
#include "engine/tables/folder_listing.hpp"
#include "engine/tables/tablebase.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/session/table_folder.hpp"
#include "tests/support/sparring.hpp"
#include "tests/support/table_positions.hpp"
#include "tools/cli/common_flags.hpp"

namespace merel::test {
namespace {

// Reads each file once, so that no timed turn waits for the disk.
void warm_files(const std::filesystem::path& folder, const Rules& rules) {
    std::vector<char> buffer(1 << 20);
    for (const tables::TableName& name : tables::FolderListing{folder}.all()) {
        if (name != tables::TableName{name.id, rules, name.metric}) continue;
        std::ifstream file{folder / name.file_name(), std::ios::binary};
        while (file.read(buffer.data(), std::ssize(buffer))) continue;
    }
}

// Plays perfect turns, and keeps account of them.
class TimedPerfectPlayer {
public:
    TimedPerfectPlayer(std::shared_ptr<const Tablebase> solved, Limits limits)
        : solved_(std::move(solved)), limits_(std::move(limits)) {}

    Move operator()(const Game& game, std::uint64_t seed) {
        if (!solved_->probe_verdict(game.current())) throw std::runtime_error{"a table is missing or damaged"};
        const auto start = std::chrono::steady_clock::now();
        const Move move = searcher_.run(game, limits_, {.seed = seed, .tables = solved_}).best_move();
        const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
        turns_.push_back({taken.count(), game.current()});
        most_megabytes_ = std::max(most_megabytes_, static_cast<double>(platform::memory_use().own_kb) / 1024);
        return move;
    }

    // Of the turns since the last call.
    void print_times(std::string_view title) {
        if (turns_.empty()) return;
        std::ranges::sort(turns_, {}, &Turn::milliseconds);
        const auto at = [&](std::size_t percent) { return turns_[(turns_.size() - 1) * percent / 100].milliseconds; };
        fmt::print("{}: {} turns, median {:.2f} ms, 99% within {:.1f} ms, worst {:.1f} ms at {}\n", title,
                   turns_.size(), at(50), at(99), at(100), to_text(turns_.back().setup));
        turns_.clear();
    }

    [[nodiscard]] double most_megabytes() const { return most_megabytes_; }

private:
    struct Turn {
        double milliseconds;
        Setup setup;
    };

    std::shared_ptr<const Tablebase> solved_;
    Limits limits_;
    Searcher searcher_;
    std::vector<Turn> turns_;
    double most_megabytes_ = 0;
};

// Perfect too, but it sets no traps.
Player any_draw_player(const std::shared_ptr<const Tablebase>& solved) {
    return [solved, searcher = std::make_shared<Searcher>(1)](const Game& game, std::uint64_t seed) {
        std::vector<Move> draws;
        if (solved->probe_verdict(game.current()) == Verdict::draw) {
            for (const Move move : game.legal_moves()) {
                const Setup next = after_turn(game.current(), move, game.rules());
                if (solved->probe_verdict(next) == Verdict::draw) draws.push_back(move);
            }
        }
        return draws.empty() ? searcher->run(game, {.depth = 4}, {.tables = solved}).best_move()
                             : any_of(draws, game, seed);
    };
}

void play_against_search(std::string_view title, const Player& player, int games, int depth, const Rules& rules) {
    if (games == 0) return;
    Searcher searcher{1};
    std::set<std::string> openings;
    const Player opponent = [&](const Game& game, std::uint64_t seed) {
        if (game.moves().size() < 2) searcher.clear();
        if (game.moves().size() / 2 == 5) openings.insert(to_text(game.current()));
        return searcher.run(game, {.depth = depth}, {.seed = seed}).best_move();
    };
    const Tally tally = spar(player, opponent, games, rules);
    fmt::print("{} against depth {}: {} won, {} drawn, {} lost, from {} different positions at the sixth move\n", title,
               depth, tally.wins, tally.draws, tally.losses, openings.size());
}

// Where careless games are first decided, or a little later.
std::vector<Setup> decided_positions(const Tablebase& solved, int count) {
    std::vector<Setup> found;
    const Player careless = level_player(Level::medium);
    for (std::uint64_t seed = 1; std::ssize(found) < count; ++seed) {
        Game game{solved.rules()};
        const std::size_t earliest = 6 + seed % 30;
        while (!game.outcome() &&
               (game.moves().size() < earliest || solved.probe_verdict(game.current()) != Verdict::win)) {
            game.play(careless(game, seed));
        }
        if (!game.outcome()) found.push_back(game.current());
    }
    return found;
}

// Plays from won positions: with tables and without, as the winner and as the loser, against a search without them.
void play_decided(const std::shared_ptr<const Tablebase>& solved, int count, const Limits& limits) {
    if (count == 0) return;
    struct Totals {
        int won = 0;
        std::size_t plies = 0;
    };
    std::array<Totals, 3> totals;  // neither has tables, the winner has, the loser has
    std::array<int, 2> mates{};    // announced without tables and with them, in the positions of the first game
    int compared = 0;
    std::array<Searcher, 2> searchers;
    for (const Setup& start : decided_positions(*solved, count)) {
        std::array<Game, 3> games;
        for (std::size_t kind = 0; kind < games.size(); ++kind) {
            Game& game = games[kind] = Game{solved->rules(), start};
            for (Searcher& searcher : searchers) searcher.clear();
            while (!game.outcome()) {
                const std::size_t side = game.moves().size() % 2;
                game.play(
                    searchers[side].run(game, limits, {.tables = kind == side + 1 ? solved : nullptr}).best_move());
            }
        }
        const auto is_won = [&](const Game& game) { return game.outcome()->winner == start.position.side(); };
        const bool all_won = std::ranges::all_of(games, is_won);
        compared += all_won ? 1 : 0;
        for (std::size_t kind = 0; kind < games.size(); ++kind) {
            totals[kind].won += is_won(games[kind]) ? 1 : 0;
            if (all_won) totals[kind].plies += games[kind].moves().size();
        }
        for (Game& game = games[0]; game.undo();) {
            for (const bool has_tables : {false, true}) {
                searchers[0].clear();
                const Report report = searchers[0].run(game, limits, {.tables = has_tables ? solved : nullptr});
                mates[has_tables ? 1 : 0] += is_mate(report.lines.front().score) ? 1 : 0;
            }
        }
    }
    const std::array<std::string_view, 3> titles{"Neither has tables", "The winner has", "The loser has"};
    for (std::size_t kind = 0; kind < totals.size(); ++kind) {
        fmt::print("{}: {} of {} won; {:.1f} plies in the {} that were won each time\n", titles[kind], totals[kind].won,
                   count, static_cast<double>(totals[kind].plies) / compared, compared);
    }
    fmt::print("Mates announced: {} without tables, {} with them\n", mates[0], mates[1]);
}

// Games never reach most of these, nor any that is lost.
void play_scattered(TimedPerfectPlayer& player, int per_table, const Rules& rules) {
    std::mt19937_64 random{1};
    for (int round = 0; round < per_table; ++round) {
        for (const tables::TableId id : tables::all_tables(rules.variant)) {
            if (const Game game{rules, {position_in(id, random)}}; !game.outcome()) player(game, 0);
        }
    }
}

int measure_tables(const Flags& flags) {
    const std::filesystem::path folder = read_needed_tables(flags, find_table_folder());
    const Rules rules = read_rules(flags);
    const int games = value_of(flags, "games").count(0, 1'000'000);
    const int depth = value_of(flags, "depth").count(1, max_depth);
    const int per_table = value_of(flags, "scattered").count(0, 10'000);
    const Limits limits{.nodes = value_of(flags, "nodes").count(1, 1'000'000'000)};

    warm_files(folder, rules);
    const auto solved = std::make_shared<const Tablebase>(folder, rules);
    TimedPerfectPlayer perfect{solved, limits};
    play_against_search("Traps", std::ref(perfect), games, depth, rules);
    play_against_search("Any draw", any_draw_player(solved), games, depth, rules);
    perfect.print_times("In those games");
    play_decided(solved, value_of(flags, "decided").count(0, 100'000), limits);
    play_scattered(perfect, per_table, rules);
    perfect.print_times("Scattered stones");
    fmt::print("Memory beyond the mapped files: at most {:.0f} MB\n", perfect.most_megabytes());
    return exit_done;
}

}  // namespace
}  // namespace merel::test

int main(int argc, char** argv) {
    const merel::Subcommand command{
        .name = "tables_bench",
        .usage = "tables_bench [options]",
        .about = "Measures perfect play: games won by its traps, the length of wins, time a turn, and memory.",
        .flags = merel::with_rule_flags({{"tables", "DIR", "the whole game; by default where merel solve writes"},
                                         {"games", "N", "for each way of choosing a draw", "1000"},
                                         {"depth", "N", "of the opponent, who has no tables", "4"},
                                         {"nodes", "N", "for each other turn", "30000"},
                                         {"decided", "N", "won positions to play out", "200"},
                                         {"scattered", "N", "random positions from each table", "5"}}),
        .run = merel::test::measure_tables};
    return merel::run_program(command, {argv + 1, argv + argc});
}
