#include "engine/search/table_sources.hpp"

#include "engine/search/perfect.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/resolver.hpp"
#include "engine/tables/store_pool.hpp"
#include "engine/tables/tablebase.hpp"

namespace merel {
namespace {

int stones_in_play(const Position& position) { return position.total(Side::white) + position.total(Side::black); }

}  // namespace

TableSources::TableSources() = default;
TableSources::~TableSources() = default;

void TableSources::prepare(const Rules& rules, const SearchOptions& options) {
    files_ = options.tables && options.tables->rules() == rules ? &options.tables->store() : nullptr;
    if (!options.built_in_endings) {
        built_in_.reset();
    } else if (!built_in_ || built_in_->rules() != rules) {
        built_in_ = options.store_pool ? options.store_pool->built_in(rules) : tables::open_built_in(rules);
    }
    exact_built_in_ = built_in_ ? tables::exact_built_in_stones(rules) : 0;
    most_stones_ = std::max(exact_built_in_, files_ != nullptr ? files_->ending_stones() : 0);
}

std::optional<Report> TableSources::answer(Job& job) const {
    std::optional<Report> report = files_ != nullptr ? play_perfectly(job, *files_) : std::nullopt;
    if (!report && stones_in_play(job.game.position()) <= exact_built_in_) report = play_perfectly(job, *built_in_);
    return report;
}

Move TableSources::advice(Job& job) const {
    if (!built_in_ || stones_in_play(job.game.position()) > tables::built_in_stones) return {};
    const std::optional<Report> report = play_perfectly(job, *built_in_);
    // What seems lost may have a draw that only the search can find.
    return report && report->lines.front().score >= draw_score ? report->best_move() : Move{};
}

std::optional<Verdict> TableSources::probe(const Node& node) const {
    tables::Store& store = node.our_count + node.their_count <= exact_built_in_ ? *built_in_ : *files_;
    return tables::Resolver{store}.verdict({node.position, node.clock});
}

}  // namespace merel
