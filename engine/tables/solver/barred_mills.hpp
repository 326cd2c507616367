#pragma once

#include "engine/tables/solver/work_table.hpp"
#include "engine/tables/store.hpp"

namespace merel::tables {

// The tables hold positions without bans. A mill that bars the way back leads to one with a ban, and is worth what a
// look of two plies into the smaller tables shows. That is slow, so it is done only where a bound leaves a doubt.
//
// All the tables here must outlive their use. Its methods throw TableError.
class BarredMills {
public:
    // `bounds` has a lower bound for each entry of `mills`, whatever the mill bars.
    BarredMills(Store& smaller, WorkTable& mills, WorkTable& bounds)
        : store_(smaller), mills_(mills), barred_(bounds) {}

    // What a player gets by his quiet turns, once the opponent has replied to his mill.
    struct QuietTurns {
        const WorkTable& table;
        bool has_all_wins;  // if not, a draw may in truth be a win
    };

    // Marks the mills that a ban makes worth less, and puts that worth in place of their bounds.
    void settle(const QuietTurns& quiet, int threads);
    // Marks all those that may bar a slide, in a table of double mills.
    static void doubt_all(WorkTable& doubles, int threads);

    // The worth of the best mill of a sliding player, once they are settled.
    [[nodiscard]] Code best_mill(const Position& position) const;

private:
    class RowSettler;

    Store& store_;
    WorkTable& mills_;
    WorkTable& barred_;
};

}  // namespace merel::tables
