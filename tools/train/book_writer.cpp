#include "tools/train/book_writer.hpp"

#include "engine/book/book.hpp"
#include "engine/book/code.hpp"
#include "engine/tables/resolver.hpp"
#include "tools/train/retrieval_writer.hpp"

namespace merel::train {
namespace {

bool flies_in(const Sample& sample) { return sample.rules(Variant::nine).flying; }

Sample solve(const Position& position, tables::Store& store) {
    const auto verdict_on = [&](int clock) { return exact(tables::Resolver{store}.verdict({position, clock})); };
    Sample sample = Sample::of(position, store.rules());
    sample.result = static_cast<int>(verdict_on(0));
    for (int clock = book::last_ply(store.rules().flying); sample.result != 0 && verdict_on(clock) == Verdict::draw;
         --clock) {
        sample.plies = clock;
    }
    return sample;
}

Features features_in(const Sample& sample) {
    return features_of(sample.position(Variant::nine), flies_in(sample), longest_horizon);
}

// One image of each position at the book's last ply.
std::vector<Sample> solve_last_ply(const std::filesystem::path& tables) {
    std::vector<Sample> samples;
    for (const bool flying : {true, false}) {
        tables::Store store{tables, {.flying = flying}};
        for (const tables::TableId id : tables::all_tables(Variant::nine)) {
            if (id.ply != book::last_ply(flying) || !id.may_follow_start()) continue;
            const tables::TableIndex index{id};
            for (std::uint32_t offset = 0; offset < index.size(); ++offset) {
                const std::optional<Position> position = index.position_at(offset);
                if (!position || !book::is_covered(*position, flying)) continue;
                samples.push_back(solve(Position::from_key(class_of(*position)), store));
            }
        }
    }
    const auto bits = [](Sample sample) { return std::bit_cast<std::uint64_t>(sample); };
    std::ranges::sort(samples, {}, bits);
    samples.erase(std::unique(samples.begin(), samples.end(), [&](Sample a, Sample b) { return bits(a) == bits(b); }),
                  samples.end());
    return samples;
}

// One for each question that a reader will ask.
std::vector<corrections::MarkedGuess> guesses_for(const std::vector<Sample>& samples, const Evaluator& evaluator) {
    std::vector<corrections::MarkedGuess> guesses;
    for (const Sample& sample : samples) {
        const Features features = features_in(sample);
        for (const book::Question& question :
             book::questions_of(features, book::key_of(features, flies_in(sample)), evaluator)) {
            const bool answer = static_cast<int>(question.verdict) == sample.result;
            guesses.push_back({question.guess, answer != question.guess.answer});
            if (answer) break;
        }
    }
    return guesses;
}

std::string write_deadlines(const std::vector<Sample>& samples) {
    std::vector<std::uint64_t> words;
    for (const Sample& sample : samples) {
        if (sample.plies == 0) continue;
        words.push_back(book::deadline_of(book::key_of(features_in(sample), flies_in(sample)), sample.plies));
    }
    std::ranges::sort(words);
    words.insert(words.begin(), words.size());
    return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof words.front()};
}

const std::uint8_t* bytes_of(const std::string& text) { return reinterpret_cast<const std::uint8_t*>(text.data()); }

}  // namespace

std::string encode_book(const std::vector<Sample>& samples, const Evaluator& evaluator) {
    const std::vector<corrections::MarkedGuess> guesses = guesses_for(samples, evaluator);
    const std::string filter = write_retrieval(corrections::filter_for(guesses));
    const std::string flips = write_retrieval(corrections::flips_for(guesses, book::Retrieval{bytes_of(filter)}));
    return filter + flips + write_deadlines(samples);
}

std::string write_book(const std::filesystem::path& tables, const Evaluator& evaluator) {
    const std::vector<Sample> samples = solve_last_ply(tables);
    std::string bytes = encode_book(samples, evaluator);
    for (const Sample& sample : samples) {
        const book::Book book{{.flying = flies_in(sample)}, bytes_of(bytes), evaluator};
        if (book.verdict({sample.position(Variant::nine)}) != static_cast<Verdict>(sample.result)) {
            throw std::logic_error{"the book does not read back as it was written"};
        }
    }
    return bytes;
}

}  // namespace merel::train
