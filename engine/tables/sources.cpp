#include "engine/tables/sources.hpp"

#include "engine/tables/built_in.hpp"
#include "engine/tables/resolver.hpp"
#include "engine/tables/store_pool.hpp"
#include "engine/tables/tablebase.hpp"

namespace merel {

void TableSources::prepare(const Rules& rules, const Tablebase* files, tables::StorePool* pool, bool with_built_in) {
    files_ =
        files != nullptr && files->rules().without_history() == rules.without_history() ? &files->store() : nullptr;
    if (!openings_ || rules != rules_) openings_ = tables::open_built_in_openings(rules);
    if (!with_built_in) {
        built_in_.reset();
        built_in_stones_ = 0;
    } else if (const bool is_new = !built_in_ || rules != rules_; is_new || pool != nullptr) {
        built_in_ = pool != nullptr ? pool->built_in(rules) : tables::open_built_in(rules);
        if (is_new) built_in_stones_ = tables::exact_built_in_stones(rules);
    }
    rules_ = rules;
    most_stones_ = std::max(built_in_stones_, files_ != nullptr ? files_->ending_stones() : 0);
}

TableSources TableSources::without_files() const {
    TableSources rest = *this;
    rest.files_ = nullptr;
    rest.most_stones_ = built_in_stones_;
    return rest;
}

template <typename Ask>
std::optional<TableValue> TableSources::ask_each(const Setup& setup, pocket::Memory* shared, const Ask& ask) const {
    const Position& position = setup.position;
    if (has_lost(position, rules_)) return TableValue{Verdict::loss, 0};
    if (rules_.clock_expired(position, setup.clock) || rules_.is_drawn_full(position)) return TableValue{};
    const auto ask_store = [&](tables::Store* store) {
        return store == nullptr || store->empty() ? std::nullopt : ask(tables::Resolver{*store, shared});
    };
    const int stones = position.total(Side::white) + position.total(Side::black);
    if (const auto value = stones <= built_in_stones_ ? ask_store(built_in()) : std::nullopt) return value;
    if (const auto value = ask_store(files_)) return value;
    // Under a longer limit their plies may not be the fewest.
    const bool is_opening =
        openings_ && !openings_->stand_in_limit() && stones_placed(position, rules_.variant) <= tables::built_in_plies;
    if (is_opening) return ask_store(openings());
    // Under a very low limit only the draws of the larger endings are sure.
    const bool may_draw = stones > built_in_stones_ && stones <= tables::built_in_stones_for(rules_);
    const auto value = may_draw ? ask_store(built_in()) : std::nullopt;
    return value == TableValue{} ? value : std::nullopt;
}

std::optional<TableValue> TableSources::value(const Setup& setup, pocket::Memory* shared) const {
    return ask_each(setup, shared, [&](tables::Resolver resolver) { return resolver.value(setup); });
}

std::optional<Verdict> TableSources::verdict(const Setup& setup, pocket::Memory* shared) const {
    const auto value = ask_each(setup, shared, [&](tables::Resolver resolver) {
        const std::optional<Verdict> verdict = resolver.verdict(setup);
        return verdict ? std::optional{TableValue{*verdict}} : std::nullopt;
    });
    return value ? std::optional{value->verdict} : std::nullopt;
}

}  // namespace merel
