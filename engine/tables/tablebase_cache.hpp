#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/tables/tablebase.hpp"

namespace merel::tables {

// One folder's tables for whatever rules are asked about. Thread-safe.
class TablebaseCache {
public:
    // An empty path stands for no folder.
    explicit TablebaseCache(std::filesystem::path folder, std::shared_ptr<StorePool> pool = {})
        : folder_(std::move(folder)), pool_(std::move(pool)) {}
    explicit TablebaseCache(pocket::Source source) : folder_(source.name), source_(std::move(source)) {}

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] const std::shared_ptr<StorePool>& pool() const { return pool_; }
    // Null without a folder.
    [[nodiscard]] std::shared_ptr<const Tablebase> tables_for(const Rules& rules);
    // What has gone wrong under any rules. Each problem is given once.
    [[nodiscard]] std::vector<TableProblem> take_problems();

private:
    void collect_problems();

    std::filesystem::path folder_;
    std::optional<pocket::Source> source_;
    std::shared_ptr<StorePool> pool_;
    std::mutex mutex_;
    std::vector<std::shared_ptr<const Tablebase>> open_;  // the latest first
    std::vector<TableProblem> problems_;
    std::size_t problems_taken_ = 0;
};

}  // namespace merel::tables
