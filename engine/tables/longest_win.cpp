#include "engine/tables/longest_win.hpp"

#include "engine/tables/parallel.hpp"
#include "engine/tables/resolver.hpp"

namespace merel::tables {
namespace {

class QuickWinFinder {
public:
    QuickWinFinder(const std::filesystem::path& folder, const TableName& name)
        : folder_(folder), name_(name), file_(folder / name.file_name(), name), store_(folder, name.rules) {}

    std::optional<LongestWin> find(int threads) {
        int most = file_.header().quick.win;
        // A win of several plies starts with a quiet turn to a loss that is one ply shorter. Long losses are listed and
        // few, so going back from them spares a search from every win.
        if (const std::vector<TableFile> nexts = most > 1 ? open_quiet_successors() : std::vector<TableFile>{};
            !nexts.empty()) {
            int quick_loss = 0;
            int longest = 0;
            for (const TableFile& next : nexts) {
                quick_loss = std::max<int>(quick_loss, next.header().quick.loss);
                longest = std::max(longest, static_cast<int>(next.header().longest));
            }
            most = std::min(most, std::max(longest, quick_loss) + 1);
            const auto ends_search = [&](const TableFile& next) { return go_back_from_losses(next, most - 1); };
            while (most > quick_loss + 1 && std::ranges::none_of(nexts, ends_search)) --most;
        }
        if (longest_.plies == 0) search_wins(most, threads);
        return unknown_ ? std::nullopt : std::optional{longest_};
    }

private:
    // All or none.
    [[nodiscard]] std::vector<TableFile> open_quiet_successors() const {
        std::vector<TableFile> files;
        for (const TableId id : name_.id.quiet_successors()) {
            const TableName next{id, name_.rules};
            if (std::error_code unknown; !std::filesystem::exists(folder_ / next.file_name(), unknown)) return {};
            files.emplace_back(folder_ / next.file_name(), next);
        }
        return files;
    }

    // Its plies if it is won in more than so many; else 0.
    int win_longer_than(int plies, const Position& position) {
        Resolver resolver{store_};
        std::optional<TableValue> value;
        if (!resolver.within(Verdict::win, position, plies)) value = resolver.value({position});
        if (resolver.failed()) unknown_ = true;
        return value && value->verdict == Verdict::win ? value->plies : 0;
    }

    // Whether that ends the search.
    bool go_back_from_losses(const TableFile& next, int plies) {
        const auto is_over = [&] { return longest_.plies > 0 || unknown_; };
        PageScanner scanner{next};
        const std::uint32_t size = next.index().size();
        for (std::uint32_t first = 0; first < size && !is_over(); first += page_entries) {
            scanner.scan(first, std::min(size, first + page_entries), [&](std::uint32_t offset, TableValue value) {
                if (value != TableValue{Verdict::loss, plies} || is_over()) return;
                if (const auto lost = next.index().position_at(offset)) go_back_from(*lost, plies);
            });
        }
        return is_over();
    }

    void go_back_from(const Position& lost, int plies) {
        const auto consider = [&](Bitboard ours) {
            const Position before = name_.id.position(ours, lost.ours());
            if (const int found = win_longer_than(plies, before); found > longest_.plies) longest_ = {found, before};
        };
        const bool was_placed = count(lost.theirs()) > name_.id.mover;
        const bool flies = name_.rules.flies(name_.id.mover, name_.id.mover_hand());
        for (const Point to : Points{lost.theirs()}) {
            const Bitboard others = lost.theirs() ^ bit(to);
            if (was_placed) {
                consider(others);
                continue;
            }
            for (const Point from : Points{lost.empty() & (flies ? all_points : neighbours(to, name_.id.variant))}) {
                consider(others | bit(from));
            }
        }
    }

    // Until one has the most plies that are possible. Of equal wins the first in the table is kept.
    void search_wins(int most, int threads) {
        const TableIndex& index = file_.index();
        std::mutex mutex;
        std::size_t longest_page = 0;
        const auto to_beat = [&](std::size_t page) { return longest_.plies - (page < longest_page ? 1 : 0); };
        parallel_for(page_count(index.size()), threads, [&](std::size_t page, int /*worker*/) {
            std::unique_lock lock{mutex};
            LongestWin best{to_beat(page)};
            if (best.plies >= most || unknown_) return;
            lock.unlock();
            PageScanner scanner{file_};
            const auto first = static_cast<std::uint32_t>(page * page_entries);
            const std::uint32_t last = std::min(index.size(), first + page_entries);
            for (std::uint32_t offset = first; offset < last && best.plies < most; ++offset) {
                if (scanner.symbol(offset) != Symbol::quick_win) continue;
                const std::optional<Position> position = index.position_at(offset);
                if (const int found = position ? win_longer_than(best.plies, *position) : 0) best = {found, *position};
            }
            lock.lock();
            if (best.plies <= to_beat(page)) return;
            longest_ = best;
            longest_page = page;
        });
    }

    const std::filesystem::path& folder_;
    TableName name_;
    TableFile file_;
    Store store_;
    LongestWin longest_;
    std::atomic<bool> unknown_{false};
};

}  // namespace

std::optional<LongestWin> find_longest_win(const std::filesystem::path& folder, const TableName& name,
                                           const Census& census, int threads) {
    if (census.longest_listed.plies > 0 || census.all.wins == 0) return census.longest_listed;
    return QuickWinFinder{folder, name}.find(threads);
}

}  // namespace merel::tables
