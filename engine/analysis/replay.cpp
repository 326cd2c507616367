#include "engine/analysis/replay.hpp"

namespace merel {
namespace {

// Plies without a mill that draw a game of Morabaraba, once a side is down to three stones.
constexpr int morabaraba_endgame_limit = 10;

bool is_down_to_three(const Position& position, Side side) {
    return position.hand(side) == 0 && position.total(side) == fewest_stones;
}

}  // namespace

Replay::Replay(const Game& whole, bool is_morabaraba) : whole_(whole), is_morabaraba_(is_morabaraba) {
    start_again(whole.start().clock);
}

void Replay::start_again(int clock) {
    const Position& position = setup().position;
    Rules rules = whole_.rules();
    if (is_morabaraba_ && (is_down_to_three(position, Side::white) || is_down_to_three(position, Side::black))) {
        rules.no_mill_limit = std::min(rules.plies_to_draw(0), morabaraba_endgame_limit);
    }
    recent_ = Game{rules, {position, clock}};
}

void Replay::pass_draw() {
    const std::optional<Outcome> outcome = recent_.outcome();
    if (!outcome || outcome->winner) return;
    if (!passed_draw_) passed_draw_ = Draw{outcome->ending, index_};
    start_again(recent_.rules().clock_expired(recent_.clock()) ? 0 : recent_.clock());
}

void Replay::advance_to(std::size_t index) {
    while (index_ < index) {
        pass_draw();
        const Move move = whole_.moves()[index_++];
        recent_.play(move);
        if (move.is_irreversible()) start_again(recent_.clock());
    }
}

}  // namespace merel
