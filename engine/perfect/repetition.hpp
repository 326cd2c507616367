#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "engine/tables/resolver.hpp"

namespace merel {

// The tables assume a game without a past. A winner who hurries repeats nothing by choice, so the past matters only
// through positions that would draw if they came again, and a win must find a way round them.
class RepetitionJudge {
public:
    // For the game's own position, that one is no obstacle: a winner who hurries never comes back to it.
    enum class Judged : std::uint8_t { next_positions, own_position };

    RepetitionJudge(const Game& game, tables::Resolver& resolver, std::function<bool()> must_stop,
                    Judged judged = Judged::next_positions);

    // Whether any such position could change a value.
    [[nodiscard]] bool has_obstacles() const;

    // Whether a winner who hurries from here is sure to meet none.
    [[nodiscard]] bool is_clear(const Position& position, TableValue value) const {
        return !may_meet_obstacle(position, value);
    }
    // By the distance tables: whether all are further from the end than so many plies, and so on no way to it.
    [[nodiscard]] bool all_lie_beyond(tables::Store& store, int plies) const;

    // The true value of a position one turn from the root, given the tables' value. None if the search for it is too
    // long; the truth is then no quicker than the tables say, and may be a draw.
    [[nodiscard]] std::optional<TableValue> correct(const Setup& setup, TableValue by_tables);

private:
    struct Obstacle {
        Position position;
        mutable std::optional<TableValue> value;  // probed only when needed: a long game has thousands
    };
    struct Known {
        TableValue by_tables;
        int too_few = 0;
        std::optional<int> enough;
    };

    [[nodiscard]] bool is_obstacle(const Position& position) const;
    [[nodiscard]] TableValue value_of(const Obstacle& obstacle) const;
    [[nodiscard]] bool may_meet_obstacle(const Position& position, TableValue value) const;
    [[nodiscard]] Known& known(const Position& position);
    [[nodiscard]] bool within(Verdict verdict, const Position& position, int plies);
    [[nodiscard]] bool within_by_turns(Verdict verdict, const Position& position, int plies);

    const Game& game_;
    tables::Resolver& resolver_;
    std::function<bool()> must_stop_;
    Judged judged_;
    std::vector<Obstacle> obstacles_;
    std::unordered_map<Key, Known> known_;
    int searched_ = 0;
    bool gave_up_ = false;
};

}  // namespace merel
