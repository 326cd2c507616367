#include "engine/pocket/writer/plies_trainer.hpp"

#include "engine/learning/model.hpp"
#include "engine/platform/dice.hpp"
#include "engine/pocket/guesser.hpp"
#include "engine/pocket/writer/entries.hpp"
#include "engine/tables/parallel.hpp"

namespace merel::pocket {
namespace {

// Quick results are the many, so only some are taken. That biases the scores, but each table's odds make up for it.
constexpr std::uint32_t one_quick_in = 12;
constexpr int rounds = 3;
constexpr float first_rate = 0.6F;

}  // namespace

void PliesTrainer::take_samples(const tables::WorkTable& table, int threads) {
    const std::vector<Piece> pieces = pieces_of(table.index());
    const int quick = quick_plies(table.id());
    std::vector<std::vector<Sample>> taken(pieces.size());
    tables::parallel_for(pieces.size(), threads, [&](std::size_t piece, int /*worker*/) {
        Dice dice{platform::scramble(seed_ + piece)};
        for_each_stored(table, pieces[piece],
                        [&](std::uint32_t /*offset*/, const Position& position, tables::Code code) {
                            const auto [verdict, plies] = tables::value_of(code);
                            if (verdict == Verdict::draw || (plies <= quick && dice.index_below(one_quick_in) != 0))
                                return;
                            taken[piece].push_back({Position::without_side(position.key()), verdict == Verdict::win,
                                                    plies <= quick       ? 1
                                                    : plies <= 2 * quick ? 0
                                                                         : -1});
                        });
    });
    for (const std::vector<Sample>& some : taken) samples_.insert(samples_.end(), some.begin(), some.end());
}

std::unique_ptr<Weights> PliesTrainer::train(const Weights& start, const std::function<void(double)>& on_progress) {
    Dice dice{seed_};
    shuffle_portably(samples_, dice);
    learning::Model model{seed_, start};
    const std::size_t examples = rounds * samples_.size();
    for (std::size_t done = 0; done < examples; done += learning::Model::usual_batch) {
        const auto example_at = [&](std::size_t number, std::uint32_t /*variation*/) {
            const Sample sample = samples_[(done + number) % samples_.size()];
            return learning::Example{Guesser::plies_features(Position::from_key(sample.key), sample.wins != 0),
                                     static_cast<int>(sample.haste)};
        };
        const double part = static_cast<double>(done) / static_cast<double>(examples);
        model.learn(std::min(learning::Model::usual_batch, examples - done), example_at,
                    first_rate * static_cast<float>(1 - part));
        on_progress(part);
    }
    return std::make_unique<Weights>(model.weights());
}

}  // namespace merel::pocket
