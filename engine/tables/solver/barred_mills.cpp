#include "engine/tables/solver/barred_mills.hpp"

#include <algorithm>

#include "engine/tables/parallel.hpp"
#include "engine/tables/resolver.hpp"

namespace merel::tables {
namespace {

// In place of a barring mill's worth, if that hangs on which slide it bars.
constexpr Code by_the_slide = mill_may_win;

// For the player who makes the turn.
constexpr Verdict result_of_mill(Code code) { return opposite(value_of(code).verdict); }
constexpr Code code_of_mill(Verdict result) {
    return result == Verdict::win ? mill_wins : result == Verdict::draw ? mill_draws : mill_loses;
}

// Whether the player who has just moved gets at least this result, a win or a draw.
bool mover_got(Verdict result, Resolver& resolver, const Position& next, int plies = no_limit) {
    return result == Verdict::win ? resolver.within(Verdict::loss, next, plies)
                                  : !resolver.within(Verdict::win, next, plies);
}

void require_tables(const Resolver& resolver, Store& store) {
    if (!resolver.failed()) return;
    ProblemLog::Mark beginning = 0;
    const std::vector<TableProblem> problems = store.problems().take(beginning);
    throw TableError{problems.empty()
                         ? TableProblem{.error = std::make_error_code(std::errc::no_such_file_or_directory)}
                         : problems.back()};
}

// Calls visit(offset, position) for the entries of a row of mills that `is_wanted(offset)`, and in which a stone of the
// player who has closed the mill could slide into another. A row's stones are that player's.
template <typename IsWanted, typename Visit>
void for_each_way_back(const TableIndex& index, const Row& row, const IsWanted& is_wanted, const Visit& visit) {
    const Geometry& geometry = Geometry::get();
    const Variant variant = index.id().variant;
    std::array<Bitboard, 256> goals{};
    for (const RingStones ring : geometry.rings(0, row.ring_stones)) {
        const Bitboard stones = board_of(row.rim, ring.opponent);
        goals[ring.opponent] = sliding_mill_points(stones, in_mills(stones, variant), variant) & ~stones;
    }
    if (std::ranges::max(goals) == 0) return;
    index.for_each_block(row, [&](const Block& block) {
        if (index.is_spare(row, block.rim)) return;
        const auto rings = geometry.rings(block.ring_stones, row.ring_stones);
        for (std::uint32_t slot = 0; slot < block.size; ++slot) {
            const Bitboard victims = board_of(block.rim, rings[slot].mover);
            if (!is_wanted(block.offset + slot) || (goals[rings[slot].opponent] & ~victims) == 0) continue;
            visit(block.offset + slot, index.id().position(victims, board_of(row.rim, rings[slot].opponent)));
        }
    });
}

}  // namespace

// A capture stays inside a row, and several mills lead to each position, so it remembers that row of the smaller table.
class BarredMills::RowSettler {
public:
    RowSettler(BarredMills& all, const QuietTurns& quiet)
        : all_(all),
          quiet_(quiet),
          rules_(all.store_.rules()),
          smaller_(all.mills_.id().less_a_stone()),
          resolver_(all.store_),
          plies_after_reply_(rules_.limit_in(smaller_.id().any_position()) - 1) {}

    void run(std::uint32_t number) {
        const Row smaller_row = smaller_.row(number);
        first_known_ = smaller_row.offset;
        known_.assign(smaller_row.size, {});
        Code* const mills = all_.mills_.codes();
        Code* const bounds = all_.barred_.codes();
        const auto is_in_doubt = [&](std::uint32_t offset) {
            return result_of_mill(bounds[offset]) < result_of_mill(mills[offset]);
        };
        const TableIndex& index = all_.mills_.index();
        for_each_way_back(index, index.row(number), is_in_doubt, [&](std::uint32_t offset, const Position& position) {
            const Code barred =
                worth_if_barred(position, result_of_mill(bounds[offset]), result_of_mill(mills[offset]));
            if (barred == mills[offset]) return;
            bounds[offset] = barred;
            mills[offset] = mills[offset] == mill_wins ? mill_may_win : mill_may_draw;
        });
        require_tables(resolver_, all_.store_);
    }

private:
    // Of the player who has closed the mill, under one ban.
    struct Known {
        Point from = Point::none;
        Point to = Point::none;
        Verdict least = Verdict::loss;
        Verdict most = Verdict::win;
    };

    // The stone is yet to be taken, from the player who is shown to move.
    Code worth_if_barred(const Position& position, Verdict least, Verdict most) {
        const Side closer = other(position.side());
        const Bitboard stones = position.theirs();
        const Bitboard milled = in_mills(stones, rules_.variant);
        std::optional<Verdict> common;
        for (const Point to : Points{sliding_mill_points(stones, milled, rules_.variant) & position.empty()}) {
            for (const Point from : Points{milled & neighbours(to, rules_.variant)}) {
                if (!position.can_be_barred({from, to}, closer, rules_.variant)) continue;
                Verdict result = most;
                while (result > least && !any_capture_gets(result, position, {from, to}))
                    result = static_cast<Verdict>(static_cast<int>(result) - 1);
                if (common.value_or(result) != result) return by_the_slide;
                common = result;
            }
        }
        return code_of_mill(common.value_or(most));
    }

    bool any_capture_gets(Verdict result, const Position& position, Move ban) {
        for (const Point victim : Points{rules_.capturable(position.ours())}) {
            const Position next = smaller_.id().position(position.ours() ^ bit(victim), position.theirs());
            Known& known = known_[smaller_.offset_of(next) - first_known_];
            // In a row with symmetries, an entry stands for images with other bans.
            const bool is_plain = geometry_.rim_class(rim_of(next.theirs())).symmetries == 1;
            if (!is_plain || known.from != ban.from || known.to != ban.to) known = {ban.from, ban.to};
            if (result > known.least && result <= known.most) {
                const bool gets =
                    mover_got(result, resolver_, next) && withstands_replies(result, next.with_bans({}, ban));
                (gets ? known.least : known.most) = gets ? result : static_cast<Verdict>(static_cast<int>(result) - 1);
            }
            if (known.least >= result) return true;
        }
        return false;
    }

    bool withstands_replies(Verdict result, const Position& position) {
        if (has_lost(position, rules_)) return true;
        bool holds = true;
        const auto try_quiet = [&](Move reply) { holds = holds && gets_after_quiet(result, position, reply); };
        for_each_quiet(position, gait_of(position, rules_), try_quiet, rules_);
        if (!holds) return false;
        const MoveList mills = mills_of(position);
        return result == Verdict::win ? resolver_.within_by(mills, Verdict::loss, position, no_limit)
                                      : !resolver_.within_by(mills, Verdict::win, position, no_limit);
    }

    [[nodiscard]] MoveList mills_of(const Position& position) const {
        MoveList mills;
        const auto add = [&](Move mill) { mills.push_back(mill); };
        for_each_mill(position, gait_of(position, rules_), add, rules_);
        return mills;
    }

    // For the player to move.
    bool gets(Verdict result, const Position& position, int plies) {
        return result == Verdict::win ? resolver_.within(Verdict::win, position, plies)
                                      : !resolver_.within(Verdict::loss, position, plies);
    }

    bool gets_after_quiet(Verdict result, const Position& before, Move reply) {
        const WorkTable& table = quiet_.table;
        if (value_of(table.codes()[table.index().offset_of(before.after(reply))]).verdict >= result) return true;
        const Position position = after_turn(before, reply, rules_);
        if (result != Verdict::win || !quiet_.has_all_wins || rules_.are_safe(position.theirs()))
            return gets(result, position, plies_after_reply_);
        return resolver_.within_by(mills_of(position), result, position, no_limit);
    }

    const Geometry& geometry_ = Geometry::get();
    BarredMills& all_;
    const QuietTurns& quiet_;
    Rules rules_;
    TableIndex smaller_;
    Resolver resolver_;
    int plies_after_reply_;
    std::vector<Known> known_;
    std::uint32_t first_known_ = 0;
};

void BarredMills::settle(const QuietTurns& quiet, int threads) {
    std::vector<std::optional<RowSettler>> settlers(threads);
    parallel_for(mills_.index().row_count(), threads, [&](std::size_t row, int worker) {
        if (!settlers[worker]) settlers[worker].emplace(*this, quiet);
        settlers[worker]->run(static_cast<std::uint32_t>(row));
    });
}

void BarredMills::doubt_all(WorkTable& doubles, int threads) {
    Code* const codes = doubles.codes();
    parallel_for(doubles.index().row_count(), threads, [&](std::size_t row, int /*worker*/) {
        for_each_way_back(
            doubles.index(), doubles.index().row(static_cast<std::uint32_t>(row)),
            [&](std::uint32_t offset) { return codes[offset] >= safe_draw; },
            [&](std::uint32_t offset, const Position& /*position*/) { codes[offset] = mill_may_win; });
    });
}

Code BarredMills::best_mill(const Position& position) const {
    const Rules& rules = store_.rules();
    Code best = 0;
    Move last_step;
    bool is_settled = false;  // that step
    std::optional<Resolver> resolver;
    const auto consider = [&](Move move) {
        if (best == mill_wins) return;
        if (std::exchange(last_step, move.step()) != move.step()) {
            const Position closed = position.after(move.step());
            const std::uint32_t offset = mills_.index().offset_of(closed);
            Code worth = mills_.codes()[offset];
            const bool is_marked = worth == mill_may_win || worth == mill_may_draw;
            const bool bars = is_marked && closed.can_be_barred({move.to, move.from}, position.side(), rules.variant);
            if (is_marked) worth = bars ? barred_.codes()[offset] : worth == mill_may_win ? mill_wins : mill_draws;
            is_settled = worth != by_the_slide && !is_owed_two(position, move, rules);
            if (is_settled) best = std::max(best, worth);
        }
        if (is_settled) return;
        if (!resolver) resolver.emplace(store_);
        const Position next = after_turn(position, move, rules);
        const bool wins = mover_got(Verdict::win, *resolver, next);
        best = wins                                                              ? mill_wins
               : best == mill_draws || mover_got(Verdict::draw, *resolver, next) ? mill_draws
                                                                                 : mill_loses;
    };
    for_each_mill(position, Gait::sliding, consider, rules);
    if (resolver) require_tables(*resolver, store_);
    return best;
}

}  // namespace merel::tables
