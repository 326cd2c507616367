#include "tools/train/model.hpp"

#include "engine/platform/memory.hpp"
#include "tools/train/layers.hpp"

// Without fused multiplies all versions round alike.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define MEREL_VECTORISED [[gnu::target_clones("avx512f", "avx2", "default"), gnu::flatten]]
#else
#define MEREL_VECTORISED
#endif

namespace merel::train {
namespace {

constexpr float row_rate = 0.2F;
constexpr float first_energy = 10;
constexpr float energy_kept = 0.995F;
constexpr float layer_rate = 0.0015F;
constexpr int stage_batch = 256;
constexpr float easy_slope = 0.15F;

constexpr float hidden_one = static_cast<float>(channel_one * weight_one) / (1 << hidden_shift);
constexpr float unit_most = hidden_most / hidden_one;

struct Pass {
    Row active;
    Units units;
    float score = 0;
};

float uniform(std::mt19937_64& random) { return static_cast<float>(random() >> 40) / (1 << 24); }

// Where the row of the i-th feature puts its p-th part.
constexpr int turned(std::size_t i, int p) {
    return (p + (i < side_patterns ? static_cast<int>(i) * quarter / lanes : 0)) % Row::parts;
}

}  // namespace

// Rows are met in random order, so they are worth huge pages.
struct alignas(platform::huge_page_size) Model::Parameters {
    std::array<Row, row_count> rows;
    std::array<float, row_count> row_energy;  // a fading sum of squared gradients, which sets each row's pace
    std::array<Stage, stage_count> stages;

    Parameters() = default;
    static void* operator new(std::size_t size, std::align_val_t alignment) {
        void* memory = ::operator new(size, alignment);
        platform::prefer_huge_pages(memory, size);
        return memory;
    }
    static void operator delete(void* memory, std::align_val_t alignment) { ::operator delete(memory, alignment); }

    [[nodiscard]] Pass forward(const Features& features) const {
        Pass pass;
#pragma GCC unroll 16
        for (std::size_t i = 0; i < features.rows.size(); ++i) {
            for (int p = 0; p < Row::parts; ++p) pass.active.part[turned(i, p)] += rows[features.rows[i]].part[p];
        }
        pass.active.clip(0, 1);

        const Layers& layers = stages[features.stage].values;
        std::array<Units, 4> sums{layers[bias_line]};  // several, so that no addition waits for the last
        for (int c = 0; c < channels; c += 4) {
            for (int k = 0; k < 4; ++k) sums[k].add_scaled(layers[c + k], pass.active[c + k]);
        }
        for (const Units& sum : sums) pass.units.add_scaled(sum, 1);
        pass.units.clip(0, unit_most);
        pass.score = pass.units.dot(layers[output_line]) + layers[output_bias_line][0];
        return pass;
    }

    // The layers learn in batches; the rows, which each example touches few of, at once.
    void backward(const Features& features, const Pass& pass, float slope, float rate) {
        Stage& stage = stages[features.stage];
        Units unit_slopes;
        for (int p = 0; p < Units::parts; ++p) {
            unit_slopes.part[p] = pass.units.part[p] > 0 ? slope * stage.values[output_line].part[p] : Lanes{};
        }
        for (int c = 0; c < channels; ++c) stage.gradient[c].add_scaled(unit_slopes, pass.active[c]);
        stage.gradient[bias_line].add_scaled(unit_slopes, 1);
        stage.gradient[output_line].add_scaled(pass.units, slope);
        stage.gradient[output_bias_line].part[0][0] += slope;

        Row back;
        for (int unit = 0; unit < hidden_units; ++unit) back.add_scaled(stage.by_unit[unit], unit_slopes[unit]);
        for (int p = 0; p < Row::parts; ++p) {
            back.part[p] = pass.active.part[p] * (1 - pass.active.part[p]) > 0 ? back.part[p] : Lanes{};
        }
        if (++stage.pending == stage_batch) stage.step(rate * layer_rate);

        const float energy = back.dot(back);
#pragma GCC unroll 16
        for (std::size_t i = 0; i < features.rows.size(); ++i) {
            float& seen = row_energy[features.rows[i]];
            seen = seen * energy_kept + energy;
            const float pace = rate * row_rate / std::sqrt(seen);
            Row& row = rows[features.rows[i]];
            for (int p = 0; p < Row::parts; ++p) row.part[p] -= pace * back.part[turned(i, p)];
            row.clip(-1, 1);
        }
    }
};

namespace {

MEREL_VECTORISED void learn(Model::Parameters& parameters, const std::vector<Example>& batch, float rate,
                            std::mt19937_64& random) {
    for (std::size_t i = 0; i < batch.size(); ++i) {
        for (const auto row : batch[std::min(i + 2, batch.size() - 1)].features.rows) {
            for (const Lanes& part : parameters.rows[row].part) __builtin_prefetch(&part);
        }
        const Example& example = batch[i];
        const Pass pass = parameters.forward(example.features);
        float slope = slope_of_loss(example, pass.score);
        // Most examples are already right. Learning from a few of those, weighted up, has the same mean for less work.
        if (std::abs(slope) < easy_slope) {
            if (uniform(random) * easy_slope >= std::abs(slope)) continue;
            slope = std::copysign(easy_slope, slope);
        }
        parameters.backward(example.features, pass, slope, rate);
    }
}

}  // namespace

Model::Model(std::uint64_t seed) : random_(seed), parameters_(std::make_unique<Parameters>()) {
    parameters_->row_energy.fill(first_energy);
    for (int row = 0; row < row_count; ++row) {
        // The horizon's rows serve as biases, and start every channel off alive.
        for (int c = 0; c < channels; ++c) {
            parameters_->rows[row].set(c, row >= first_horizon_row ? 0.25F : 0.02F * (uniform(random_) - 0.5F));
        }
    }
    // All stages start alike, so that they agree on what the shared channels mean.
    Stage& first = parameters_->stages.front();
    for (int unit = 0; unit < hidden_units; ++unit) {
        for (int c = 0; c < channels; ++c) first.values[c].set(unit, 0.5F * (uniform(random_) - 0.5F));
        first.values[bias_line].set(unit, 0.2F);
        first.values[output_line].set(unit, unit % 2 == 0 ? 0.3F : -0.3F);
    }
    first.transpose();
    parameters_->stages.fill(first);
}

Model::~Model() = default;

void Model::fit(std::vector<Sample>& samples, std::uint64_t examples) {
    std::vector<Example> batch(1024);
    std::size_t next = samples.size();
    for (std::uint64_t done = 0; done < examples; done += batch.size()) {
        for (Example& example : batch) {
            if (next == samples.size()) {
                // Not std::shuffle, whose order differs between standard libraries.
                for (std::size_t i = next; i > 1; --i) std::swap(samples[i - 1], samples[(random_() >> 32) * i >> 32]);
                next = 0;
            }
            example = example_from(samples[next++], static_cast<std::uint32_t>(random_()));
        }
        learn(*parameters_, batch, 1 - static_cast<float>(done) / static_cast<float>(examples), random_);
    }
}

float Model::score(const Features& features) const { return parameters_->forward(features).score; }

std::unique_ptr<Weights> Model::quantised() const {
    constexpr float score_one = 100 << output_shift;
    const auto whole = [](float value) { return static_cast<std::int32_t>(std::lround(value)); };
    auto weights = std::make_unique<Weights>();
    for (int row = 0; row < row_count; ++row) {
        for (int c = 0; c < channels; ++c) {
            weights->rows[row][c] = static_cast<std::int8_t>(whole(parameters_->rows[row][c] * channel_one));
        }
    }
    for (int index = 0; index < stage_count; ++index) {
        const Layers& layers = parameters_->stages[index].values;
        StageWeights& stage = weights->stages[index];
        // The halves added to the biases make the engine's shifts round to the nearest.
        for (int unit = 0; unit < hidden_units; ++unit) {
            for (int c = 0; c < channels; ++c) {
                stage.hidden[StageWeights::place_of(c, unit)] =
                    static_cast<std::int8_t>(whole(layers[c][unit] * weight_one));
            }
            stage.hidden_bias[unit] =
                whole(layers[bias_line][unit] * channel_one * weight_one) + (1 << hidden_shift) / 2;
            stage.output[unit] = static_cast<std::int16_t>(whole(layers[output_line][unit] * score_one / hidden_one));
        }
        stage.output_bias = whole(layers[output_bias_line][0] * score_one) + (1 << output_shift) / 2;
    }
    return weights;
}

}  // namespace merel::train
