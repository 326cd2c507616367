#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/analysis/prober.hpp"

namespace merel {

// The same for two turns exactly if a symmetry of the board maps one, with its position, onto the other.
using TurnClass = std::pair<Key, Key>;
[[nodiscard]] TurnClass class_of_turn(const Position& position, Move move);

// For the player who made the turn. A game without a result is among `games` alone.
struct TurnScore {
    std::uint32_t games = 0;
    std::uint32_t wins = 0;
    std::uint32_t draws = 0;
    std::uint32_t losses = 0;
};

// The turns of many games, by position. Mirror images count together, and each set of rules apart.
class Explorer {
public:
    // `for_white` is none if the game has no result. A game counts once for a turn, however often it repeats it.
    void add(const Game& game, std::optional<Verdict> for_white);

    // Of a turn from the game's last position.
    [[nodiscard]] TurnScore score(const Game& game, Move move) const;
    // Orders the turns whose value is unknown by how often they were played.
    void rank_unknown(const Game& game, std::vector<MoveValue>& turns) const;

    [[nodiscard]] std::size_t games_under(const Rules& rules) const;
    // Those of the most games, apart from these.
    [[nodiscard]] std::optional<Rules> commonest_rules_but(const Rules& rules) const;

private:
    struct Hash {
        std::size_t operator()(const TurnClass& turn) const noexcept {
            const Key mixed = (turn.first * 0x9E3779B97F4A7C15) ^ turn.second;
            return static_cast<std::size_t>(mixed ^ (mixed >> 32));
        }
    };
    struct Tally {
        TurnScore score;
        std::uint32_t last_game = 0;
    };
    struct Collection {
        Rules rules;
        std::uint32_t games = 0;
        std::unordered_map<TurnClass, Tally, Hash> turns;
    };

    std::vector<Collection> collections_;
};

}  // namespace merel
