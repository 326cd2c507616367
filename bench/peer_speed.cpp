// Merel's speed beside other engines', in one run, on the same positions of all three phases.
#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <random>

#include "engine/searcher.hpp"
#include "tools/match/player.hpp"

namespace merel::match {
namespace {

struct Phase {
    std::string_view name;
    Gait gait;
    int depth;
};

constexpr std::array phases{Phase{"placing", Gait::placing, 10}, Phase{"sliding", Gait::sliding, 14},
                            Phase{"flying", Gait::flying, 8}};

// Undecided, with a choice of turns, and a fresh draw count: a search of anything else ends at once.
bool is_worth_searching(const Game& game, Searcher& searcher) {
    return game.legal_moves().size() >= 4 && !is_decisive(searcher.run(game, {.nodes = 50'000}, {}).lines[0].score);
}

// One from each of some random games, so that they do not change with Merel's style of play.
std::vector<Game> positions_of(const Phase& phase, int wanted) {
    std::mt19937_64 random{1};
    Searcher searcher;
    std::vector<Game> positions;
    while (std::ssize(positions) < wanted) {
        Game game;
        std::vector<Position> candidates;
        for (MoveList turns = game.legal_moves(); !turns.empty(); turns = game.legal_moves()) {
            const Position& now = game.position();
            const bool is_even = std::abs(now.total(Side::white) - now.total(Side::black)) <= 2;
            if (is_even && gait_of(now, game.rules()) == phase.gait) candidates.push_back(now);
            // Mills come first in the list. Taking them gets games as far as flying.
            game.play(turns[turns[0].is_capture() ? 0 : random() % turns.size()]);
        }
        if (candidates.empty()) continue;
        const Game candidate{{}, {candidates[random() % candidates.size()]}};
        if (is_worth_searching(candidate, searcher)) positions.push_back(candidate);
    }
    return positions;
}

struct Speed {
    int positions = 0;
    double log_ms_to_depth = 0;
    double nodes = 0;
    double node_ms = 0;

    [[nodiscard]] double ms_to_depth() const { return std::exp(log_ms_to_depth / positions); }
    [[nodiscard]] double nodes_per_second() const { return 1000 * nodes / node_ms; }
    void add(const Speed& other) {
        positions += other.positions;
        log_ms_to_depth += other.log_ms_to_depth;
        nodes += other.nodes;
        node_ms += other.node_ms;
    }
};

Speed measure_speed(client::Client& engine, const Game& game, int first_depth, int least_ms) {
    Speed speed{.positions = 1};
    for (int depth = first_depth; depth <= client::sanmill_max_depth && speed.node_ms < least_ms; ++depth) {
        engine.new_game();
        const client::Answer answer = engine.play(game, {.depth = depth});
        speed.node_ms = std::chrono::duration<double, std::milli>{answer.elapsed - answer.capture_time}.count();
        speed.nodes = static_cast<double>(answer.info.nodes);
        if (depth == first_depth) speed.log_ms_to_depth = std::log(speed.node_ms);
    }
    return speed;
}

void print_speeds(std::string_view phase, const std::vector<Player>& players, const std::vector<Speed>& speeds) {
    for (std::size_t i = 0; i < players.size(); ++i) {
        const bool counts_nodes = speeds[i].nodes > 0;
        fmt::print(
            "{:<12} {:<20} {:>12.2f} {:>11.3f} {:>12} {:>11}\n", phase, players[i].name, speeds[i].ms_to_depth(),
            speeds[0].ms_to_depth() / speeds[i].ms_to_depth(),
            counts_nodes ? fmt::format("{:.0f}", speeds[i].nodes_per_second()) : "-",
            counts_nodes ? fmt::format("{:.2f}", speeds[0].nodes_per_second() / speeds[i].nodes_per_second()) : "-");
    }
    std::fflush(stdout);
}

int compare(Flags flags) {
    const int count = value_of(flags, "positions").count(1, 1000);
    const int deeper = value_of(flags, "deeper").count(-7, 16);
    const int least_ms = value_of(flags, "least-ms").count(1);
    flags.insert(flags.begin(), {"engine", {"cmd=" MEREL_PROGRAM, "proto=uci", "option.TablePath="}});
    const std::vector<Player> players = read_players(flags);
    std::vector<std::unique_ptr<client::Client>> engines;
    engines.reserve(players.size());
    const client::Surroundings patient{.patience = {.ping = std::chrono::hours{1}}};
    for (const Player& player : players)
        engines.push_back(std::make_unique<client::Client>(player.engine, Rules{}, patient));

    fmt::print("{:<12} {:<20} {:>12} {:>11} {:>12} {:>11}\n", "Phase, depth", "Engine", "ms to depth", "Merel/this",
               "nodes/s", "Merel/this");
    std::vector<Speed> overall(players.size());
    for (const Phase& phase : phases) {
        std::vector<Speed> speeds(players.size());
        // The engines take turns, so that a busy spell on the machine slows them alike.
        for (const Game& game : positions_of(phase, count)) {
            for (std::size_t i = 0; i < engines.size(); ++i) {
                speeds[i].add(measure_speed(*engines[i], game, phase.depth + deeper, least_ms));
            }
        }
        print_speeds(fmt::format("{} {}", phase.name, phase.depth + deeper), players, speeds);
        for (std::size_t i = 0; i < speeds.size(); ++i) overall[i].add(speeds[i]);
    }
    print_speeds("all", players, overall);
    return exit_done;
}

}  // namespace
}  // namespace merel::match

int main(int argc, char** argv) {
    const merel::Subcommand command{
        .name = "peer_speed",
        .usage = "peer_speed -engine cmd=PEER proto=... [-engine ...] [flags]",
        .about =
            "Compares Merel, without tables, with each peer. Every search is from a new game, and is timed from "
            "outside.\n"
            "  time to depth: the geometric mean over the positions, at a fixed depth for each phase\n"
            "  nodes a second: as each engine counts them, in the first fixed-depth search that lasts long enough",
        .flags = {merel::match::engine_flag,
                  merel::match::each_flag,
                  {"positions", "N", "of each phase", "8"},
                  {"deeper", "N", "plies to add to each phase's depth", "0"},
                  {"least-ms", "MS", "how long a search must last to count for nodes a second", "50"}},
        .run = merel::match::compare,
        .spelling = merel::Spelling::fastchess};
    return merel::run_program(command, {argv + 1, argv + argc});
}
