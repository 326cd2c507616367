#include "engine/tables/page_cache.hpp"

#include <optional>

namespace merel::tables {

template <typename Use>
void PageCache::with_unpacker(const Use& use) {
    std::optional<Unpacker> unpacker;
    if (const std::lock_guard lock{idle_mutex_}; !idle_.empty()) {
        unpacker = std::move(idle_.back());
        idle_.pop_back();
    }
    if (!unpacker) unpacker.emplace();
    use(*unpacker);
    const std::lock_guard lock{idle_mutex_};
    idle_.push_back(std::move(*unpacker));
}

void PageCache::load(Slot& slot, const TableFile& file, std::uint32_t number) {
    slot.file = nullptr;  // in case unpacking throws
    if (!slot.page) slot.page = std::make_unique<Page>();
    Page& page = *slot.page;
    page.list.clear();
    if (file.metric() == Metric::end) {
        if (!page.distances) page.distances = std::make_unique<PageDistances>();
        with_unpacker([&](Unpacker& unpacker) { file.unpack_distances(number, unpacker, *page.distances); });
    } else {
        page.distances.reset();
        with_unpacker([&](Unpacker& unpacker) { file.unpack_symbols(number, unpacker, page.symbols); });
    }
    slot.file = &file;
    slot.number = number;
}

Entry PageCache::read(const TableFile& file, std::uint32_t first_slot, std::uint32_t offset) {
    const std::uint32_t number = offset / page_entries;
    const std::uint32_t entry = offset % page_entries;
    Slot& slot = slots_[(first_slot + number) & (slots_.size() - 1)];
    const std::lock_guard lock{slot.mutex};
    if (slot.file != &file || slot.number != number) load(slot, file, number);
    Page& page = *slot.page;

    if (file.metric() == Metric::end) {
        const TableValue value = distance_of((*page.distances)[entry]);
        const bool is_exact = (value.plies + 1) / 2 < most_distance_turns;
        return {value.verdict, value.plies, is_exact ? value.plies : no_limit};
    }
    switch (symbol_at(page.symbols, entry)) {
        case Symbol::draw: return {};
        case Symbol::quick_win: return {Verdict::win, 1, file.header().quick.win};
        case Symbol::quick_loss: return {Verdict::loss, 0, file.header().quick.loss};
        case Symbol::listed: break;
    }
    if (page.list.empty()) {
        with_unpacker([&](Unpacker& unpacker) { file.unpack_list(number, unpacker, page.symbols, page.list); });
    }
    const TableValue value = page.list[page.list.rank(page.symbols, entry)];
    return {value.verdict, value.plies, value.plies};
}

}  // namespace merel::tables
