#include "engine/tables/store.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/pocket/pocket_file.hpp"
#include "engine/tables/storage_policy.hpp"

namespace merel::tables {
namespace {

// Up to this size, damage anywhere in a file is found when it is opened; beyond it, when that page is read.
// A lopsided table packs so well that a small file can have too many pages to check within a turn.
constexpr std::uint64_t checked_whole = 1 << 20;
constexpr std::uint32_t most_pages_checked = 256;

Store::Open opener(const std::filesystem::path& folder) {
    return [folder, files = std::make_shared<OpenFiles>()](const TableName& name) {
        auto file = std::make_unique<TableFile>(folder / name.file_name(), name, files);
        const Header& header = file->header();
        if (header.file_size <= checked_whole && page_count(header.entries) <= most_pages_checked) file->check_pages();
        return file;
    };
}

}  // namespace

Store::Store(const FolderListing& listing, const Rules& rules, StandIns stand_ins, std::uint32_t cached_pages)
    : rules_(rules), folder_(listing.folder), open_(opener(folder_)), cache_(cached_pages) {
    for (const TableProblem& problem : listing.problems) problems_.add(problem);
    if (listing.is_pocket) add_pocket([this] { return pocket::Source::of_file(folder_); }, folder_, stand_ins);
    std::vector<TableName> others;
    for (const TableName& name : listing.tables) {
        if (name.rules.variant != rules.variant) continue;
        if (name == TableName{name.id, rules}) {
            add(name);
        } else if (is_essential(name.id)) {
            others.push_back(name);
        }
    }
    if (stand_ins == StandIns::accepted) add_stand_ins(others);
    for (const TableName& name : others) {
        std::atomic<State>& state = tables_[name.id.number()].state;
        if (state != State::absent) continue;
        state = State::for_other_rules;
        other_rules_ = {.fault = TableFault::other_rules, .path = folder_, .rules = name.rules};
    }
    for (const TableName& name : listing.distances) {
        if (name != TableName{name.id, rules, Metric::end}) continue;
        if (distances_.empty()) distances_ = std::vector<Table>(tables_.size());
        distances_[name.id.number()].state = State::unopened;
    }
    if (empty_ && !listing.tables.empty()) {
        problems_.add(
            other_rules_.value_or(TableProblem{.fault = TableFault::other_game, .path = folder_, .rules = rules}));
    }
}

Store::Store(const std::vector<TableName>& tables, const Rules& rules, Open open)
    : rules_(rules), open_(std::move(open)) {
    for (const TableName& name : tables) add(name);
}

Store::Store(const pocket::Source& source, const Rules& rules) : rules_(rules) {
    add_pocket([source] { return source; }, source.name, StandIns::accepted);
}

void Store::add_pocket(std::function<pocket::Source()> open, const std::filesystem::path& name, StandIns stand_ins) {
    if (rules_.without_history() != pocket::usual_rules) {
        const bool stands_in = stand_ins == StandIns::accepted && proves_wins_under(pocket::usual_rules, rules_);
        problems_.add({.fault = stands_in ? TableFault::shorter_limit : TableFault::other_rules,
                       .path = name,
                       .rules = stands_in ? rules_ : pocket::usual_rules,
                       .is_pocket = true});
        if (!stands_in) return;
        stand_in_limit_ = pocket::usual_rules.no_mill_limit;
    }
    open_pocket_ = std::move(open);
    ending_stones_ = placing_plies;
    empty_ = false;
}

const pocket::PocketFile* Store::pocket() {
    if (const pocket::PocketFile* const ready = pocket_; ready != nullptr || !is_pocket()) return ready;
    const std::lock_guard lock{mutex_};
    if (pocket_file_) return pocket_file_.get();
    const std::uint64_t stamp = folder_.empty() ? 0 : stamp_of(folder_);
    const auto [place, is_first_try] = tried_.try_emplace(nullptr);
    Tried& tried = place->second;
    if (std::exchange(tried.stamp, stamp) != stamp || is_first_try || tried.damage.fault == TableFault::unreadable) {
        try {
            pocket_file_ = std::make_shared<pocket::PocketFile>(open_pocket_());
            return pocket_ = pocket_file_.get();
        } catch (const TableError& error) {
            tried.damage = error.problem;
        }
    }
    problems_.add_miss(tried.damage);
    return nullptr;
}

std::optional<Entry> Store::look_up_in_pocket(TableId id, const Position& position) {
    try {
        const pocket::PocketFile* const file = pocket();
        std::optional<Entry> entry = file != nullptr ? file->look_up(id, position) : std::nullopt;
        if (entry) entry->is_stand_in = stand_in_limit_.has_value();
        return entry;
    } catch (const TableError& error) {
        problems_.add_miss(error.problem);
        return std::nullopt;
    }
}

void Store::add(const TableName& name) {
    Table& table = tables_[name.id.number()];
    table.state = State::unopened;
    empty_ = false;
    if (!name.id.is_placing()) ending_stones_ = std::max(ending_stones_, name.id.mover + name.id.opponent);
    if (name == TableName{name.id, rules_}) return;
    table.stand_in = &(stand_ins_[name.id.number()] = name.rules);
    const int shortest = name.rules.shortest_limit();
    stand_in_limit_ = std::min(stand_in_limit_.value_or(no_limit),
                               shortest < rules_.shortest_limit() ? shortest : name.rules.limit());
}

void Store::add_stand_ins(std::vector<TableName> names) {
    // The longest limit proves the most.
    std::ranges::sort(names, std::greater{}, [](const TableName& name) {
        return std::tuple{name.rules.limit(), name.rules.shortest_limit(), !name.rules.count_placements};
    });
    for (const TableName& name : names) {
        const bool is_missing = tables_[name.id.number()].state == State::absent;
        if (is_missing && proves_wins_under(name.rules, TableName{name.id, rules_}.rules)) add(name);
    }
}

std::optional<Entry> Store::look_up(TableId id, const Position& position, Metric metric) {
    if (metric == Metric::end && !has_distances()) return std::nullopt;
    if (is_pocket()) return look_up_in_pocket(id, position);
    Table& table = (metric == Metric::mill ? tables_ : distances_)[id.number()];
    try {
        if (const State state = table.state; state != State::open) {
            if (state == State::absent || !prepare(table, id, metric)) return std::nullopt;
        }
        const TableFile& file = *table.file;
        Entry entry = cache_.read(file, table.first_slot, file.index().offset_of(position));
        entry.is_stand_in = table.stand_in != nullptr;
        return entry;
    } catch (const TableError& error) {
        fail(table, id, error.problem);
        return std::nullopt;
    }
}

bool Store::prepare(Table& table, TableId id, Metric metric) {
    const std::lock_guard lock{mutex_};
    if (table.state == State::for_other_rules) {
        problems_.add(*other_rules_);
        table.state = State::absent;
    }
    if (table.state == State::absent || table.state == State::open) return table.state == State::open;

    const TableName name{id, table.stand_in != nullptr ? *table.stand_in : rules_, metric};
    // Before the file is read, so that a change in the meantime is not missed.
    const std::uint64_t stamp = folder_.empty() ? 0 : stamp_of(folder_ / name.file_name());
    Tried& tried = tried_[&table];
    if (std::exchange(tried.stamp, stamp) == stamp && table.state == State::damaged) {
        problems_.add_miss(tried.damage);
        return false;
    }
    table.state = State::unopened;
    const TableFile& file = *files_.emplace_back(open_(name));
    if (table.file == nullptr)
        table.first_slot = std::exchange(next_slot_, next_slot_ + page_count(file.index().size()));
    table.file = &file;
    table.state = State::open;
    if (table.stand_in != nullptr)
        problems_.add({.fault = TableFault::shorter_limit, .path = folder_, .rules = rules_});
    return true;
}

void Store::fail(Table& table, TableId id, const TableProblem& problem) {
    const std::lock_guard lock{mutex_};
    // A solve that is still running removes the tables that it no longer needs.
    if (problem.error == std::errc::no_such_file_or_directory && !is_essential(id)) {
        table.state = State::absent;
        return;
    }
    problems_.add_miss(problem);
    if (problem.fault == TableFault::unreadable) return;
    tried_[&table].damage = problem;
    table.state = State::damaged;
}

}  // namespace merel::tables
