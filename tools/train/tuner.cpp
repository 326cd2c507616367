#include "tools/train/tuner.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <string>

#include "engine/book/code.hpp"
#include "engine/platform/dice.hpp"
#include "engine/search/deepening.hpp"
#include "engine/tables/parallel.hpp"

namespace merel::train {
namespace {

constexpr std::size_t positions_in_a_round = 32;
constexpr double first_pace = 0.007;  // the part of its step that a constant moves for each error saved

struct Knob {
    std::string name;
    int* value;
    int step;  // a change that is just large enough to matter
    int least = 0;
    int most = 2000;
};

std::vector<Knob> knobs_of(Tuning& tuning) {
    std::vector<Knob> knobs{{"aspiration_margin", &tuning.aspiration_margin, 6, 2},
                            {"root_rate", &tuning.root_rate, 50}};
    const auto add = [&](const std::string& phase, Selectivity& of) {
        knobs.insert(knobs.end(), {
                                      {phase + "futility_base", &of.futility_base, 20, -40},
                                      {phase + "futility_step", &of.futility_step, 10, 4},
                                      {phase + "drop_base", &of.drop_base, 20, -40},
                                      {phase + "drop_step", &of.drop_step, 10, 4},
                                      {phase + "late_base", &of.late_base, 90, -1000},
                                      {phase + "late_rate", &of.late_rate, 22},
                                      {phase + "shortfall_base", &of.shortfall_base, 20, -100},
                                      {phase + "shortfall_rate", &of.shortfall_rate, 22},
                                      {phase + "first_rate", &of.first_rate, 25},
                                      {phase + "surplus_base", &of.surplus_base, 20, -40},
                                      {phase + "surplus_rate", &of.surplus_rate, 30},
                                      {phase + "calm", &of.calm, 20},
                                      {phase + "refinement", &of.refinement, 14, 0, 64},
                                  });
    };
    add("placing.", tuning.placing);
    add("moving.", tuning.moving);
    return knobs;
}

Tuning tuning_from(const std::vector<double>& values) {
    Tuning tuning;
    const std::vector<Knob> knobs = knobs_of(tuning);
    for (std::size_t i = 0; i < knobs.size(); ++i) {
        *knobs[i].value = std::clamp(static_cast<int>(std::lround(values[i])), knobs[i].least, knobs[i].most);
    }
    return tuning;
}

class Solver {
public:
    bool errs(const CriticalPosition& position, const Tuning& tuning, std::uint64_t nodes, const Evaluator& evaluator) {
        const Game game{{}, position.setup};
        const Limits limits{.nodes = nodes};
        const SearchOptions options;
        const SearchControl control;
        Job job{game, limits, options, control, table_};
        job.tuning = tuning;
        job.evaluator = evaluator;
        table_.clear();
        table_.begin_search();
        deepening_.run(job, 0, {});
        return std::ranges::count(position.good, deepening_.report(job).best_move()) == 0;
    }

private:
    TranspositionTable table_{1};
    Deepening deepening_;
};

// Most positions are solved with any constants, and would only cost time.
std::vector<CriticalPosition> hard_ones(std::span<const CriticalPosition> positions, const Tuning& tuning,
                                        const TuningSettings& settings) {
    const auto solver = std::make_unique<Solver>();
    std::vector<CriticalPosition> hard;
    for (const CriticalPosition& position : positions) {
        const auto errs_with_part = [&](int part) {
            return solver->errs(position, tuning, settings.nodes / part + 1, settings.evaluator);
        };
        if (std::ranges::any_of(std::array{256, 64, 16, 4}, errs_with_part)) hard.push_back(position);
    }
    return hard;
}

}  // namespace

Tuning tune(Tuning start, std::span<const CriticalPosition> positions, const TuningSettings& settings) {
    const std::vector<CriticalPosition> hard = hard_ones(positions, start, settings);
    if (hard.empty()) return start;
    const std::vector<Knob> knobs = knobs_of(start);
    std::vector<double> values;
    values.reserve(knobs.size());
    for (const Knob& knob : knobs) values.push_back(*knob.value);

    std::vector<Solver> solvers(settings.threads);
    Dice dice{settings.seed};
    for (std::size_t round = 0; round < settings.rounds; ++round) {
        std::array<std::vector<double>, 2> sides{values, values};
        for (std::size_t i = 0; i < knobs.size(); ++i) {
            const int shift = dice.below(2) == 0 ? knobs[i].step : -knobs[i].step;
            sides[0][i] += shift;
            sides[1][i] -= shift;
        }
        const std::array tunings{tuning_from(sides[0]), tuning_from(sides[1])};
        const std::uint64_t seed = dice.next();
        std::array<int, positions_in_a_round> saved{};
        tables::parallel_for(saved.size(), settings.threads, [&](std::size_t trial, int worker) {
            Dice own{seed + trial};
            const CriticalPosition& position = hard[own.index_below(hard.size())];
            // The nodes vary, so that no constant is fitted to where a depth happens to end.
            const std::uint64_t nodes = settings.nodes / 2 + own.index_below(settings.nodes) + 1;
            const auto errors = [&](int side) {
                return solvers[worker].errs(position, tunings[side], nodes, settings.evaluator) ? 1 : 0;
            };
            saved[trial] = errors(1) - errors(0);
        });
        const double pace = first_pace * (1 - static_cast<double>(round) / static_cast<double>(settings.rounds));
        const double pull = pace * std::accumulate(saved.begin(), saved.end(), 0);
        for (std::size_t i = 0; i < knobs.size(); ++i) {
            values[i] = std::clamp<double>(values[i] + pull * (sides[0][i] - values[i]), knobs[i].least, knobs[i].most);
        }
    }
    return tuning_from(values);
}

std::size_t count_errors(const Tuning& tuning, std::span<const CriticalPosition> positions,
                         const TuningSettings& settings) {
    const auto solver = std::make_unique<Solver>();
    return std::ranges::count_if(positions, [&](const CriticalPosition& position) {
        return solver->errs(position, tuning, settings.nodes, settings.evaluator);
    });
}

void write_tuning_run(std::ostream& out, const Tablebase& tables, const TrainingSettings& training,
                      std::uint64_t nodes) {
    const std::size_t effort = training.effort;
    const TuningSettings settings{
        .seed = training.seed, .nodes = nodes, .rounds = 100 * effort, .threads = training.threads};
    // Before the book's last ply the search cannot err.
    const std::vector<CriticalPosition> all =
        find_critical_positions(tables, training.seed, 500 * effort, book::last_ply(true));
    const auto unseen = std::span{all}.first(all.size() / 5);
    const Tuning tuned = tune({}, std::span{all}.subspan(unseen.size()), settings);
    write_tuning(out, tuned);
    out << fmt::format("errors in {} other positions: {} before, {} after\n", unseen.size(),
                       count_errors({}, unseen, settings), count_errors(tuned, unseen, settings));
}

void write_tuning(std::ostream& out, Tuning tuning) {
    for (const Knob& knob : knobs_of(tuning)) out << knob.name << '\t' << *knob.value << '\n';
}

}  // namespace merel::train
