#include "engine/search/table_probe.hpp"

#include "engine/tables/built_in.hpp"
#include "engine/tables/resolver.hpp"
#include "engine/tables/store_pool.hpp"
#include "engine/tables/tablebase.hpp"

namespace merel {

void TableProbe::prepare(const Rules& rules, const SearchOptions& options) {
    const bool suit = options.tables && options.tables->rules().normalised() == rules.normalised();
    files_ = suit ? &options.tables->store() : nullptr;
    if (!options.built_in_endings) {
        built_in_.reset();
    } else if (!built_in_ || built_in_->rules() != rules) {
        built_in_ = options.store_pool ? options.store_pool->built_in(rules) : tables::open_built_in(rules);
    }
    exact_built_in_ = built_in_ ? tables::exact_built_in_stones(rules) : 0;
    most_stones_ = std::max(exact_built_in_, files_ != nullptr ? files_->ending_stones() : 0);
}

TableProbe TableProbe::without_files() const {
    TableProbe rest = *this;
    rest.files_ = nullptr;
    rest.most_stones_ = exact_built_in_;
    return rest;
}

std::optional<Verdict> TableProbe::probe(const Node& node) const {
    tables::Store& store = node.our_count + node.their_count <= exact_built_in_ ? *built_in_ : *files_;
    return tables::Resolver{store}.verdict({node.position, node.clock});
}

}  // namespace merel
