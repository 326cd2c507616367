#include "tools/train/dataset.hpp"

#include <algorithm>
#include <tuple>

#include "engine/tables/parallel.hpp"
#include "engine/tables/resolver.hpp"
#include "tools/train/self_play.hpp"

namespace merel::train {
namespace {

// Room for the largest table and its reverse, in which the plies of its wins are found.
constexpr std::uint32_t cached_pages = 1 << 18;

// Positions that the weights already find lopsided teach little, so only some are kept.
constexpr Score lopsided = 420;
constexpr Key lopsided_kept_one_in = 5;

// Calls work(first, last, slice) for each slice of 0..size.
template <typename Work>
void in_slices(int threads, std::size_t size, std::size_t length, const Work& work) {
    tables::parallel_for((size + length - 1) / length, threads, [&](std::size_t slice, int /*worker*/) {
        work(slice * length, std::min((slice + 1) * length, size), slice);
    });
}

// Where each position lies in the files. Labelling in this order unpacks a page only once.
class PageFinder {
public:
    // None if no table holds it.
    std::optional<std::uint32_t> page_of(const Position& position) {
        const std::optional<tables::TableId> id = tables::table_of(position);
        if (!id) return std::nullopt;
        std::optional<tables::TableIndex>& index = indices_[id->number()];
        if (!index) index.emplace(*id);
        return id->number() << 17 | index->offset_of(position) / tables::page_entries;
    }

private:
    std::vector<std::optional<tables::TableIndex>> indices_{tables::table_number_limit};
};

std::vector<Sample> collect(const Weights& weights, const DatasetSettings& settings, const Rules& rules) {
    constexpr std::size_t slice_games = 256;
    const Evaluator evaluator{weights};
    std::vector<std::vector<Sample>> found(settings.games / slice_games + 1);
    in_slices(
        settings.threads, settings.games, slice_games, [&](std::size_t first, std::size_t last, std::size_t slice) {
            const auto player = std::make_unique<SelfPlay>(weights);
            PageFinder pages;
            const auto keep = [&](const Node& node) {
                if (has_lost(node.position, rules) || rules.clock_expired(node.clock)) return;
                Sample sample{Sample::key_of(node.position), rules.flying, static_cast<std::uint8_t>(node.clock)};
                if (sample.key % lopsided_kept_one_in != 0 && std::abs(evaluator({node.position}, rules)) > lopsided)
                    return;
                if (const auto page = pages.page_of(sample.position())) {
                    sample.page = *page;
                    found[slice].push_back(sample);
                }
            };
            for (std::size_t game = first; game < last; ++game) player->play(settings.seed << 32 | game, rules, keep);
        });

    std::vector<Sample> samples;
    for (std::vector<Sample>& part : found) {
        samples.insert(samples.end(), part.begin(), part.end());
        part = std::vector<Sample>{};
    }
    std::ranges::sort(samples, {}, [](const Sample& one) { return std::tuple{one.page, one.key, one.clock}; });
    const auto same_key = [](const Sample& a, const Sample& b) { return a.key == b.key; };
    samples.erase(std::unique(samples.begin(), samples.end(), same_key), samples.end());
    return samples;
}

void label(Sample& sample, tables::Resolver& resolver) {
    const Position position = sample.position();
    const TableValue value = position.our_hand() > 0 ? TableValue{exact(resolver.verdict({position, sample.clock}))}
                                                     : exact(resolver.value({position}));
    sample.result = static_cast<std::int8_t>(value.verdict);
    sample.plies = static_cast<std::uint8_t>(value.plies);
}

}  // namespace

Dataset gather(const Weights& weights, const DatasetSettings& settings) {
    Dataset data;
    for (const bool flying : {true, false}) {
        const Rules rules{.flying = flying};
        tables::Store store{settings.tables, rules, cached_pages};
        static_cast<void>(exact(tables::Resolver{store}.verdict({})));  // before the long part

        // Most people play with flying, so it gets three games in four.
        DatasetSettings share = settings;
        share.seed = 2 * settings.seed + (flying ? 1 : 0);
        share.games = settings.games * (flying ? 3 : 1) / 4;
        std::vector<Sample> samples = collect(weights, share, rules);
        in_slices(settings.threads, samples.size(), 1 << 14, [&](std::size_t first, std::size_t last, std::size_t) {
            tables::Resolver resolver{store};
            for (std::size_t i = first; i < last; ++i) label(samples[i], resolver);
        });
        for (const Sample& sample : samples)
            (is_held_out(sample.key) ? data.held_out : data.training).push_back(sample);
    }
    return data;
}

}  // namespace merel::train
