#include "engine/learning/model.hpp"

#include <vector>

#include "engine/learning/layers.hpp"
#include "engine/learning/loss.hpp"
#include "engine/learning/rows.hpp"
#include "engine/platform/dice.hpp"
#include "engine/platform/memory.hpp"

// Without fused multiplies all versions round alike.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define MEREL_VECTORISED [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define MEREL_VECTORISED
#endif

namespace merel::learning {
namespace {

constexpr float row_rate = 0.8F;
// A step of a row that many positions share upsets them all. So those learn slowly, and rest while the others settle.
constexpr float shared_row_pace = 0.2F;
constexpr float settling_rate = 0.05F;
constexpr float first_energy = 10;
constexpr float energy_kept = 0.995F;
constexpr int first_spread = FineRow::one / 16;

constexpr float layer_rate = 0.002F;
constexpr int stage_batch = 512;

// Most examples are already right. Learning from a few of those, weighted up, has the same mean for less work.
constexpr float least_miss = 0.02F;
constexpr float sure_miss = 0.5F;

}  // namespace

struct WeightedExample {
    Example example;
    float weight;
};

// Rows are met in random order, so they are worth huge pages.
struct alignas(platform::huge_page_size) Model::State {
    Weights quantised{};
    std::array<FineRow, row_count> rows{};
    std::array<float, row_count> row_energy{};  // a fading sum of squared gradients, which sets each row's pace
    std::array<Stage, stage_count> stages;
    std::array<std::vector<WeightedExample>, stage_count> chosen;  // by stage, so that its layers stay in the cache
    Dice dice;

    explicit State(std::uint64_t seed) : dice(seed) { row_energy.fill(first_energy); }
    static void* operator new(std::size_t size, std::align_val_t alignment) {
        void* memory = ::operator new(size, alignment);
        platform::prefer_huge_pages(memory, size);
        return memory;
    }
    static void operator delete(void* memory, std::align_val_t alignment) { ::operator delete(memory, alignment); }

    // Keeps an example with a chance that grows with how far the engine's own kernel misses it.
    void choose(std::size_t count, const ExampleAt& example_at) {
        const Evaluator evaluator{quantised};
        std::array<Example, 64> examples;
        for (std::size_t first = 0; first < count; first += examples.size()) {
            const std::size_t size = std::min(examples.size(), count - first);
            for (std::size_t i = 0; i < size; ++i) {
                examples[i] = example_at(first + i, static_cast<std::uint32_t>(dice.next()));
                evaluator.prefetch(examples[i].features);
            }
            std::array<Score, examples.size()> scores;
            for (std::size_t i = 0; i < size; ++i) scores[i] = evaluator(examples[i].features);
            for (std::size_t i = 0; i < size; ++i) {
                const float miss = std::abs(miss_of(examples[i].result, scores[i]));
                const float chance = std::min((miss + least_miss) / sure_miss, 1.0F);
                if (dice.fraction() < chance) {
                    chosen[examples[i].features.stage].push_back({examples[i], 1 / chance});
                }
            }
        }
    }

    // The layers learn in batches; the rows, which each example touches few of, at once.
    void learn(const WeightedExample& weighted, float rate) {
        const Features& features = weighted.example.features;
        const Factors factors = factors_of(quantised, features);
        std::array<Channels, 2> levels;
        for (int factor = 0; factor < 2; ++factor) levels[factor] = Channels::from(factors[factor]);
        Channels active;
        for (int p = 0; p < Channels::parts; ++p) {
            active.part[p] = levels[0].part[p] * levels[1].part[p] * product_one;
        }

        Stage& stage = stages[features.stage];
        const Units units = stage.units_of(active);
        const auto score = static_cast<Score>(std::lrint(100 * stage.output_of(units)));
        const Channels back = stage.learn(active, units, weighted.weight * slope_of_loss(weighted.example, score));
        if (stage.pending == stage_batch) {
            stage.step(rate * layer_rate);
            stage.quantise(quantised.stages[features.stage]);
        }

        std::array<Channels, 2> slopes;
        for (int factor = 0; factor < 2; ++factor) {
            for (int p = 0; p < Channels::parts; ++p) {
                const Lanes level = levels[factor].part[p];
                const Lanes slope = back.part[p] * levels[1 - factor].part[p] * (8 * product_one);
                slopes[factor].part[p] = level * (factor_most - level) > 0 ? slope : Lanes{};
            }
        }
        teach_rows(features, slopes, rate);
    }

    void teach_rows(const Features& features, const std::array<Channels, 2>& slopes, float rate) {
        const float energy = slopes[0].dot(slopes[0]) + slopes[1].dot(slopes[1]) + 1e-12F;
        const float scale = FineRow::one / std::sqrt(energy);
        alignas(64) Direction direction;
        for (int factor = 0; factor < 2; ++factor) {
            slopes[factor].write_scaled(direction[factor].data(), scale);
            slopes[factor].write_scaled(direction[factor].data() + channels, scale);
        }
        const float shared_rate = shared_row_pace * std::max(rate - settling_rate, 0.0F);
#pragma GCC unroll 16
        for (int i = 0; i < std::ssize(features.rows); ++i) {
            const std::uint32_t row = features.rows[i];
            const float seen = row_energy[row] = row_energy[row] * energy_kept + energy;
            const float length = (i < pattern_count ? rate : shared_rate) * row_rate * std::sqrt(energy / seen);
            descend(rows[row], direction, turn_of(i), length);
            rows[row].quantise(quantised.rows[row]);
        }
    }

    void prefetch(const Features& features) const {
        for (int i = 0; i < pattern_count; ++i) {
            const auto* const bytes = reinterpret_cast<const char*>(&rows[features.rows[i]]);
            for (std::size_t line = 0; line < sizeof(FineRow); line += 64) __builtin_prefetch(bytes + line);
            __builtin_prefetch(&quantised.rows[features.rows[i]]);
        }
    }
};

namespace {

MEREL_VECTORISED void learn_batch(Model::State& state, std::size_t count, const ExampleAt& example_at, float rate) {
    state.choose(count, example_at);
    for (std::vector<WeightedExample>& examples : state.chosen) {
        for (std::size_t i = 0; i < examples.size(); ++i) {
            state.prefetch(examples[std::min(i + 2, examples.size() - 1)].example.features);
            state.learn(examples[i], rate);
        }
        examples.clear();
    }
}

}  // namespace

Model::Model(std::uint64_t seed) : state_(std::make_unique<State>(seed)) {
    Dice& dice = state_->dice;
    for (int row = 0; row < row_count; ++row) {
        for (auto& weights : state_->rows[row].weights) {
            for (std::int16_t& weight : weights) {
                weight = static_cast<std::int16_t>(dice.below(2 * first_spread) - first_spread);
            }
        }
        state_->rows[row].quantise(state_->quantised.rows[row]);
    }
    // All stages start alike, so that they agree on what the shared channels mean.
    state_->stages.fill(Stage::at_random(dice));
    for (int stage = 0; stage < stage_count; ++stage) state_->stages[stage].quantise(state_->quantised.stages[stage]);
}

Model::Model(std::uint64_t seed, const Weights& start) : state_(std::make_unique<State>(seed)) {
    state_->quantised = start;
    for (int row = 0; row < row_count; ++row) state_->rows[row] = FineRow::from(start.rows[row]);
    for (int stage = 0; stage < stage_count; ++stage) state_->stages[stage] = Stage::from(start.stages[stage]);
}

Model::~Model() = default;

void Model::learn(std::size_t count, const ExampleAt& example_at, float rate) {
    learn_batch(*state_, count, example_at, rate);
}

const Weights& Model::weights() const { return state_->quantised; }

}  // namespace merel::learning
