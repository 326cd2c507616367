#include "engine/tables/solver/sweep.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/tables/parallel.hpp"
#include "engine/tables/solver/block_turns.hpp"
#include "engine/tables/solver/odd_entries.hpp"
#include "engine/tables/solver/successors.hpp"

namespace merel::tables {
namespace {

constexpr std::size_t most_steps_for_a_block = 3 * (fewest_stones * rim_points + 1);  // when flying

// From the worth of the best turn in an entry to the entry's own code.
class StepBack {
public:
    explicit StepBack(const Sweep& sweep)
        : horizon_(all_codes(sweep.horizon)),
          limit_(all_codes(sweep.limit > 0 && sweep.limit <= sweep.horizon ? sweep.limit : max_horizon + 1)),
          winning_step_(all_codes(sweep.metric == Metric::mill ? 1 : 0)),
          draw_by_mill_(all_codes(sweep.metric == Metric::mill ? safe_draw : open_draw)) {}

    Codes operator()(Codes best) const {
        const Codes exact = least(best, -best);  // draws give 127 or 128
        const Codes plies = least(exact, horizon_);
        const Codes draw = best == mill_draws ? draw_by_mill_ : all_codes(open_draw);
        return exact <= limit_ ? (best < open_draw ? ~plies : plies + winning_step_) : draw;
    }

    // In place, up to the next whole vector.
    void apply(Code* best, std::uint32_t size) const {
        for (std::uint32_t at = 0; at < size; at += sizeof(Codes)) {
            const Codes codes = (*this)(load_codes(best + at));
            std::memcpy(best + at, &codes, sizeof codes);
        }
    }

private:
    Codes horizon_;
    Codes limit_;
    Codes winning_step_;
    Codes draw_by_mill_;
};

}  // namespace

// Gives each entry of a row the value of its best turn, a batch of blocks at a time:
//
//   the next table      block, with the other player to move
//                         |  fetch: change sides                       (fetches_)
//   quiet_, mills_      the blocks that this row's turns lead to
//                         |  one plan for each kind of turn: maximum   (queue_)
//   best_               the worth of each entry's best turn
//                         |  StepBack: one ply more, the other side's view
//   the target table    block
//
// A block that changes is marked in the other table's `stirred`, so that its next sweep can skip most blocks.
class Sweeper::RowSweeper {
public:
    RowSweeper(Kernel kernel, const PlanBook& book) : book_(book), fetches_(kernel), queue_(kernel) {}

    // Whether any entry changed.
    template <Variant board>
    [[gnu::flatten]] bool run(const Sweep& sweep, const Row& row) {
        sweep_ = sweep;
        row_ = row;
        changed_ = false;
        odd_entries_.emplace(sweep_, row);
        if (sweep.gait == Gait::placing) {
            first_sweep<Gait::placing, board>();
        } else if (sweep.gait == Gait::flying) {
            sweep.first ? first_sweep<Gait::flying, board>() : later_sweep<Gait::flying, board>();
        } else {
            sweep.first ? first_sweep<Gait::sliding, board>() : later_sweep<Gait::sliding, board>();
        }
        finish_batch();
        return changed_;
    }

    // For a table that is its own other: shows the copy what has changed since the last call.
    void publish() {
        for (const auto& [row_rim, block] : unpublished_) {
            std::memcpy(sweep_.quiet->codes() + block.offset, sweep_.target->codes() + block.offset, block.size);
            stir(*sweep_.target, row_rim, block.rim);
        }
        unpublished_.clear();
    }

private:
    [[nodiscard]] const TableIndex& index() const { return sweep_.target->index(); }
    [[nodiscard]] const RingPlans& plans(const Block& block) const {
        return book_[block.ring_stones][row_.ring_stones];
    }

    void start_successors() {
        const int stones = index().id().mover + (sweep_.gait == Gait::placing ? 1 : 0);
        std::size_t room = 2 * lane_count;
        for (int ring = 0; ring <= std::min(stones, ring_points); ++ring) {
            room += choose(rim_points - row_.rim_stones, stones - ring) *
                    padded(static_cast<std::uint32_t>(geometry_.rings(ring, row_.ring_stones).size()));
        }
        quiet_.start(sweep_.quiet, row_, room);
        mills_.start(sweep_.mills, row_, room);
        double_mills_.start(sweep_.double_mills, row_, room);
    }

    template <Gait gait, Variant board>
    void first_sweep() {
        start_successors();
        index().for_each_block(row_, [&](const Block& block) {
            if (index().is_spare(row_, block.rim)) {
                std::memset(sweep_.target->codes() + block.offset, open_draw, block.size);
            } else {
                queue<gait, board, true>(block);
            }
        });
    }

    template <Gait gait, Variant board>
    void later_sweep() {
        const auto stirred = std::span{sweep_.target->stirred}.subspan(row_.first_block, row_.block_count);
        const auto is_set = [](const std::atomic<bool>& flag) { return flag.load(std::memory_order_relaxed); };
        const auto stirred_count = static_cast<std::size_t>(std::ranges::count_if(stirred, is_set));
        if (stirred_count == 0) return;
        // Past this share, finding the few blocks to skip costs more than it saves.
        const bool everything = stirred_count * 3 > stirred.size();
        if (!everything) {
            // A turn without a mill can be played backwards, so the blocks after one are also those before it.
            index().for_each_block(row_, [&](const Block& block) {
                if (!is_set(stirred[block.number - row_.first_block])) return;
                for_each_block_turn<gait, board>(
                    row_, block, plans(block),
                    [&](const TurnPlans& /*turn*/, Rim rim, int /*ring*/) { due_[rim] = true; });
            });
        }
        for (std::atomic<bool>& flag : stirred) flag.store(false, std::memory_order_relaxed);
        start_successors();
        index().for_each_block(row_, [&](const Block& block) {
            if ((std::exchange(due_[block.rim], false) || everything) && !index().is_spare(row_, block.rim)) {
                queue<gait, board, false>(block);
            }
        });
    }

    template <Gait gait, Variant board, bool with_mills>
    void queue(const Block& block) {
        if (batch_used_ + block.size > best_.size() || queue_.room() < most_steps_for_a_block) finish_batch();
        Code* best = best_.data() + batch_used_;
        batch_used_ += padded(block.size);
        batch_.push_back(block);
        if (sweep_.best_exits != nullptr) std::memcpy(best, sweep_.best_exits->codes() + block.offset, block.size);
        const Code* old = sweep_.target->codes() + block.offset;
        for (std::uint32_t byte = 0; byte < block.size; byte += 64) __builtin_prefetch(old + byte);
        for_each_block_turn<gait, board>(row_, block, plans(block), [&](const TurnPlans& turn, Rim rim, int ring) {
            if (!(with_mills && gait != Gait::placing && sweep_.only_exits) && !turn.quiet.empty()) {
                queue_.add(turn.quiet, quiet_.block(rim, ring, book_, fetches_), best);
            }
            if (!with_mills || sweep_.forgoes_mills) return;
            if (!turn.mill.empty()) queue_.add(turn.mill, mills_.block(rim, ring, book_, fetches_), best);
            if (!turn.double_mill.empty())
                queue_.add(turn.double_mill, double_mills_.block(rim, ring, book_, fetches_), best);
        });
    }

    [[gnu::noinline, gnu::flatten]] void finish_batch() {
        fetches_.run();
        queue_.run();
        const StepBack step_back{sweep_};
        Code* best = best_.data();
        for (const Block& block : batch_) {
            Code* stored = sweep_.target->codes() + block.offset;
            odd_entries_->mend(block, best);
            if (sweep_.first) {
                if (!sweep_.only_exits) step_back.apply(best, block.size);
                std::memcpy(stored, best, block.size);
            } else if (sweep_.best_exits != nullptr ? replace(stored, best, block.size, step_back)
                                                    : revise(stored, best, block.size, step_back)) {
                mark_changed(block);
            }
            best += padded(block.size);
        }
        std::memset(best_.data(), 0, batch_used_);
        batch_used_ = 0;
        batch_.clear();
    }

    static bool replace(Code* stored, Code* best, std::uint32_t size, const StepBack& step_back) {
        step_back.apply(best, size);
        if (std::memcmp(stored, best, size) == 0) return false;
        std::memcpy(stored, best, size);
        return true;
    }

    // `best` leaves the mills out, so what the first sweep learnt from them is read back from the old codes.
    bool revise(Code* stored, Code* best, std::uint32_t size, const StepBack& step_back) {
        // Reading past the block's end could stray into another thread's row.
        const bool near_end = stored + padded(size) > sweep_.target->codes() + row_.offset + row_.size;
        const Code* before = near_end ? static_cast<Code*>(std::memcpy(spill_.data(), stored, size)) : stored;
        // Past the end there are no turns, so those lanes keep their old codes and show no change.
        Codes differences{};
        for (std::uint32_t at = 0; at < size; at += sizeof(Codes)) {
            const Codes old = load_codes(before + at);
            const Codes turns = load_codes(best + at);
            const Codes fresh = step_back(turns);
            const Codes codes = ((old <= safe_draw) | (turns == 0)) ? least(fresh, old) : fresh;
            differences |= codes ^ old;
            std::memcpy(best + at, &codes, sizeof codes);
        }
        const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(differences);
        if ((halves[0] | halves[1]) == 0) return false;
        std::memcpy(stored, best, size);
        return true;
    }

    void mark_changed(const Block& block) {
        changed_ = true;
        if (sweep_.quiet_is_copy) {
            unpublished_.emplace_back(row_.rim, block);
        } else {
            stir(*sweep_.quiet, row_.rim, block.rim);
        }
    }

    void stir(WorkTable& table, Rim mover, Rim opponent) const {
        for_each_bit(geometry_.rim_class(opponent).symmetries, [&](int symmetry) {
            table.stirred[table.index().place(mover, opponent, symmetry).block].store(true, std::memory_order_relaxed);
        });
    }

    const Geometry& geometry_ = Geometry::get();
    const PlanBook& book_;
    Sweep sweep_;
    Row row_;
    bool changed_ = false;
    Successors quiet_{open_draw};
    Successors mills_{mill_wins};
    Successors double_mills_{mill_wins};
    std::optional<OddEntries> odd_entries_;
    std::array<bool, whole_rim + 1> due_{};

    std::vector<std::pair<Rim, Block>> unpublished_;  // with the rim of its row
    std::vector<Block> batch_;
    PlanQueue fetches_;  // apart, so that their stores have landed before the turns load across them
    PlanQueue queue_;
    std::uint32_t batch_used_ = 0;
    alignas(lane_count) std::array<Code, 4096> best_{};
    std::array<Code, largest_block> spill_{};
};

Sweeper::Sweeper(int threads, Kernel kernel, const PlanBook& book) {
    for (int worker = 0; worker < threads; ++worker) workers_.push_back(std::make_unique<RowSweeper>(kernel, book));
}

Sweeper::~Sweeper() = default;

bool Sweeper::run(const Sweep& sweep) {
    const TableIndex& index = sweep.target->index();
    std::atomic<bool> changed{sweep.first};
    // A sweep has one gait, so only the board tells the games apart.
    const auto run_row =
        has_diagonals(index.id().variant) ? &RowSweeper::run<Variant::twelve> : &RowSweeper::run<Variant::nine>;
    const auto threads = static_cast<int>(workers_.size());
    // Each part of the rows sees what those before it found, so a result travels two plies in a sweep.
    const std::uint32_t parts = sweep.quiet_is_copy ? 16 : 1;
    for (std::uint32_t part = 0; part < parts; ++part) {
        parallel_for((index.row_count() + parts - 1 - part) / parts, threads, [&](std::size_t number, int worker) {
            const Row row = index.row(static_cast<std::uint32_t>(number) * parts + part);
            if ((*workers_[worker].*run_row)(sweep, row)) changed = true;
        });
        if (sweep.quiet_is_copy)
            parallel_for(workers_.size(), threads,
                         [&](std::size_t owner, int /*worker*/) { workers_[owner]->publish(); });
    }
    return changed;
}

void Sweeper::start_from_exits(const Sweep& sweep) {
    constexpr std::uint32_t piece = 1 << 20;
    const std::uint32_t size = sweep.target->index().size();
    parallel_for(size / piece + 1, static_cast<int>(workers_.size()), [&](std::size_t number, int /*worker*/) {
        const StepBack step_back{sweep};
        const Code* const exits = sweep.best_exits->codes();
        Code* const target = sweep.target->codes();
        const std::size_t end = std::min<std::size_t>(size, (number + 1) * piece);
        for (std::size_t at = number * piece; at < end; at += sizeof(Codes)) {
            const Codes best = load_codes(exits + at);
            const Codes codes = step_back(best < open_draw ? all_codes(open_draw) : best);
            std::memcpy(target + at, &codes, sizeof codes);
        }
    });
}

}  // namespace merel::tables
