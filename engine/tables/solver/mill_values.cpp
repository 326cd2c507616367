#include "engine/tables/solver/mill_values.hpp"

#include <bit>

#include "engine/tables/solver/mill_table.hpp"

namespace merel::tables {

std::uint32_t MillValues::cached_pages(const Rules& rules, std::uint32_t capacity) {
    constexpr std::uint32_t tables_in_reach = 4;
    return bars_return(rules.variant) ? std::bit_ceil(tables_in_reach * page_count(capacity)) : 0;
}

MillValues::MillValues(const SolveOptions& options, const PlanBook& book, Sweeper& sweeper, std::uint32_t capacity)
    : options_(options), book_(book), sweeper_(sweeper), cached_pages_(cached_pages(options.rules, capacity)) {
    if (options.rules.double_mill_takes_two) doubles_.emplace(capacity);
    if (bars_return(options.rules.variant)) bounds_.emplace(capacity);
}

TableFile MillValues::open(TableId id, Metric metric) const {
    const TableName name{id, options_.rules, metric};
    return {options_.folder / name.file_name(), name};
}

void MillValues::fill(WorkTable& mills, const MillRows& smaller) const {
    fill_mill_table(mills, smaller, options_.rules.take_from_mills, options_.threads, options_.kernel, book_);
}

void MillValues::supply(Sweep& sweep, WorkTable& mills) {
    const TableId id = sweep.target->id();
    const bool is_placing = sweep.gait == Gait::placing;
    const TableId smaller = (is_placing ? id.after_placement() : id.after_slide()).less_a_stone();
    if (!smaller.exists()) return;
    const TableFile file = open(smaller, sweep.metric);
    // Beside the stone that moves, two lines take four, and so does a slide from one into another.
    const bool may_take_two =
        doubles_ && smaller.mover > 0 && (is_placing ? id.mover >= 4 : id.mover > 4 && has_diagonals(id.variant));
    const bool may_bar = bounds_ && !is_placing && id.mover > 4;
    sweep.mills = &mills;
    sweep.double_mills = may_take_two ? &*doubles_ : doubles_ ? &mills : nullptr;
    if (may_take_two) fill_doubles(file, mills);
    if (may_take_two && may_bar) BarredMills::doubt_all(*doubles_, options_.threads);
    if (!may_bar) return fill(mills, rows_of(file));
    fill_with_bans(file, mills, *sweep.target);
    sweep.target->reset(id);
    sweep.barred = &*barred_;
}

// The second capture first, and then the first from that.
void MillValues::fill_doubles(const TableFile& smaller, WorkTable& scratch) {
    const TableId smallest = smaller.index().id().less_a_stone();
    smallest.exists() ? fill(scratch, rows_of(open(smallest, smaller.metric()))) : fill(scratch, lost_rows(smallest));
    const bool may_lack_second = options_.rules.take_from_mills == TakeFromMills::never;
    fill(*doubles_, may_lack_second ? either_rows(rows_of(scratch), rows_of(smaller)) : rows_of(scratch));
}

// The bound is what a mill is worth if the opponent's mills all win, and the turn after his reply has to be quiet.
// No ban lasts longer, and that turn is never barred.
void MillValues::fill_with_bans(const TableFile& smaller, WorkTable& mills, WorkTable& scratch) {
    const TableId id = smaller.index().id();
    const Rules& rules = options_.rules;
    const int slowest_loss = rules.limit_in(id.any_position()) - 2;
    load_rows(mills, rows_of(smaller, slowest_loss), options_.threads);
    scratch.reset(id.after_slide());
    sweeper_.run({.target = &scratch, .quiet = &mills, .forgoes_mills = true});
    sweeper_.run({.target = &mills, .quiet = &scratch, .gait = gait_of(id.mover, 0, rules)});
    fill(*bounds_, rows_of(mills));
    fill(mills, rows_of(smaller));
    barred_.emplace(store_.emplace(options_.folder, rules, cached_pages_), mills, *bounds_)
        .settle({scratch, smaller.header().quick.loss <= slowest_loss}, options_.threads);
}

}  // namespace merel::tables
