// A pocket file beside the whole ordinary tables: whether they agree in games, and what its answers cost.
#include <fmt/format.h>

#include <map>

#include "engine/analysis/prober.hpp"
#include "engine/platform/dice.hpp"
#include "engine/searcher.hpp"
#include "engine/tables/tablebase.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/session/table_folder.hpp"
#include "tools/cli/common_flags.hpp"

namespace merel {
namespace {

class Comparison {
public:
    Comparison(const std::filesystem::path& folder, const std::filesystem::path& file)
        : ordinary_(folder, {}), pocket_(std::make_shared<Tablebase>(file, Rules{})) {
        timed("opening", [&] { return pocket_->probe_verdict({}); });
        sources_.prepare({}, pocket_.get());
    }

    // The pocket tables play one side of every other game, against players of any skill.
    void play(std::uint64_t seed, const Limits& limits) {
        Dice dice{seed};
        const std::array skills{dice.below(max_skill), dice.below(max_skill)};
        Game game;
        while (!game.outcome()) {
            compare(game);
            const int side = index_of(game.position().side());
            const bool is_perfect = seed % 4 == static_cast<std::uint64_t>(side) && game.moves().size() >= 4;
            game.play(is_perfect
                          ? perfect_turn(game, limits)
                          : searcher_.run(game, limits, {.seed = dice.next(), .skill = skills[side]}).best_move());
        }
    }

    [[nodiscard]] int report() {
        for (auto& [what, times] : times_) {
            std::ranges::sort(times);
            fmt::print("{:<36}{:7}  median {:7.2f} ms  99% {:7.2f}  worst {:7.2f}\n", what, times.size(),
                       times[times.size() / 2], times[times.size() * 99 / 100], times.back());
        }
        fmt::print("{} answers compared, {} wrong or unknown\n", compared_, faults_);
        return faults_ == 0 ? exit_done : exit_failed;
    }

private:
    template <typename Work>
    std::invoke_result_t<Work> timed(const std::string& what, const Work& work) {
        const auto start = std::chrono::steady_clock::now();
        const auto result = work();
        times_[what].push_back(
            std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count());
        return result;
    }

    void expect(bool is_right, const Setup& setup) {
        ++compared_;
        if (is_right) return;
        ++faults_;
        fmt::print("They differ in {}\n", to_text(setup));
    }

    void compare(const Game& game) {
        const Setup& setup = game.current();
        const std::string phase = setup.position.hands() > 0 ? "placing: " : "moving: ";
        const auto verdict = timed(phase + "a result", [&] { return pocket_->probe_verdict(setup); });
        expect(verdict && verdict == ordinary_.probe_verdict(setup), setup);
        const auto value = timed(phase + "with its plies", [&] { return pocket_->probe(setup); });
        expect(value == ordinary_.probe(setup) || (!value && setup.position.hands() > 0), setup);

        const auto turns = timed(phase + "the result of every turn", [&] {
            std::vector<std::pair<Setup, std::optional<Verdict>>> all;
            for (const Move move : game.legal_moves()) {
                const Setup next = after_turn(setup, move, game.rules());
                all.emplace_back(next, pocket_->probe_verdict(next));
            }
            return all;
        });
        for (const auto& [next, result] : turns) expect(result && result == ordinary_.probe_verdict(next), next);
        timed(phase + "probe --moves", [&] { return probe_position(sources_, game, {}, true); });
    }

    Move perfect_turn(const Game& game, const Limits& limits) {
        const Move move =
            timed("playing a turn", [&] { return searcher_.run(game, limits, {.tables = pocket_}).best_move(); });
        TableSources truth;
        truth.prepare({}, &ordinary_);
        expect(result_of_turn(truth, game, move) == probe_position(truth, game, {}, false).value.result,
               game.current());
        return move;
    }

    Tablebase ordinary_;
    std::shared_ptr<const Tablebase> pocket_;
    TableSources sources_;
    Searcher searcher_;
    std::map<std::string, std::vector<double>> times_;  // in milliseconds
    int compared_ = 0;
    int faults_ = 0;
};

int measure_pocket(const Flags& flags) {
    Comparison comparison{read_needed_tables(flags, find_table_folder()), value_of(flags, "pocket").value};
    const Limits limits{.nodes = value_of(flags, "nodes").count(1, 1'000'000'000)};
    const std::uint64_t seed = value_of(flags, "seed").seed();
    for (int game = value_of(flags, "games").count(0, 1'000'000); game > 0; --game)
        comparison.play(seed + game, limits);
    return comparison.report();
}

}  // namespace
}  // namespace merel

int main(int argc, char** argv) {
    const merel::Subcommand command{
        .name = "pocket_bench",
        .usage = "pocket_bench [options]",
        .about = "Compares a pocket file with the ordinary tables in the positions of games, and times it.",
        .flags = {{"tables", "DIR", "the whole game; by default where merel solve writes"},
                  {"pocket", "FILE", "the whole game too", "build-dist/nine.mpk"},
                  {"games", "N", "to play", "200"},
                  {"seed", "N", "chooses them", "0"},
                  {"nodes", "N", "for each turn", "30000"}},
        .run = merel::measure_pocket};
    return merel::run_program(command, {argv + 1, argv + argc});
}
