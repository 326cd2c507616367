#include "tools/train/dataset.hpp"

#include <algorithm>
#include <deque>

#include "engine/tables/parallel.hpp"
#include "engine/tables/resolver.hpp"
#include "tools/train/playout.hpp"

namespace merel::train {
namespace {

// Room for the largest table and its reverse, in which the plies of its wins are found.
constexpr std::uint32_t cached_pages = 1 << 18;
// The large tables do not hold the plies of a quick result. Finding them takes a search, so only a few samples get one.
constexpr int most_stones_always_timed = 9;
constexpr int timing_lottery_bits = 3;

constexpr std::size_t slice_length = 1 << 12;
constexpr std::size_t slices_in(std::size_t size) { return (size + slice_length - 1) / slice_length; }

// Where the positions of some games lie in their tables. Labelling them in that order unpacks a page only once.
class Visits {
public:
    explicit Visits(Variant variant)
        : variant_(variant), indices_(tables::table_numbers(variant)), offsets_(indices_.size()) {}

    void add(const Position& position) {
        const std::optional<tables::TableId> id = tables::table_of(position, variant_);
        if (!id) return;
        std::shared_ptr<tables::TableIndex>& index = indices_[id->number()];
        if (!index) index = std::make_shared<tables::TableIndex>(*id);
        offsets_[id->number()].push_back(index->offset_of(position));
        ++size_;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::deque<std::uint32_t> take(tables::TableId id) { return std::move(offsets_[id.number()]); }

private:
    Variant variant_;
    std::vector<std::shared_ptr<tables::TableIndex>> indices_;
    std::vector<std::deque<std::uint32_t>> offsets_;
    std::size_t size_ = 0;
};

// One for each thread.
std::vector<Visits> play(const Weights& weights, const DatasetSettings& settings, const Rules& rules) {
    // Most people play with flying, so it gets three games in four.
    const std::size_t games = settings.games * (rules.flying ? 3 : 1) / 4;
    const std::uint64_t first_seed = (2 * settings.seed + (rules.flying ? 1 : 0)) << 32;
    const Evaluator evaluator{weights};
    std::vector<Visits> visits(settings.threads, Visits{rules.variant});
    tables::parallel_for(slices_in(games), settings.threads, [&](std::size_t slice, int worker) {
        std::vector<Position> found;
        for (std::size_t game = slice * slice_length; game < std::min((slice + 1) * slice_length, games); ++game) {
            found.clear();
            play_out(evaluator, rules, first_seed | game, found);
            for (const Position& position : found) {
                if (!has_lost(position, rules)) visits[worker].add(position);
            }
        }
    });
    return visits;
}

std::vector<std::uint32_t> take_distinct(std::vector<Visits>& visits, const tables::TableIndex& index) {
    std::vector<std::uint32_t> seen;
    for (Visits& part : visits) {
        for (const std::uint32_t offset : part.take(index.id())) {
            if (seen.empty()) seen.resize(index.size() / 32 + 1);
            seen[offset / 32] |= 1U << offset % 32;
        }
    }
    std::vector<std::uint32_t> offsets;
    for (std::uint32_t word = 0; word < seen.size(); ++word) {
        tables::for_each_bit(seen[word], [&](int bit) { offsets.push_back(32 * word + bit); });
    }
    return offsets;
}

Sample label(const Position& position, tables::TableId id, Key position_class, tables::Store& store) {
    Sample sample = Sample::of(position, store.rules());
    TableValue value;
    if (id.is_placing()) {
        // As in a game from the start, or just after a mill if there has been one.
        const int clock = id.mover + id.opponent == id.ply ? id.ply : 0;
        value.verdict = exact(tables::Resolver{store}.verdict({position, clock}));
    } else if (id.mover + id.opponent <= most_stones_always_timed ||
               is_drawn_by_lot(position_class, 0x9E3779B97F4A7C15, timing_lottery_bits)) {
        value = exact(tables::Resolver{store}.value({position}));
        sample.timed = 1;
    } else {
        const tables::Entry entry = exact(store.look_up(id, position));
        value = {entry.verdict, entry.most > Sample::quick_plies ? entry.most : 0};
    }
    sample.result = static_cast<int>(value.verdict);
    if (!id.is_placing()) sample.plies = value.plies;
    return sample;
}

struct Labelled {
    std::vector<Sample> training;
    std::vector<Sample> held_out;
};

std::vector<Labelled> label_table(const tables::TableIndex& index, std::span<const std::uint32_t> offsets,
                                  tables::Store& store, int threads) {
    std::vector<Labelled> slices(slices_in(offsets.size()));
    tables::parallel_for(slices.size(), threads, [&](std::size_t slice, int /*worker*/) {
        for (std::size_t i = slice * slice_length; i < std::min((slice + 1) * slice_length, offsets.size()); ++i) {
            const Position position = exact(index.position_at(offsets[i]));
            const Key position_class = class_of(position);
            (is_held_out(position_class) ? slices[slice].held_out : slices[slice].training)
                .push_back(label(position, index.id(), position_class, store));
        }
    });
    return slices;
}

}  // namespace

Dataset::Dataset(const Weights& weights, const DatasetSettings& settings) {
    const std::array taught{Rules{.variant = settings.variant}, Rules{.flying = false, .variant = settings.variant}};
    std::array<std::vector<Visits>, 2> visits;  // by flying
    std::size_t most_samples = 1;
    for (const Rules& rules : taught) {
        tables::Store store{settings.tables, rules};
        static_cast<void>(exact(tables::Resolver{store}.verdict({start_of(rules.variant)})));  // before the long part
        visits[rules.flying] = play(weights, settings, rules);
        for (const Visits& part : visits[rules.flying]) most_samples += part.size();
    }

    memory_ = std::make_unique<platform::LargeBuffer>(most_samples * sizeof(Sample), true);
    for (const Rules& rules : taught) {
        tables::Store store{settings.tables, rules, cached_pages};
        for (const tables::TableId id : tables::all_tables(rules.variant)) {
            const tables::TableIndex index{id};
            const std::vector<std::uint32_t> offsets = take_distinct(visits[rules.flying], index);
            for (const Labelled& slice : label_table(index, offsets, store, settings.threads)) {
                std::ranges::copy(slice.training, static_cast<Sample*>(memory_->data()) + size_);
                size_ += slice.training.size();
                held_out_.insert(held_out_.end(), slice.held_out.begin(), slice.held_out.end());
            }
            platform::release_free_memory();
        }
    }
}

}  // namespace merel::train
