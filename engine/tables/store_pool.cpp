#include "engine/tables/store_pool.hpp"

#include "engine/tables/built_in.hpp"
#include "engine/tables/folder_listing.hpp"

namespace merel::tables {

std::shared_ptr<Store> StorePool::open(const FolderListing& listing, const Rules& rules) {
    return find((listing.folder / std::to_string(listing.stamp())).string(), rules,
                [&] { return std::make_shared<Store>(listing, rules, Store::StandIns::accepted); });
}

std::shared_ptr<Store> StorePool::built_in(const Rules& rules) {
    return find({}, rules, [&] { return open_built_in(rules); });
}

std::shared_ptr<Store> StorePool::find(const std::string& source, const Rules& rules,
                                       const std::function<std::shared_ptr<Store>()>& make) {
    Stores& stores = stores_.get();
    const std::lock_guard lock{stores.mutex};
    std::erase_if(stores.all, [](const Shared& known) { return known.store.expired(); });
    for (const Shared& known : stores.all) {
        if (known.source != source || known.rules != rules) continue;
        if (std::shared_ptr<Store> store = known.store.lock()) return store;
    }
    std::shared_ptr<Store> store = make();
    stores.all.push_back({source, rules, store});
    return store;
}

}  // namespace merel::tables
