#pragma once

#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "engine/perfect/repetition.hpp"
#include "engine/search/job.hpp"

namespace merel {

// What the tables say of each turn at the root, with the clock and the game's repetitions and length counted.
class SolvedRoot {
public:
    struct Turn {
        Move move;
        bool converts = false;  // see tables::is_conversion()
        Setup next;
        TableValue next_value;     // its plies are known only for the turns that could be shown
        bool is_measured = false;  // if not, those plies may be a mere bound
        bool exact = true;         // false if a repetition may yet make it a draw, or a longer limit make it none
        bool safe = true;          // false for a win that a repetition or dawdling could put at risk
        bool may_be_late = false;  // the game may reach max_plies before its result
        bool is_unjudged = false;  // time ran out on it, and the turns after it are not listed
        // These two count the turn itself, and are 0 if not known.
        int distance = 0;       // plies to the end by the distance tables, which know no clock
        int plies_to_mate = 0;  // as announced

        [[nodiscard]] TableValue value() const { return before_turn(next_value, converts); }
        [[nodiscard]] bool has_plies() const { return converts || is_measured; }
        // Whether it is a draw only by tables for a shorter limit.
        [[nodiscard]] bool is_open() const { return !exact && next_value.verdict == Verdict::draw; }
        // Lowest is best. The tables leave the choice among equals open.
        [[nodiscard]] std::tuple<int, bool, bool, int, bool> rank() const;
    };

    // None unless the tables cover every turn. Only a clock about to run out cuts short what the result needs.
    // The game must not be over.
    [[nodiscard]] static std::optional<SolvedRoot> find(Job& job, tables::Store& store);

    [[nodiscard]] tables::Store& store() const { return store_; }
    [[nodiscard]] std::uint64_t look_ups() const { return resolver_.look_ups(); }
    [[nodiscard]] bool has_repeated() const { return has_repeated_; }
    // Whether the position's own result is open.
    [[nodiscard]] bool is_open() const;

    // By rank, and then the quickest win or the slowest loss by the plies to the next mill.
    [[nodiscard]] std::span<const Turn> turns() const { return turns_; }
    // The first of them, one for each line that is asked for.
    [[nodiscard]] std::span<const Turn> shown() const {
        return turns().first(std::clamp<std::size_t>(job_.options.multi_pv, 1, turns_.size()));
    }
    // Those, and all that rank with the last of them.
    [[nodiscard]] std::span<const Turn> contenders() const;

private:
    SolvedRoot(Job& job, tables::Store& store) : job_(job), game_(job.game), store_(store), resolver_(store) {
        resolver_.give_up_if([&job] { return job.is_short_of_time(); });
    }

    bool list_turns();
    void sort_turns();
    void measure_turns(Verdict last_shown);
    void count_repetitions(RepetitionJudge& judge);
    void keep_wins_safe(bool has_distances);
    bool read_distances(Verdict last_shown);
    template <typename Prove>
    void announce_mates(std::size_t wins, std::size_t losses, const Prove& prove);
    void announce_distances(const RepetitionJudge& judge);
    void prove_mates(const RepetitionJudge& judge);
    void count_length();

    Job& job_;
    const Game& game_;
    tables::Store& store_;
    tables::Resolver resolver_;
    std::vector<Turn> turns_;
    bool has_repeated_ = false;
};

}  // namespace merel
