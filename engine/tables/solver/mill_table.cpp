#include "engine/tables/solver/mill_table.hpp"

#include "engine/tables/parallel.hpp"

namespace merel::tables {
namespace {

// In both tables the player to move is the one who loses a stone, so a capture stays inside a row.
class RowCapturer {
public:
    RowCapturer(WorkTable& mills, const MillRows& smaller, TakeFromMills rule, Kernel kernel, const PlanBook& book)
        : mills_(mills), smaller_(smaller.id), read_(smaller.make_reader()), rule_(rule), book_(book), queue_(kernel) {}

    void run(std::uint32_t number) {
        const Row row = mills_.index().row(number);
        const Row smaller_row = smaller_.row(number);
        taken_.resize(std::max<std::size_t>(taken_.size(), smaller_row.size + lane_count));
        read_(smaller_row, {taken_.data(), smaller_row.size});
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

        bool spares_mills = rule_ == TakeFromMills::never;
        if (rule_ != TakeFromMills::always) {
            for_each_bit(block.rim & ~closers, [&](int point) {
                const RimMill mill = rim_mill(block.rim, closers, point, variant);
                spares_mills |= mill == RimMill::never;
                take(unless(mill), block.rim ^ 1U << point, loose_);
            });
            take(plans.take_loose[held_spokes(block.rim, variant)], block.rim, loose_);
        }
        run_jobs(loose_, block.size);

        if (!spares_mills) {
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
    TableIndex smaller_;
    ReadRow read_;
    TakeFromMills rule_;
    const PlanBook& book_;
    std::vector<Code> taken_;                                                        // one row of the smaller table
    std::vector<std::uint32_t> blocks_ = std::vector<std::uint32_t>(whole_rim + 1);  // in taken_, by the mover's rim
    PlanQueue queue_;
    alignas(lane_count) Scratch loose_{};
    alignas(lane_count) Scratch any_{};
};

}  // namespace

void fill_mill_table(WorkTable& mills, const MillRows& smaller, TakeFromMills rule, int threads, Kernel kernel,
                     const PlanBook& book) {
    TableId id = smaller.id;
    ++id.mover;
    mills.reset(id);
    std::vector<std::unique_ptr<RowCapturer>> workers(threads);
    parallel_for(mills.index().row_count(), threads, [&](std::size_t row, int worker) {
        if (!workers[worker]) workers[worker] = std::make_unique<RowCapturer>(mills, smaller, rule, kernel, book);
        workers[worker]->run(static_cast<std::uint32_t>(row));
    });
}

}  // namespace merel::tables
