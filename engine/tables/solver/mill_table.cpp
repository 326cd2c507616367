#include "engine/tables/solver/mill_table.hpp"

#include "engine/tables/page_reader.hpp"
#include "engine/tables/parallel.hpp"
#include "engine/tables/solver/ring_plans.hpp"

namespace merel::tables {
namespace {

// Reads a stored table as what a mill that leads to each entry is worth.
class MillCodeReader {
public:
    explicit MillCodeReader(const TableFile& file) : page_(file) {}

    void read(std::uint32_t offset, std::span<Code> codes) {
        while (!codes.empty()) {
            if (page_.turn_to(offset / page_entries) && !page_.has_distances()) translate_page();
            const auto& page = page_.has_distances() ? page_.distances() : codes_;
            const auto size = std::min<std::uint32_t>(codes.size(), page_entries - offset % page_entries);
            std::memcpy(codes.data(), &page[offset % page_entries], size);
            codes = codes.subspan(size);
            offset += size;
        }
    }

private:
    // By a byte of symbols.
    static constexpr auto expansions = [] {
        constexpr std::array<Code, 4> by_symbol{mill_draws, mill_loses, mill_wins, 0};
        std::array<std::array<Code, 4>, 256> table{};
        for (int byte = 0; byte < 256; ++byte) {
            for (int entry = 0; entry < 4; ++entry) table[byte][entry] = by_symbol[byte >> 2 * entry & 3];
        }
        return table;
    }();

    void translate_page() {
        const PageSymbols& symbols = page_.symbols();
        const PageList& list = page_.list();
#pragma GCC unroll 8
        for (std::size_t byte = 0; byte < symbols.size(); ++byte) {
            std::memcpy(&codes_[4 * byte], expansions[symbols[byte]].data(), 4);
        }
        std::uint32_t rank = 0;
        for (std::uint32_t entry = 0; entry < page_entries && !list.empty(); entry += 32) {
            for (std::uint64_t listed = listed_bits(symbols, entry); listed != 0; listed &= listed - 1) {
                const bool victim_wins = list[rank++].verdict == Verdict::win;
                codes_[entry + std::countr_zero(listed) / 2] = victim_wins ? mill_loses : mill_wins;
            }
        }
    }

    PageReader page_;
    std::array<Code, page_entries> codes_{};
};

// In both tables the player to move is the one who loses a stone, so a capture stays inside a row.
class RowCapturer {
public:
    RowCapturer(WorkTable& mills, const TableFile& smaller, Kernel kernel, const PlanBook& book)
        : mills_(mills), smaller_(smaller.index()), reader_(smaller), book_(book), queue_(kernel) {}

    void run(const Row& row, const Row& smaller_row) {
        taken_.resize(std::max<std::size_t>(taken_.size(), smaller_row.size + lane_count));
        reader_.read(smaller_row.offset, {taken_.data(), smaller_row.size});
        index_row(smaller_row);
        mills_.index().for_each_block(row, [&](const Block& block) {
            if (!mills_.index().is_spare(row, block.rim)) capture(row, block);
        });
    }

private:
    using Scratch = std::array<Code, largest_block>;

    // Also fills the spare blocks, which a file leaves out.
    void index_row(const Row& row) {
        smaller_.for_each_block(row, [&](const Block& block) {
            Code* codes = taken_.data() + (block.offset - row.offset);
            blocks_[block.rim] = block.offset - row.offset;
            if (!smaller_.is_spare(row, block.rim)) return;
            const TableIndex::Place place = smaller_.locate(block.rim, row.rim);
            const Plan& turn = book_[block.ring_stones][row.ring_stones].turn[place.symmetry % ring_symmetries];
            queue_.add(turn, taken_.data() + (place.offset - row.offset), loose_.data());
            run_jobs(loose_, block.size);
            std::memcpy(codes, loose_.data(), block.size);
        });
    }

    void capture(const Row& row, const Block& block) {
        const RingPlans& plans = book_[block.ring_stones][row.ring_stones];
        const Variant variant = smaller_.id().variant;
        const Rim closers = rim_closers(block.rim);
        const auto take = [&](const Plan& plan, Rim rim, Scratch& best) {
            queue_.add(plan, taken_.data() + blocks_[rim], best.data());
        };
        const auto unless = [&](RimMill mill) -> const Plan& {
            return plans.outside_to_rim[static_cast<int>(mill)].quiet;
        };

        bool surely_loose = false;
        for_each_bit(block.rim & ~closers, [&](int point) {
            const RimMill mill = rim_mill(block.rim, closers, point, variant);
            surely_loose |= mill == RimMill::never;
            take(unless(mill), block.rim ^ 1U << point, loose_);
        });
        take(plans.take_loose[held_spokes(block.rim, variant)], block.rim, loose_);
        run_jobs(loose_, block.size);

        if (!surely_loose) {
            for_each_bit(block.rim, [&](int point) { take(unless(RimMill::never), block.rim ^ 1U << point, any_); });
            take(plans.take_any, block.rim, any_);
            run_jobs(any_, block.size);
            for (std::uint32_t at = 0; at < block.size; ++at) loose_[at] = loose_[at] != 0 ? loose_[at] : any_[at];
        }
        std::memcpy(mills_.codes() + block.offset, loose_.data(), block.size);
    }

    void run_jobs(Scratch& best, std::uint32_t size) {
        std::memset(best.data(), 0, padded(size));
        queue_.run();
    }

    WorkTable& mills_;
    const TableIndex& smaller_;
    MillCodeReader reader_;
    const PlanBook& book_;
    std::vector<Code> taken_;                                                        // one row of the smaller table
    std::vector<std::uint32_t> blocks_ = std::vector<std::uint32_t>(whole_rim + 1);  // in taken_, by the mover's rim
    PlanQueue queue_;
    alignas(lane_count) Scratch loose_{};
    alignas(lane_count) Scratch any_{};
};

}  // namespace

void fill_mill_table(WorkTable& mills, const TableFile& smaller, int threads, Kernel kernel, const PlanBook& book) {
    TableId id = smaller.index().id();
    ++id.mover;
    mills.reset(id);
    const TableIndex& index = mills.index();
    std::vector<std::unique_ptr<RowCapturer>> workers(threads);
    parallel_for(index.row_count(), threads, [&](std::size_t item, int worker) {
        const auto number = static_cast<std::uint32_t>(item);
        if (!workers[worker]) workers[worker] = std::make_unique<RowCapturer>(mills, smaller, kernel, book);
        workers[worker]->run(index.row(number), smaller.index().row(number));
    });
}

}  // namespace merel::tables
