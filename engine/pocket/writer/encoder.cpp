#include "engine/pocket/writer/encoder.hpp"

#include <stdexcept>

#include "engine/corrections/writer.hpp"
#include "engine/pocket/format.hpp"
#include "engine/pocket/writer/entries.hpp"
#include "engine/tables/parallel.hpp"

namespace merel::pocket {
namespace {

// A longer shard is slower to read, and needs more spare bits to be solvable. A shorter one spends more on its record.
constexpr std::uint64_t bits_in_a_shard = 6000;
constexpr int most_filter_bits = 24;
constexpr std::uint64_t one_bit = 1 << most_filter_bits;

// A stored position, and all that its questions need.
struct Guessed {
    std::uint32_t offset;
    std::uint8_t result_bin;
    std::uint8_t plies_bin;
    tables::Code code;

    [[nodiscard]] TableValue value() const { return tables::value_of(code); }

    template <typename Ask>
    [[nodiscard]] TableValue ask(int quick, const Ask& answer) const {
        return ask_value(
            result_bin, [this](bool /*wins*/) { return plies_bin; }, quick, answer);
    }

    // Calls visit(context, answer) for each question that a reader will ask.
    template <typename Visit>
    void for_each_question(int quick, const Visit& visit) const {
        static_cast<void>(ask(quick, [&, truth = value()](int context, const auto& holds) {
            visit(context, holds(truth));
            return holds(truth);
        }));
    }
};

using Tallies = std::array<std::array<std::uint64_t, 2>, context_count>;  // of no and yes

// What so many guesses take, in parts of one_bit.
std::uint64_t cost_of(std::uint64_t wrong, std::uint64_t right, int filter_bits) {
    return wrong * (filter_bits + 1) * one_bit + right * (one_bit >> filter_bits);
}

Odds cheapest_odds(std::uint64_t no, std::uint64_t yes) {
    const auto [wrong, right] = std::minmax(no, yes);
    if (wrong == 0) return Odds::of(yes > 0, Odds::never_wrong);
    int bits = 0;
    while (bits < most_filter_bits && cost_of(wrong, right, bits + 1) < cost_of(wrong, right, bits)) ++bits;
    return Odds::of(yes > no, bits);
}

std::vector<Guessed> guess_piece(const tables::WorkTable& table, const Piece& piece, const Guesser& guesser,
                                 Tallies& tallies) {
    std::vector<Guessed> entries;
    const int quick = quick_plies(table.id());
    for_each_stored(table, piece, [&](std::uint32_t offset, const Position& position, tables::Code code) {
        const Verdict verdict = tables::value_of(code).verdict;
        const int plies_bin = verdict == Verdict::draw ? 0 : guesser.plies_bin(position, verdict == Verdict::win);
        entries.push_back({offset, static_cast<std::uint8_t>(guesser.result_bin(position)),
                           static_cast<std::uint8_t>(plies_bin), code});
        entries.back().for_each_question(quick, [&](int context, bool answer) { ++tallies[context][answer ? 1 : 0]; });
    });
    entries.shrink_to_fit();
    return entries;
}

// The shards of one piece.
class ShardWriter {
public:
    std::string records;
    std::string ribbons;

    ShardWriter(const TableRecord& table, const Piece& piece, std::span<const Guessed> entries) {
        std::vector<corrections::MarkedGuess> guesses;
        std::uint64_t cost = 0;
        std::uint32_t offset = piece.offset;
        std::size_t first = 0;
        for (std::size_t place = 0; place < entries.size(); ++place) {
            if (cost >= bits_in_a_shard * one_bit) {
                add(table, entries[place].offset - offset, entries.subspan(first, place - first), guesses);
                offset = entries[first = place].offset;
                guesses.clear();
                cost = 0;
            }
            entries[place].for_each_question(table.quick, [&](int context, bool answer) {
                const Odds odds = table.odds[context];
                if (odds.is_sure()) return;
                const bool is_wrong = answer != odds.answer();
                guesses.push_back({table.guess(entries[place].offset, context), is_wrong});
                cost += cost_of(is_wrong ? 1 : 0, is_wrong ? 0 : 1, odds.filter_bits());
            });
        }
        add(table, piece.offset + piece.size - offset, entries.subspan(first), guesses);
    }

private:
    void add(const TableRecord& table, std::uint32_t size, std::span<const Guessed> entries,
             std::span<const corrections::MarkedGuess> guesses) {
        corrections::RibbonWriter writer;
        // With less slack than this, few tries succeed.
        const auto add_ribbon = [&](const std::vector<corrections::KeyedBit>& bits) {
            return static_cast<std::uint16_t>(writer.add(bits, static_cast<std::uint32_t>(bits.size() / 64)));
        };
        ShardRecord shard{.entries = size, .filter_bits = add_ribbon(corrections::filter_for(guesses))};
        const corrections::Ribbon filter{writer.bytes().data(), 0, shard.filter_bits};
        shard.flip_bits = add_ribbon(corrections::flips_for(guesses, filter));
        for (const Guessed& entry : entries) prove(table, shard, writer.bytes().data(), entry);
        records += bytes_of(shard);
        ribbons.append(writer.bytes().begin(), writer.bytes().begin() + shard.ribbon_bytes());
    }

    static void prove(const TableRecord& table, const ShardRecord& shard, const std::uint8_t* bytes,
                      const Guessed& entry) {
        TableValue truth = entry.value();
        if (truth.plies <= table.quick) truth.plies = 0;
        const TableValue read = entry.ask(table.quick, [&](int context, const auto& /*holds*/) {
            const Odds odds = table.odds[context];
            return odds.is_sure() ? odds.answer() : shard.corrected(table.guess(entry.offset, context), bytes);
        });
        if (read != truth) throw std::logic_error{"the pocket tables do not read back as they were written"};
    }
};

}  // namespace

double bits_for(std::uint64_t no, std::uint64_t yes) {
    const Odds odds = cheapest_odds(no, yes);
    const auto [wrong, right] = std::minmax(no, yes);
    return odds.is_sure() ? 0 : static_cast<double>(cost_of(wrong, right, odds.filter_bits())) / one_bit;
}

std::string encode_table(const tables::WorkTable& table, const Guesser& guesser, int threads,
                         const std::function<void(double)>& on_progress) {
    constexpr double guessing = 0.85;  // of the time
    const std::vector<Piece> pieces = pieces_of(table.index());
    const auto report = [&](std::size_t piece, int worker, double before, double part) {
        if (worker == 0) on_progress(before + part * static_cast<double>(piece) / static_cast<double>(pieces.size()));
    };

    std::vector<std::vector<Guessed>> entries(pieces.size());
    std::vector<Tallies> tallies(threads);
    tables::parallel_for(pieces.size(), threads, [&](std::size_t piece, int worker) {
        entries[piece] = guess_piece(table, pieces[piece], guesser, tallies[worker]);
        report(piece, worker, 0, guessing);
    });

    const tables::TableId id = table.id();
    const auto byte = [](int number) { return static_cast<std::uint8_t>(number); };
    TableRecord record{byte(id.ply), byte(id.mover), byte(id.opponent), byte(quick_plies(id))};
    for (int context = 0; context < context_count; ++context) {
        std::array<std::uint64_t, 2> sums{};
        for (const Tallies& some : tallies) sums = {sums[0] + some[context][0], sums[1] + some[context][1]};
        record.odds[context] = cheapest_odds(sums[0], sums[1]);
    }

    std::vector<std::optional<ShardWriter>> shards(pieces.size());
    tables::parallel_for(pieces.size(), threads, [&](std::size_t piece, int worker) {
        shards[piece].emplace(record, pieces[piece], entries[piece]);
        report(piece, worker, guessing, 1 - guessing);
    });
    std::string records;
    std::string ribbons;
    for (const std::optional<ShardWriter>& some : shards) {
        records += some->records;
        ribbons += some->ribbons;
    }
    record.shards = static_cast<std::uint32_t>(records.size() / sizeof(ShardRecord));
    return std::string{bytes_of(record)} + records + ribbons;
}

}  // namespace merel::pocket
