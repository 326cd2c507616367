#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/tables/sources.hpp"

namespace merel {

// Each part is none if it is not known. A draw has no plies.
struct ExactValue {
    std::optional<Verdict> result;
    std::optional<int> plies_to_mill;
    std::optional<int> plies_to_end;
    bool may_take_longer = false;  // the no-mill limit or a repetition may bar the shortest way to the end
};

struct MoveValue {
    Move move;
    ExactValue value;  // for the player who makes it, and with the turn itself counted
    // Only after a drawing turn.
    std::optional<int> replies;
    std::optional<int> losing_replies;
};

// What the tables prove of a game's position, with its clock and its repetitions counted. A game that has run past a
// draw is drawn. It is cheap to make, and for one thread.
class Prober {
public:
    // The tables must be prepared for the game's rules. Neither may change while this lives.
    Prober(const TableSources& tables, const Game& game)
        : tables_(tables), rules_(game.rules()), setup_(game.current()), game_(&game) {}
    // A position without a past.
    Prober(const TableSources& tables, const Rules& rules, const Setup& setup)
        : tables_(tables), rules_(rules), setup_(setup), repeated_(0) {}

    // For the player to move.
    [[nodiscard]] ExactValue value();
    // The turn must be legal, draws aside.
    [[nodiscard]] ExactValue value_of(Move move);
    // Best first. Empty if the game is over.
    [[nodiscard]] std::vector<MoveValue> move_values();

private:
    [[nodiscard]] bool is_drawn() const;
    [[nodiscard]] bool would_draw(const Position& position) const {
        return game_ != nullptr && game_->would_draw(position);
    }
    [[nodiscard]] std::size_t repeated();
    [[nodiscard]] bool may_repeat_within(int plies, tables::Store& distances);
    [[nodiscard]] std::optional<TableValue> value_ahead(const Setup& setup, bool can_repeat);
    [[nodiscard]] std::optional<TableValue> with_repetitions(const Setup& setup, TableValue value);
    [[nodiscard]] ExactValue with_distances(const Setup& setup, TableValue value, bool can_repeat);
    [[nodiscard]] bool rests_on_shorter_limit(const Position& position) const;
    void count_replies(MoveValue& turn);

    const TableSources& tables_;
    Rules rules_;
    Setup setup_;
    const Game* game_ = nullptr;
    std::optional<std::size_t> repeated_;  // positions that have stood twice; counted when first needed
};

}  // namespace merel
