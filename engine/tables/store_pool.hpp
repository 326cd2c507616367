#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "engine/platform/per_process.hpp"
#include "engine/rules/rules.hpp"

namespace merel::tables {

class Store;
struct FolderListing;

// Gives all who read the same tables one Store, and so one cache and one set of open files. Thread-safe.
// A store lives as long as somebody uses it.
class StorePool {
public:
    // Once a file in the folder has changed, newcomers get a new store.
    [[nodiscard]] std::shared_ptr<Store> open(const FolderListing& listing, const Rules& rules);
    [[nodiscard]] std::shared_ptr<Store> built_in(const Rules& rules);

private:
    std::shared_ptr<Store> find(const std::string& source, const Rules& rules,
                                const std::function<std::shared_ptr<Store>()>& make);

    struct Shared {
        std::string source;
        Rules rules;
        std::weak_ptr<Store> store;
    };

    struct Stores {
        std::mutex mutex;
        std::vector<Shared> all;
    };

    platform::PerProcess<Stores> stores_;
};

}  // namespace merel::tables
