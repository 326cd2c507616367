#pragma once

#include <functional>
#include <vector>

#include "engine/analysis/finding.hpp"

namespace merel {

// Nodes and not time, so that every run and every machine gives the same answers.
inline constexpr std::uint64_t default_analysis_nodes = 1'000'000;

// What to find out beyond the best turn and the played one.
struct Detail {
    int lines = 0;         // for Finding::lines
    bool choices = false;  // for Finding::choices
    // The limit is only a guide: a known value gets fewer nodes, and a turn more before it is called a fault.
    bool adapts_nodes = false;
    std::vector<Move> among;  // the best turn is sought among these; empty for all
};

// Judges positions and turns, on the caller's thread. A finding depends on its position alone, never on those before.
class Analyser {
public:
    // `limits` are for each position. Once control->stop is set, calls return quickly, with findings not to be trusted.
    Analyser(Limits limits, std::size_t hash_mb, tables::TablebaseCache& tables, const SearchControl* control = nullptr)
        : oracle_(std::move(limits), hash_mb, tables, control) {}

    [[nodiscard]] bool is_stopped() const { return oracle_.is_stopped(); }
    [[nodiscard]] Oracle& oracle() { return oracle_; }

    // The game's last position, and the legal turn `played` there, if any.
    [[nodiscard]] Finding analyse(const Game& game, Move played = {}, const Detail& detail = {});
    [[nodiscard]] Finding analyse(Replay& replay, Move played, const Detail& detail);
    // Each turn of the game, in order, until it is stopped.
    void analyse_turns(const Game& game, const Detail& detail, const std::function<void(Finding)>& on_finding);

private:
    void compare(Finding& finding, Replay& replay, Move played, const Limits& limits, int lines);
    void give_reasons(Finding& finding, Replay& replay);
    void rate_choices(Finding& finding, Replay& replay, const Limits& limits);

    Oracle oracle_;
};

// The game must not be over. With `part` of a turn, which has closed a mill, only captures are still to be chosen.
[[nodiscard]] Hint find_hint(Analyser& analyser, const Game& game, Move part = {});

}  // namespace merel
