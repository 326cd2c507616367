#include "engine/tables/store_pool.hpp"

#include "engine/tables/built_in.hpp"
#include "engine/tables/folder_listing.hpp"

namespace merel::tables {

std::shared_ptr<Store> StorePool::open(const std::filesystem::path& folder, const Rules& rules) {
    std::uint64_t stamp = 0;
    for (const TableName& name : FolderListing{folder}.all()) {
        const std::filesystem::path file = folder / name.file_name();
        std::error_code unknown;
        const auto changed = std::filesystem::last_write_time(file, unknown).time_since_epoch().count();
        stamp = stamp * 31 + static_cast<std::uint64_t>(changed) + std::filesystem::file_size(file, unknown);
    }
    return find((folder / std::to_string(stamp)).string(), rules,
                [&] { return std::make_shared<Store>(folder, rules); });
}

std::shared_ptr<Store> StorePool::built_in(const Rules& rules) {
    return find({}, rules, [&] { return open_built_in(rules); });
}

std::shared_ptr<Store> StorePool::find(const std::string& source, const Rules& rules,
                                       const std::function<std::shared_ptr<Store>()>& make) {
    const std::lock_guard lock{mutex_};
    std::erase_if(stores_, [](const Shared& known) { return known.store.expired(); });
    for (const Shared& known : stores_) {
        if (known.source != source || known.rules != rules) continue;
        if (std::shared_ptr<Store> store = known.store.lock()) return store;
    }
    std::shared_ptr<Store> store = make();
    stores_.push_back({source, rules, store});
    return store;
}

}  // namespace merel::tables
