#include "engine/tables/tablebase.hpp"

#include "engine/tables/resolver.hpp"

namespace merel {

struct Tablebase::State {
    tables::Store& store() {
        if (tables::Store* ready = opened) return *ready;
        const std::lock_guard lock{mutex};
        if (!owned) owned = open();
        opened = owned.get();
        return *owned;
    }

    Rules rules;
    std::function<std::unique_ptr<tables::Store>()> open;
    std::mutex mutex;
    std::unique_ptr<tables::Store> owned;
    std::atomic<tables::Store*> opened{nullptr};
};

Tablebase::Tablebase(std::filesystem::path folder, const Rules& rules) : state_(std::make_unique<State>()) {
    state_->rules = rules;
    state_->open = [folder = std::move(folder), rules] { return std::make_unique<tables::Store>(folder, rules); };
}

Tablebase::~Tablebase() = default;

const Rules& Tablebase::rules() const { return state_->rules; }

std::optional<TableValue> Tablebase::probe(const Setup& setup) const {
    if (state_->store().empty()) return std::nullopt;
    return tables::Resolver{state_->store()}.value(setup);
}

std::optional<Verdict> Tablebase::probe_verdict(const Setup& setup) const {
    if (state_->store().empty()) return std::nullopt;
    return tables::Resolver{state_->store()}.verdict(setup);
}

std::vector<TableProblem> Tablebase::take_problems() const {
    tables::Store* store = state_->opened;
    return store != nullptr ? store->take_problems() : std::vector<TableProblem>{};
}

}  // namespace merel
