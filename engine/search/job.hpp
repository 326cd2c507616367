#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <vector>

#include "engine/eval/evaluator.hpp"
#include "engine/platform/scramble.hpp"
#include "engine/search/node.hpp"
#include "engine/search/time_budget.hpp"
#include "engine/search/transposition.hpp"
#include "engine/search/tuning.hpp"

namespace merel {

class TableSources;

// A turn that the root may choose, as judged from outside the search.
struct Preference {
    Move move;
    int tier = 0;    // the lowest comes first, whatever the scores
    Score bias = 0;  // within a tier; several lines are searched without it
};

// One search, as all its threads see it.
class Job {
public:
    Job(const Game& searched, const Limits& given_limits, const SearchOptions& given_options,
        const SearchControl& control, TranspositionTable& shared_table)
        : game(searched),
          limits(given_limits),
          options(given_options),
          table(shared_table),
          control_(control),
          budget_(plan_time(limits, options.move_overhead)),
          start_(limits.start.value_or(std::chrono::steady_clock::now())),
          clock_start_(start_),
          pondering_(control.pondering) {}
    // A new search of the same root, with other limits.
    Job(const Job& other, const Limits& other_limits)
        : Job(other.game, other_limits, other.options, other.control_, other.table) {}

    const Game& game;
    const Limits& limits;
    const SearchOptions& options;
    TranspositionTable& table;
    const TableSources* solved = nullptr;  // to probe inside the search, if any
    std::vector<Preference> preferences;   // if there are any, no other turn is searched

    Evaluator evaluator{game.rules().variant};
    Tuning tuning;

    std::atomic<bool> over{false};
    std::atomic<int> failed_helpers{0};
    // Threads add to these in batches.
    std::atomic<std::uint64_t> nodes{0};
    std::atomic<std::uint64_t> table_hits{0};

    // The legal ones among the limits' search moves; failing those, all legal turns.
    [[nodiscard]] std::vector<Move> root_moves() const {
        const MoveList legal = game.legal_moves();
        std::vector<Move> moves{legal.begin(), legal.end()};
        const auto is_unwanted = [&](Move move) { return std::ranges::count(limits.search_moves, move) == 0; };
        if (!std::ranges::all_of(moves, is_unwanted)) std::erase_if(moves, is_unwanted);
        return moves;
    }
    [[nodiscard]] std::uint64_t random_seed() const {
        return options.seed * platform::golden_step ^ game.position().key();
    }

    // Roughly the most, by the tightest limit.
    [[nodiscard]] std::uint64_t expected_nodes(std::uint64_t threads) const {
        constexpr std::uint64_t in_a_microsecond = 25;
        std::uint64_t most = limits.nodes.value_or(TranspositionTable::endless);
        if (budget_.hard && !pondering_) most = std::min(most, in_a_microsecond * threads * budget_.hard->count());
        if (!limits.depth || limits.mate) return most;
        // A ply about doubles them.
        return std::min(most, 64 * threads * std::max(options.multi_pv, 1) << std::clamp(*limits.depth, 0, 32));
    }

    [[nodiscard]] std::chrono::microseconds elapsed() const { return since(start_); }
    void checkpoint() const {
        if (control_.checkpoint) control_.checkpoint();
    }

    // The rest is for the main thread alone.
    [[nodiscard]] bool must_stop() { return control_.stop || has_used_part(1); }
    // Of the node limit, or of the most time that the turn may take.
    [[nodiscard]] bool has_used_part(double part) {
        return (limits.nodes && static_cast<double>(nodes) >= static_cast<double>(*limits.nodes) * part) ||
               has_used(budget_.hard, part);
    }
    // Whether a clock is running and this multiple of the turn's share of it is gone.
    [[nodiscard]] bool has_used_share(double multiple) { return has_used(budget_.soft, multiple); }
    // Whether to go on could lose on time. It is a checkpoint too.
    [[nodiscard]] bool is_short_of_time() {
        checkpoint();
        return has_used(budget_.last, 1);
    }

private:
    static std::chrono::microseconds since(TimePoint then) {
        return std::chrono::duration_cast<std::chrono::microseconds>(std::chrono::steady_clock::now() - then);
    }

    bool has_used(const std::optional<std::chrono::microseconds>& time, double multiple) {
        if (!time || control_.pondering) return false;
        if (pondering_) clock_start_ = std::chrono::steady_clock::now();
        pondering_ = false;
        return since(clock_start_) >= *time * multiple;
    }

    const SearchControl& control_;
    TimeBudget budget_;
    TimePoint start_;
    TimePoint clock_start_;
    bool pondering_;
};

}  // namespace merel
