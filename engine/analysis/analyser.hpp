#pragma once

#include <functional>
#include <vector>

#include "engine/analysis/finding.hpp"
#include "engine/analysis/replay.hpp"
#include "engine/searcher.hpp"
#include "engine/tables/tablebase_cache.hpp"

namespace merel {

// Nodes and not time, so that every run and every machine gives the same answers.
inline constexpr std::uint64_t default_analysis_nodes = 1'000'000;

// What to find out beyond the best turn and the played one.
struct Detail {
    int lines = 0;                 // for Finding::lines
    bool choices = false;          // for Finding::choices
    bool confirms_faults = false;  // search again, with more nodes than the limit, before a turn is called a fault
    std::vector<Move> among;       // the best turn is sought among these; empty for all
};

// Judges positions and turns, on the caller's thread. A finding depends on its position alone, never on those before.
class Analyser {
public:
    // `limits` are for each position. Once control->stop is set, calls return quickly, with findings not to be trusted.
    Analyser(Limits limits, std::size_t hash_mb, tables::TablebaseCache& tables, const SearchControl* control = nullptr)
        : limits_(std::move(limits)),
          searcher_(hash_mb),
          tables_(tables),
          control_(control != nullptr ? *control : unstopped_) {}

    [[nodiscard]] bool is_stopped() const { return control_.stop; }

    // The game's last position, and the legal turn `played` there, if any.
    [[nodiscard]] Finding analyse(const Game& game, Move played = {}, const Detail& detail = {});
    [[nodiscard]] Finding analyse(Replay& replay, Move played, const Detail& detail);
    // Each turn of the game, in order, until it is stopped.
    void analyse_turns(const Game& game, bool is_morabaraba, const Detail& detail,
                       const std::function<void(Finding)>& on_finding);

    // Why one turn from the position is worse than another.
    [[nodiscard]] Explanation explain(Replay& replay, const Line& best, const Line& played);
    // What the player to move gains with this line.
    [[nodiscard]] Demonstration demonstrate(Replay& replay, const Line& line);

private:
    [[nodiscard]] Report search(Replay& replay, const Limits& limits, int lines = 1);
    void compare(Finding& finding, Replay& replay, Move played, const Limits& limits, int lines);
    void rate_choices(Finding& finding, Replay& replay);
    [[nodiscard]] Demonstration follow(Replay& replay, const Line& line, std::size_t skipped, Side gainer);

    Limits limits_;
    Searcher searcher_;
    tables::TablebaseCache& tables_;
    SearchControl unstopped_;
    const SearchControl& control_;
};

}  // namespace merel
