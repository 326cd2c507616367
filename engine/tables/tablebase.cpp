#include "engine/tables/tablebase.hpp"

#include "engine/platform/paths.hpp"
#include "engine/platform/per_process.hpp"
#include "engine/tables/distances.hpp"
#include "engine/tables/resolver.hpp"
#include "engine/tables/store_pool.hpp"

namespace merel {

struct Tablebase::State {
    struct Stores {
        std::mutex mutex;
        std::shared_ptr<tables::Store> of_folder;
        std::unique_ptr<tables::Store> empty;  // while the folder cannot be listed
        std::atomic<tables::Store*> opened{nullptr};
        tables::ProblemLog::Mark taken = 0;
    };

    std::filesystem::path folder;
    std::optional<pocket::Source> source;  // in its place
    Rules rules;
    std::shared_ptr<tables::StorePool> pool;
    platform::PerProcess<Stores> stores;
};

Tablebase::Tablebase(std::filesystem::path folder, const Rules& rules, std::shared_ptr<tables::StorePool> pool)
    : state_(std::make_unique<State>()) {
    // Files are opened again and again, and the working folder may change in between.
    state_->folder = folder.empty() ? std::move(folder) : platform::absolute_path(folder);
    state_->rules = rules;
    state_->pool = std::move(pool);
}

Tablebase::Tablebase(pocket::Source source, const Rules& rules) : state_(std::make_unique<State>()) {
    state_->source = std::move(source);
    state_->rules = rules;
}

Tablebase::~Tablebase() = default;

const Rules& Tablebase::rules() const { return state_->rules; }

tables::Store& Tablebase::store() const {
    State::Stores& stores = state_->stores.get();
    if (tables::Store* ready = stores.opened) return *ready;
    const std::lock_guard lock{stores.mutex};
    if (state_->source && !stores.of_folder) {
        stores.of_folder = std::make_shared<tables::Store>(*state_->source, state_->rules);
        stores.opened = stores.of_folder.get();
    }
    if (stores.of_folder) return *stores.of_folder;

    const tables::FolderListing listing{state_->folder};
    constexpr auto stand_ins = tables::Store::StandIns::accepted;
    if (listing.has_failed()) {
        if (!stores.empty) stores.empty = std::make_unique<tables::Store>(listing, state_->rules, stand_ins);
        stores.empty->problems().add_miss(listing.problems.front());
        return *stores.empty;
    }
    stores.of_folder = state_->pool ? state_->pool->open(listing, state_->rules)
                                    : std::make_shared<tables::Store>(listing, state_->rules, stand_ins);
    stores.taken = 0;
    stores.opened = stores.of_folder.get();
    return *stores.of_folder;
}

std::optional<TableValue> Tablebase::probe(const Setup& setup) const {
    tables::Store& files = store();
    return files.empty() ? std::nullopt : tables::Resolver{files}.value(setup);
}

std::optional<Verdict> Tablebase::probe_verdict(const Setup& setup) const {
    tables::Store& files = store();
    return files.empty() ? std::nullopt : tables::Resolver{files}.verdict(setup);
}

std::optional<TableValue> Tablebase::probe_distance(const Position& position) const {
    return tables::find_distance(store(), position);
}

std::vector<TableProblem> Tablebase::take_problems() const {
    State::Stores& stores = state_->stores.get();
    const std::lock_guard lock{stores.mutex};
    tables::Store* const latest = stores.of_folder ? stores.of_folder.get() : stores.empty.get();
    return latest != nullptr ? latest->problems().take(stores.taken) : std::vector<TableProblem>{};
}

}  // namespace merel
