#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>

#include "engine/tables/page_cache.hpp"

namespace merel::tables {

// The tables of one set of rules, each opened on first use and dropped at its first fault. Thread-safe.
class Store {
public:
    // Throws TableError.
    using Open = std::function<std::unique_ptr<TableFile>(TableId)>;

    // From a folder.
    Store(const std::filesystem::path& folder, const Rules& rules, std::uint32_t cached_pages = PageCache::usual_pages);
    // From anywhere.
    Store(const std::vector<TableId>& tables, const Rules& rules, Open open);

    [[nodiscard]] const Rules& rules() const { return rules_; }
    // Distance tables do not count: they cannot tell a result under a limit.
    [[nodiscard]] bool empty() const { return empty_; }
    [[nodiscard]] bool has_distances() const { return !distances_.empty(); }
    // The most stones in any of its tables with empty hands.
    [[nodiscard]] int ending_stones() const { return ending_stones_; }

    // None if the table is missing or damaged.
    [[nodiscard]] std::optional<Entry> look_up(TableId id, const Position& position, Metric metric = Metric::mill);

    // Each problem is given once. Those who share a store each keep their own count of the problems `taken`.
    [[nodiscard]] std::vector<TableProblem> take_problems() { return take_problems(problems_taken_); }
    [[nodiscard]] std::vector<TableProblem> take_problems(std::size_t& taken);

private:
    enum class State : std::uint8_t { absent, for_other_rules, unopened, open };
    struct Table {
        std::atomic<State> state{State::absent};
        std::uint32_t first_slot = 0;
        std::unique_ptr<TableFile> file;  // kept after a fault, since other threads may be reading it
    };

    void add(TableId id);
    void prepare(Table& table, TableId id, Metric metric);
    void drop(Table& table, const TableProblem& problem);
    void mention_other_rules();

    Rules rules_;
    Open open_;
    Open open_distances_;
    bool empty_ = true;
    int ending_stones_ = 0;
    std::vector<Table> tables_ = std::vector<Table>(table_numbers(rules_.variant));
    std::vector<Table> distances_;  // likewise, or none at all
    PageCache cache_;

    std::mutex mutex_;  // for what follows, and for changing a table
    std::uint32_t next_slot_ = 0;
    std::vector<TableProblem> problems_;
    std::size_t problems_taken_ = 0;
    std::optional<TableProblem> other_rules_;  // not yet mentioned
};

}  // namespace merel::tables
