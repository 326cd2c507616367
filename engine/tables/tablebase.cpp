#include "engine/tables/tablebase.hpp"

#include "engine/tables/distances.hpp"
#include "engine/tables/resolver.hpp"
#include "engine/tables/store_pool.hpp"

namespace merel {

struct Tablebase::State {
    std::filesystem::path folder;
    Rules rules;
    std::shared_ptr<tables::StorePool> pool;
    std::size_t problems_taken = 0;
    std::mutex mutex;
    std::shared_ptr<tables::Store> owned;
    std::atomic<tables::Store*> opened{nullptr};
};

Tablebase::Tablebase(std::filesystem::path folder, const Rules& rules, std::shared_ptr<tables::StorePool> pool)
    : state_(std::make_unique<State>()) {
    state_->pool = std::move(pool);
    state_->rules = rules;
    state_->folder = std::move(folder);
}

Tablebase::~Tablebase() = default;

const Rules& Tablebase::rules() const { return state_->rules; }

tables::Store& Tablebase::store() const {
    if (tables::Store* ready = state_->opened) return *ready;
    const std::lock_guard lock{state_->mutex};
    if (!state_->owned) {
        state_->owned = state_->pool ? state_->pool->open(state_->folder, state_->rules)
                                     : std::make_shared<tables::Store>(state_->folder, state_->rules);
    }
    state_->opened = state_->owned.get();
    return *state_->owned;
}

std::optional<TableValue> Tablebase::probe(const Setup& setup) const {
    if (store().empty()) return std::nullopt;
    return tables::Resolver{store()}.value(setup);
}

std::optional<Verdict> Tablebase::probe_verdict(const Setup& setup) const {
    if (store().empty()) return std::nullopt;
    return tables::Resolver{store()}.verdict(setup);
}

std::optional<TableValue> Tablebase::probe_distance(const Position& position) const {
    return tables::find_distance(store(), position);
}

std::vector<TableProblem> Tablebase::take_problems() const {
    tables::Store* store = state_->opened;
    return store != nullptr ? store->take_problems(state_->problems_taken) : std::vector<TableProblem>{};
}

}  // namespace merel
