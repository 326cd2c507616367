#include "protocol/notation/state.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "protocol/notation/notation.hpp"

namespace merel {
namespace {

using StateJson = nlohmann::ordered_json;

StateJson point_json(Point point) { return point == Point::none ? StateJson{} : StateJson(to_text(point)); }

StateJson points_json(Bitboard points) {
    StateJson list = StateJson::array();
    for (const Point point : Points{points}) list.push_back(to_text(point));
    return list;
}

StateJson move_json(Move move) {
    return {{"move", to_text(move)},
            {"from", point_json(move.from)},
            {"to", point_json(move.to)},
            {"capture", point_json(move.captured)}};
}

StateJson mills_json(const Position& position, Variant variant) {
    StateJson mills = StateJson::array();
    for (const Bitboard line : lines_of(variant)) {
        if ((position.ours() & line) == line || (position.theirs() & line) == line) mills.push_back(points_json(line));
    }
    return mills;
}

}  // namespace

std::string to_state_json(const Game& game) {
    const Position& position = game.position();
    const auto outcome = game.outcome();
    std::map<std::string, Move> sorted;
    for (const Move move : game.legal_moves()) sorted.emplace(to_text(move), move);
    const int plies_to_draw = game.rules().plies_to_draw(game.clock(), game.rules().forced_placements(position));

    StateJson state;
    state["position"] = to_text(game.current());
    state["turn"] = to_lower(to_text(position.side()));
    for (const Side side : {Side::white, Side::black}) {
        const std::string name = to_lower(to_text(side));
        const Gait gait = gait_of(count(position.stones(side)), position.hand(side), game.rules());
        state["stones"][name] = points_json(position.stones(side));
        state["hands"][name] = position.hand(side);
        state["phases"][name] = to_text(gait);
    }
    state["mills"] = mills_json(position, game.rules().variant);
    state["last_move"] = game.moves().empty() ? StateJson{} : move_json(game.moves().back());
    state["moves"] = StateJson::array();
    for (const auto& [text, move] : sorted) state["moves"].push_back(move_json(move));
    state["result"] = result_text(outcome);
    state["reason"] = outcome ? StateJson(to_text(outcome->ending)) : StateJson{};
    state["plies_since_mill"] = game.clock();
    state["plies_to_draw"] = plies_to_draw == no_limit ? StateJson{} : StateJson(std::max(plies_to_draw, 0));
    state["occurrences"] = game.occurrences(position);
    state["variant"] = to_text(game.rules().variant);
    return state.dump();
}

}  // namespace merel
