#include "engine/analysis/replay.hpp"

namespace merel {

void Replay::pass_draw() {
    const std::optional<Outcome> outcome = recent_.outcome();
    if (!outcome || outcome->winner) return;
    if (!passed_draw_) passed_draw_ = Draw{outcome->ending, index_};
    recent_ = recent_.afresh();
}

void Replay::advance_to(std::size_t index) {
    while (index_ < index) {
        pass_draw();
        const Move move = whole_.moves()[index_++];
        recent_.play(move);
        if (move.is_irreversible()) recent_ = recent_.from_here();
    }
}

}  // namespace merel
