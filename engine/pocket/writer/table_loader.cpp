#include "engine/pocket/writer/table_loader.hpp"

#include "engine/tables/page_reader.hpp"
#include "engine/tables/parallel.hpp"
#include "engine/tables/solver/mill_table.hpp"
#include "engine/tables/storage_policy.hpp"

namespace merel::pocket {

using namespace tables;

TableLoader::TableLoader(std::filesystem::path folder, const Rules& rules, std::uint32_t entries, int threads)
    : folder_(std::move(folder)),
      rules_(rules),
      threads_(threads),
      book_(make_plan_book(best_kernel(), rules, stones_of(rules.variant))),
      sweeper_(threads, best_kernel(), *book_),
      table_(entries),
      reverse_(entries),
      mills_(entries) {}

TableFile TableLoader::open(TableId id) const {
    const TableName name{id, rules_};
    return {folder_ / name.file_name(), name};
}

// A quick result gets the most plies that it could have.
void TableLoader::unpack(WorkTable& table, bool keeps_quick_wins) const {
    const TableFile file = open(table.id());
    const Quick quick = file.header().quick;
    const std::array<Code, 4> by_symbol{open_draw, code_of({Verdict::win, quick.win}),
                                        code_of({Verdict::loss, quick.loss})};
    const std::uint32_t size = table.index().size();
    std::vector<std::optional<PageReader>> readers(threads_);
    parallel_for(page_count(size), threads_, [&](std::size_t number, int worker) {
        PageReader& page = readers[worker] ? *readers[worker] : readers[worker].emplace(file);
        page.turn_to(static_cast<std::uint32_t>(number));
        const std::span codes{table.codes() + number * page_entries,
                              std::min<std::size_t>(page_entries, size - number * page_entries)};
        for (std::uint32_t entry = 0, rank = 0; entry < codes.size(); ++entry) {
            const Symbol symbol = symbol_at(page.symbols(), entry);
            const bool is_kept = keeps_quick_wins && symbol == Symbol::quick_win && codes[entry] < safe_draw;
            const Code code = is_kept ? codes[entry] : by_symbol[static_cast<int>(symbol)];
            codes[entry] = symbol == Symbol::listed ? code_of(page.list()[rank++]) : code;
        }
    });
}

const WorkTable& TableLoader::load(TableId id) {
    table_.reset(id);
    // The files of the larger endings leave a win's plies to a look one ply ahead.
    const bool needs_sweep = id.has_slides() && !is_small(id);
    if (needs_sweep) {
        reverse_.reset(id.after_slide());
        unpack(reverse_, false);
        const bool ends_game = !id.after_mill().exists();
        if (!ends_game)
            fill_mill_table(mills_, rows_of(open(id.after_mill())), rules_.take_from_mills, threads_, best_kernel(),
                            *book_);
        sweeper_.run({.target = &table_,
                      .quiet = &reverse_,
                      .mills = ends_game ? nullptr : &mills_,
                      .gait = gait_of(id.mover, 0, rules_),
                      .limit = rules_.no_mill_limit});
    }
    unpack(table_, needs_sweep);
    return table_;
}

}  // namespace merel::pocket
