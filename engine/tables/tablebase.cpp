#include "engine/tables/tablebase.hpp"

#include "engine/tables/resolver.hpp"

namespace merel {

struct Tablebase::State {
    std::filesystem::path folder;
    Rules rules;
    std::mutex mutex;
    std::unique_ptr<tables::Store> owned;
    std::atomic<tables::Store*> opened{nullptr};
};

Tablebase::Tablebase(std::filesystem::path folder, const Rules& rules) : state_(std::make_unique<State>()) {
    state_->rules = rules;
    state_->folder = std::move(folder);
}

Tablebase::~Tablebase() = default;

const Rules& Tablebase::rules() const { return state_->rules; }

tables::Store& Tablebase::store() const {
    if (tables::Store* ready = state_->opened) return *ready;
    const std::lock_guard lock{state_->mutex};
    if (!state_->owned) state_->owned = std::make_unique<tables::Store>(state_->folder, state_->rules);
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

std::vector<TableProblem> Tablebase::take_problems() const {
    tables::Store* store = state_->opened;
    return store != nullptr ? store->take_problems() : std::vector<TableProblem>{};
}

}  // namespace merel
