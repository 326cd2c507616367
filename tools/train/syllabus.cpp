#include "tools/train/syllabus.hpp"

#include <fmt/format.h>

#include <deque>

#include "tools/train/assessment.hpp"
#include "tools/train/dataset.hpp"
#include "tools/train/lesson.hpp"

namespace merel::train {
namespace {

// Each round plays with the weights so far, and goes on learning from what the games have met.
struct Round {
    std::uint64_t games;
    std::uint64_t examples;
    bool is_kept;  // for the later rounds; the first games are too foolish
};
// Together the games are as many as the memory allows.
constexpr std::array rounds{
    Round{150'000, 20'000'000, false},   Round{500'000, 80'000'000, false},     Round{3'600'000, 300'000'000, true},
    Round{3'600'000, 600'000'000, true}, Round{3'600'000, 1'000'000'000, true}, Round{3'600'000, 10'000'000'000, true},
};

void report(std::ostream& progress, const Weights& weights, Variant variant, const Dataset& data) {
    const auto phases = assess(weights, variant, data.held_out());
    for (std::size_t phase = 0; phase < phases.size(); ++phase) {
        progress << fmt::format("  {} held out, {}: log loss {:.4f}, {:.2f}% wrong\n", phases[phase].positions,
                                phase == 0 ? "placing" : "moving", phases[phase].log_loss, 100 * phases[phase].wrong);
    }
}

}  // namespace

std::unique_ptr<Weights> train_weights(const TrainingSettings& settings, std::ostream& progress) {
    std::uint64_t all_examples = 0;
    for (const Round& round : rounds) all_examples += round.examples;
    std::uint64_t examples_left = all_examples;
    const auto rate = [&] { return static_cast<float>(examples_left) / static_cast<float>(all_examples); };

    learning::Model model{settings.seed};
    std::deque<Dataset> datasets;
    for (std::size_t number = 0; number < rounds.size(); ++number) {
        const Round& round = rounds[number];
        datasets.emplace_back(model.weights(), DatasetSettings{settings.tables, settings.seed * rounds.size() + number,
                                                               round.games * std::min(settings.effort, 100) / 100,
                                                               settings.threads, settings.variant});
        std::vector<std::span<const Sample>> sets;
        sets.reserve(datasets.size());
        for (const Dataset& data : datasets) sets.push_back(data.training());
        progress << fmt::format("round {} of {}: {} new positions\n", number + 1, rounds.size(), sets.back().size());

        const float first_rate = rate();
        examples_left -= round.examples;
        teach(model, settings.variant, sets, {round.examples * settings.effort / 100, first_rate, rate()});
        report(progress, model.weights(), settings.variant, datasets.back());
        if (!round.is_kept) datasets.pop_back();
    }
    return std::make_unique<Weights>(model.weights());
}

}  // namespace merel::train
