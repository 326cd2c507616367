#pragma once

#include <optional>

#include "engine/pocket/search.hpp"
#include "engine/rules/game.hpp"
#include "engine/tables/store.hpp"

namespace merel::tables {

// Exact answers from a store, for one thread. It searches where a table was left out to save room, where an entry gives
// only bounds, and while a slide is barred. Once it has needed a table that is missing or damaged it has failed, and
// answers none.
class Resolver {
public:
    explicit Resolver(Store& store, pocket::Memory* shared = nullptr)
        : store_(store), rules_(store.rules()), search_(store, rules_.shortest_limit(), shared) {}

    // Also none, without having failed, for a draw that rests on a table for a shorter limit.
    [[nodiscard]] std::optional<Verdict> verdict(const Setup& setup);
    // Likewise for a slow result while stones are in hand, whose plies pocket tables do not tell.
    [[nodiscard]] std::optional<TableValue> value(const Setup& setup);

    // Whether the position's own entry is what its successors make it.
    [[nodiscard]] std::optional<bool> agrees_with_successors(const Position& position);

    // That the position has the verdict asked about, if it may take any number of plies.
    enum class Known : std::uint8_t { nothing, verdict };

    // Whether the player to move wins, or loses, in at most so many plies to the next mill or the end.
    // Meaningless once failed().
    [[nodiscard]] bool within(Verdict verdict, const Position& position, int plies, Known known = Known::nothing);
    // The same, if he has only these turns.
    [[nodiscard]] bool within_by(const MoveList& moves, Verdict verdict, const Position& position, int plies);
    // The most plies that a result may take from here.
    [[nodiscard]] int plies_left(const Setup& setup) const {
        return tables::plies_left(setup.position, setup.clock, rules_);
    }

    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] bool failed() const { return failed_; }
    // Those in pocket tables unpack no page, so four count as one.
    [[nodiscard]] std::uint64_t look_ups() const { return look_ups_ + (search_.work() + 3) / 4; }

    // Only pocket tables take long enough to ask. To give up is to fail.
    void give_up_if(std::function<bool()> is_late) { search_.give_up_if(std::move(is_late)); }
    [[nodiscard]] bool has_given_up() const { return search_.has_given_up(); }

private:
    [[nodiscard]] Verdict best_verdict(const Setup& setup);
    [[nodiscard]] TableValue best_value(const Setup& setup);
    [[nodiscard]] bool is_proven(Verdict verdict, const Setup& setup) const;
    [[nodiscard]] std::optional<Entry> look_up(const Position& position);
    [[nodiscard]] std::optional<bool> within_whatever_the_bans(Verdict verdict, const Position& position, int plies);
    [[nodiscard]] int plies_after(Move move, int plies) const {
        return is_conversion(move, rules_) ? no_limit : plies - 1;
    }
    // Whether the verdict holds after this turn. None if that hangs on the bans.
    [[nodiscard]] std::optional<bool> keeps_at_sight(Verdict verdict, const Position& position, Move move, int plies);
    // The turn that last decided a question with as many stones. Neighbouring positions mostly have the same answer.
    [[nodiscard]] Move& killer_in(const Position& position) {
        return killers_[index_of(position.side())][count(position.empty())];
    }
    [[nodiscard]] bool adds_nothing(Verdict verdict, const Position& position, int plies, Known known) const;
    [[nodiscard]] bool within_by_turns(Verdict verdict, const Position& position, int plies,
                                       Known known = Known::nothing);
    [[nodiscard]] MoveList best_first(const MoveList& moves, Verdict verdict, const Position& position, int plies);
    [[nodiscard]] int fewest_plies(Verdict verdict, const Setup& setup);
    [[nodiscard]] TableValue value_without_table(const Setup& setup);

    Store& store_;
    Rules rules_;
    pocket::Search search_;
    std::array<std::array<Move, point_count + 1>, 2> killers_{};
    bool failed_ = false;
    bool met_stand_in_ = false;  // for the present question
    std::uint64_t look_ups_ = 0;
};

}  // namespace merel::tables
