#include "tools/train/lesson.hpp"

#include <numeric>

#include "tools/train/objective.hpp"

namespace merel::train {
namespace {

// Steps of the golden ratio spread every stretch of samples evenly over the tables, with no shuffle.
class Walk {
public:
    explicit Walk(std::span<const Sample> samples)
        : samples_(samples),
          stride_(static_cast<std::size_t>(0.6180339887498949 * static_cast<double>(samples.size()))) {
        while (std::gcd(stride_, samples.size()) != 1) ++stride_;
    }

    void add_to(std::vector<Sample>& batch, std::size_t count) {
        for (; count > 0; --count) {
            batch.push_back(samples_[place_]);
            place_ += stride_ - (place_ + stride_ >= samples_.size() ? samples_.size() : 0);
        }
    }

private:
    std::span<const Sample> samples_;
    std::size_t stride_;
    std::size_t place_ = 0;
};

}  // namespace

void teach(learning::Model& model, Variant variant, const std::vector<std::span<const Sample>>& sets,
           const Lesson& lesson) {
    std::vector<Walk> walks{sets.begin(), sets.end()};
    const std::size_t share =
        std::min<std::uint64_t>(learning::Model::usual_batch, lesson.examples / 64) / sets.size() + 1;
    std::vector<Sample> batch;
    const auto example_at = [&](std::size_t number, std::uint32_t variation) {
        return example_from(batch[number], variant, variation);
    };
    for (std::uint64_t done = 0; done < lesson.examples; done += batch.size()) {
        batch.clear();
        for (Walk& walk : walks) walk.add_to(batch, share);
        const auto progress = static_cast<float>(static_cast<double>(done) / static_cast<double>(lesson.examples));
        model.learn(batch.size(), example_at, lesson.first_rate + (lesson.last_rate - lesson.first_rate) * progress);
    }
}

}  // namespace merel::train
