#include "tools/train/book_writer.hpp"

#include "engine/book/book.hpp"
#include "engine/book/code.hpp"
#include "engine/tables/resolver.hpp"
#include "tools/train/retrieval_writer.hpp"

namespace merel::train {
namespace {

// One image of each position at the book's last ply.
std::vector<Sample> solve_last_ply(const std::filesystem::path& tables) {
    std::vector<Sample> samples;
    for (const bool flying : {true, false}) {
        tables::Store store{tables, {.flying = flying}};
        for (const tables::TableId id : tables::all_tables()) {
            if (id.ply != book::last_ply(flying) || !id.may_follow_start()) continue;
            const tables::TableIndex index{id};
            for (std::uint32_t offset = 0; offset < index.size(); ++offset) {
                const std::optional<Position> position = index.position_at(offset);
                if (!position || !book::is_covered(*position, flying)) continue;
                const Verdict verdict = exact(tables::Resolver{store}.verdict({*position, book::clock_of(*position)}));
                samples.push_back(Sample::of(Position::from_key(class_of(*position)), flying));
                samples.back().result = static_cast<int>(verdict);
            }
        }
    }
    const auto bits = [](Sample sample) { return std::bit_cast<std::uint64_t>(sample); };
    std::ranges::sort(samples, {}, bits);
    samples.erase(std::unique(samples.begin(), samples.end(), [&](Sample a, Sample b) { return bits(a) == bits(b); }),
                  samples.end());
    return samples;
}

// Calls visit(question, is_wrong) for each question that a reader will ask.
template <typename Visit>
void for_each_question(const std::vector<Sample>& samples, const Evaluator& evaluator, const Visit& visit) {
    for (const Sample& sample : samples) {
        for (const book::Question& question : book::questions_of(sample.position(), sample.flying, evaluator)) {
            const bool answer = static_cast<int>(question.verdict) == sample.result;
            visit(question, answer != question.guess);
            if (answer) break;
        }
    }
}

const std::uint8_t* bytes_of(const std::string& text) { return reinterpret_cast<const std::uint8_t*>(text.data()); }

}  // namespace

std::string encode_book(const std::vector<Sample>& samples, const Evaluator& evaluator) {
    std::vector<KeyedBit> bits;
    for_each_question(samples, evaluator, [&](const book::Question& question, bool is_wrong) {
        for (int bit = 0; is_wrong && bit < question.filter_bits; ++bit) bits.push_back({question.key + bit, true});
    });
    const std::string filter = write_retrieval(bits);

    bits.clear();
    for_each_question(samples, evaluator, [&](const book::Question& question, bool is_wrong) {
        if (book::passes(question, book::Retrieval{bytes_of(filter)})) bits.push_back({question.key, is_wrong});
    });
    return filter + write_retrieval(bits);
}

std::string write_book(const std::filesystem::path& tables, const Evaluator& evaluator) {
    const std::vector<Sample> samples = solve_last_ply(tables);
    std::string bytes = encode_book(samples, evaluator);
    for (const Sample& sample : samples) {
        const book::Book book{{.flying = sample.flying != 0}, bytes_of(bytes), evaluator};
        if (book.verdict({sample.position()}) != static_cast<Verdict>(sample.result)) {
            throw std::logic_error{"the book does not read back as it was written"};
        }
    }
    return bytes;
}

}  // namespace merel::train
