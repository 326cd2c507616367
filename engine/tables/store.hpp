#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "engine/pocket/source.hpp"
#include "engine/tables/folder_listing.hpp"
#include "engine/tables/page_cache.hpp"
#include "engine/tables/problem_log.hpp"

namespace merel::pocket {
class PocketFile;
}

namespace merel::tables {

// The tables of one set of rules, each opened on first use. A table that the system could not read is tried again at
// the next look-up, and a damaged one once its file has changed. Thread-safe.
class Store {
public:
    // Throws TableError.
    using Open = std::function<std::unique_ptr<TableFile>(const TableName&)>;

    // Whether a table for a shorter no-mill limit stands in for one that is missing; see proves_wins_under().
    enum class StandIns : std::uint8_t { refused, accepted };

    Store(const FolderListing& listing, const Rules& rules, StandIns stand_ins,
          std::uint32_t cached_pages = PageCache::usual_pages);
    Store(const std::filesystem::path& folder, const Rules& rules, std::uint32_t cached_pages = PageCache::usual_pages)
        : Store(FolderListing{folder}, rules, StandIns::refused, cached_pages) {}
    // From anywhere. Those that are named for other rules are stand-ins.
    Store(const std::vector<TableName>& tables, const Rules& rules, Open open);
    // Pocket tables, which stand in under a longer limit.
    Store(const pocket::Source& source, const Rules& rules);

    [[nodiscard]] const Rules& rules() const { return rules_; }
    // Distance tables do not count: they cannot tell a result under a limit.
    [[nodiscard]] bool empty() const { return empty_; }
    [[nodiscard]] bool has_distances() const { return !distances_.empty(); }
    // The most stones in any of its tables with empty hands.
    [[nodiscard]] int ending_stones() const { return ending_stones_; }
    // The shortest limit of its stand-ins; none if it has none.
    [[nodiscard]] std::optional<int> stand_in_limit() const { return stand_in_limit_; }

    // Pocket tables store few positions, and are too slow to probe inside a search.
    [[nodiscard]] bool is_pocket() const { return open_pocket_ != nullptr; }
    // Null if it cannot be opened.
    [[nodiscard]] const pocket::PocketFile* pocket();

    // None if the table is missing or damaged, or does not store the position.
    [[nodiscard]] std::optional<Entry> look_up(TableId id, const Position& position, Metric metric = Metric::mill);

    [[nodiscard]] ProblemLog& problems() { return problems_; }
    // For a store with one reader.
    [[nodiscard]] std::vector<TableProblem> take_problems() { return problems_.take(taken_); }

private:
    enum class State : std::uint8_t { absent, for_other_rules, unopened, open, damaged };
    struct Table {
        std::atomic<State> state{State::absent};
        std::uint32_t first_slot = 0;
        const Rules* stand_in = nullptr;
        std::atomic<const TableFile*> file{nullptr};
    };
    // A table whose file has been tried.
    struct Tried {
        std::uint64_t stamp = 0;
        TableProblem damage;
    };

    void add(const TableName& name);
    void add_stand_ins(std::vector<TableName> names);
    void add_pocket(std::function<pocket::Source()> open, const std::filesystem::path& name, StandIns stand_ins);
    [[nodiscard]] std::optional<Entry> look_up_in_pocket(TableId id, const Position& position);
    bool prepare(Table& table, TableId id, Metric metric);
    void fail(Table& table, TableId id, const TableProblem& problem);

    Rules rules_;
    std::filesystem::path folder_;
    Open open_;
    std::function<pocket::Source()> open_pocket_;
    std::atomic<const pocket::PocketFile*> pocket_{nullptr};
    bool empty_ = true;
    int ending_stones_ = 0;
    std::optional<int> stand_in_limit_;
    std::map<int, Rules> stand_ins_;  // by the table's number
    std::optional<TableProblem> other_rules_;
    std::vector<Table> tables_ = std::vector<Table>(table_numbers(rules_.variant));
    std::vector<Table> distances_;  // likewise, or none at all
    PageCache cache_;
    ProblemLog problems_;
    ProblemLog::Mark taken_ = 0;

    std::mutex mutex_;  // for what follows, and for changing a table
    std::uint32_t next_slot_ = 0;
    std::map<const Table*, Tried> tried_;  // null stands for the pocket file
    std::shared_ptr<const pocket::PocketFile> pocket_file_;
    std::vector<std::unique_ptr<TableFile>> files_;  // damaged ones too, since other threads may be reading them
};

// Tells whether a store had to do without a table that it has, from now on.
class MissWatch {
public:
    // The store may be null.
    explicit MissWatch(Store* store)
        : store_(store), mark_(store != nullptr && !store->empty() ? store->problems().mark() : 0) {}

    [[nodiscard]] std::optional<TableProblem> miss() const {
        return store_ != nullptr ? store_->problems().last_miss_since(mark_) : std::nullopt;
    }

private:
    Store* store_;
    ProblemLog::Mark mark_;  // 0 for an empty store, which missed its tables when the folder could not be listed
};

}  // namespace merel::tables
