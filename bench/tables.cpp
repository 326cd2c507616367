// Perfect play with a folder of solved tables: what its traps win, and what a turn costs. Linux only.
#include <fmt/format.h>

#include <fstream>
#include <set>

#include "engine/searcher.hpp"
#include "engine/tables/folder_listing.hpp"
#include "engine/tables/tablebase.hpp"
#include "protocol/notation/notation.hpp"
#include "tests/support/sparring.hpp"
#include "tests/support/table_positions.hpp"
#include "tools/tables/shared_options.hpp"

namespace merel::test {
namespace {

// Reads each file once, so that no timed turn waits for the disk.
void warm_files(const std::filesystem::path& folder, const Rules& rules) {
    std::vector<char> buffer(1 << 20);
    for (const tables::TableName& name : tables::FolderListing{folder}.tables) {
        if (name != tables::TableName{name.id, rules}) continue;
        std::ifstream file{folder / name.file_name(), std::ios::binary};
        while (file.read(buffer.data(), std::ssize(buffer))) continue;
    }
}

// What the process holds beside mapped files: its own pages, and the kernel's page tables for the mappings.
double own_megabytes() {
    std::ifstream status{"/proc/self/status"};
    double kilobytes = 0;
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with("RssAnon:") || line.starts_with("VmPTE:")) {
            kilobytes += std::stod(line.substr(line.find(':') + 1));
        }
    }
    return kilobytes / 1024;
}

// Plays perfect turns with no limit on their time, and keeps account of them.
class TimedPerfectPlayer {
public:
    explicit TimedPerfectPlayer(std::shared_ptr<const Tablebase> solved) : solved_(std::move(solved)) {}

    Move operator()(const Game& game, std::uint64_t seed) {
        if (!solved_->probe_verdict(game.current())) throw std::runtime_error{"a table is missing or damaged"};
        const auto start = std::chrono::steady_clock::now();
        const Move move = searcher_.run(game, {}, {.seed = seed, .tables = solved_}).best_move();
        const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
        turns_.push_back({taken.count(), game.current()});
        most_megabytes_ = std::max(most_megabytes_, own_megabytes());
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
        return draws.empty() ? searcher->run(game, {}, {.tables = solved}).best_move() : any_of(draws, game, seed);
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

// Games never reach most of these, nor any that is lost.
void play_scattered(TimedPerfectPlayer& player, int per_table, const Rules& rules) {
    std::mt19937_64 random{1};
    for (int round = 0; round < per_table; ++round) {
        for (const tables::TableId id : tables::all_tables()) {
            if (const Game game{rules, {position_in(id, random)}}; !game.outcome()) player(game, 0);
        }
    }
}

int measure_tables(const Arguments& arguments) {
    namespace po = boost::program_options;
    po::options_description options{"Options"};
    auto add = options.add_options();
    add("tables", po::value<std::string>()->value_name("DIR"), "the whole game (default: where merel solve writes)");
    add("games", po::value<std::string>()->value_name("N"), "for each way of choosing a draw (default 1000)");
    add("depth", po::value<std::string>()->value_name("N"), "of the opponent, who has no tables (default 4)");
    add("scattered", po::value<std::string>()->value_name("N"), "random positions from each table (default 5)");
    add_rule_options(options);
    const auto values = parse_arguments(arguments,
                                        "Usage: tables_bench [options]\n"
                                        "Measures perfect play: games won by its traps, time a turn, and memory.",
                                        options);
    if (!values) return exit_done;
    const std::filesystem::path folder = read_folder_option(*values, "tables");
    const Rules rules = read_rule_options(*values);
    const int games = read_number_option(*values, "games", 0, 1'000'000).value_or(1000);
    const int depth = read_number_option(*values, "depth", 1, max_depth).value_or(4);
    const int per_table = read_number_option(*values, "scattered", 0, 10'000).value_or(5);

    warm_files(folder, rules);
    const auto solved = std::make_shared<const Tablebase>(folder, rules);
    TimedPerfectPlayer perfect{solved};
    play_against_search("Traps", std::ref(perfect), games, depth, rules);
    play_against_search("Any draw", any_draw_player(solved), games, depth, rules);
    perfect.print_times("In those games");
    play_scattered(perfect, per_table, rules);
    perfect.print_times("Scattered stones");
    fmt::print("Memory beyond the mapped files: at most {:.0f} MB\n", perfect.most_megabytes());
    return exit_done;
}

}  // namespace
}  // namespace merel::test

int main(int argc, char** argv) {
    return merel::run_program("tables_bench", merel::test::measure_tables, {argv + 1, argv + argc});
}
