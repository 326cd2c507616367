#include "engine/tables/store.hpp"

#include <algorithm>
#include <utility>

#include "engine/tables/folder_listing.hpp"
#include "engine/tables/storage_policy.hpp"

namespace merel::tables {
namespace {

// Up to this size, damage anywhere in a file is found when it is opened; beyond it, when that page is read.
// A lopsided table packs so well that a small file can have too many pages to check within a turn.
constexpr std::uint64_t checked_whole = 1 << 20;
constexpr std::uint32_t most_pages_checked = 256;

Store::Open opener(const std::filesystem::path& folder, const Rules& rules, Metric metric) {
    return [=](TableId id) {
        const TableName name{id, rules, metric};
        auto file = std::make_unique<TableFile>(folder / name.file_name(), name);
        const Header& header = file->header();
        if (header.file_size <= checked_whole && page_count(header.entries) <= most_pages_checked) file->check_pages();
        return file;
    };
}

}  // namespace

Store::Store(const std::filesystem::path& folder, const Rules& rules, std::uint32_t cached_pages)
    : rules_(rules), cache_(cached_pages) {
    open_ = opener(folder, rules, Metric::mill);
    open_distances_ = opener(folder, rules, Metric::end);
    FolderListing listing{folder};
    problems_ = std::move(listing.problems);
    for (const TableName& name : listing.tables) {
        if (name.rules.variant != rules.variant) continue;
        std::atomic<State>& state = tables_[name.id.number()].state;
        if (name == TableName{name.id, rules}) {
            add(name.id);
        } else if (state == State::absent && is_essential(name.id)) {
            state = State::for_other_rules;
            other_rules_ = {.fault = TableFault::other_rules, .path = folder, .rules = name.rules};
        }
    }
    if (empty_ && !other_rules_ && !listing.tables.empty()) {
        other_rules_ = {.fault = TableFault::other_game, .path = folder, .rules = rules};
    }
    for (const TableName& name : listing.distances) {
        if (name != TableName{name.id, rules, Metric::end}) continue;
        if (distances_.empty()) distances_ = std::vector<Table>(tables_.size());
        distances_[name.id.number()].state = State::unopened;
    }
    if (empty_) mention_other_rules();
}

Store::Store(const std::vector<TableId>& tables, const Rules& rules, Open open)
    : rules_(rules), open_(std::move(open)) {
    for (const TableId id : tables) add(id);
}

void Store::add(TableId id) {
    tables_[id.number()].state = State::unopened;
    empty_ = false;
    if (!id.is_placing()) ending_stones_ = std::max(ending_stones_, id.mover + id.opponent);
}

std::optional<Entry> Store::look_up(TableId id, const Position& position, Metric metric) {
    if (metric == Metric::end && !has_distances()) return std::nullopt;
    Table& table = (metric == Metric::mill ? tables_ : distances_)[id.number()];
    if (const State state = table.state; state != State::open) {
        if (state != State::absent) prepare(table, id, metric);
        if (table.state != State::open) return std::nullopt;
    }
    try {
        return cache_.read(*table.file, table.first_slot, table.file->index().offset_of(position));
    } catch (const TableError& error) {
        const std::lock_guard lock{mutex_};
        drop(table, error.problem);
        return std::nullopt;
    }
}

void Store::prepare(Table& table, TableId id, Metric metric) {
    const std::lock_guard lock{mutex_};
    if (table.state == State::for_other_rules) {
        mention_other_rules();
        table.state = State::absent;
    }
    if (table.state != State::unopened) return;
    try {
        table.file = metric == Metric::mill ? open_(id) : open_distances_(id);
        table.first_slot = std::exchange(next_slot_, next_slot_ + page_count(table.file->index().size()));
        table.state = State::open;
    } catch (const TableError& error) {
        drop(table, error.problem);
    }
}

void Store::drop(Table& table, const TableProblem& problem) {
    if (table.state.exchange(State::absent) == State::absent) return;
    // A solve that is still running removes the tables that it no longer needs.
    if (problem.error != std::errc::no_such_file_or_directory) problems_.push_back(problem);
}

void Store::mention_other_rules() {
    if (other_rules_) problems_.push_back(*other_rules_);
    other_rules_.reset();
}

std::vector<TableProblem> Store::take_problems(std::size_t& taken) {
    const std::lock_guard lock{mutex_};
    return {problems_.begin() + static_cast<std::ptrdiff_t>(std::exchange(taken, problems_.size())), problems_.end()};
}

}  // namespace merel::tables
