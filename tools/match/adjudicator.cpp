#include "tools/match/adjudicator.hpp"

#include <cstdlib>

namespace merel::match {

std::optional<Adjudicator::Ruling> Adjudicator::judge(const Game& game,
                                                      const std::optional<client::ReportedScore>& score) {
    const Side mover = other(game.position().side());
    const auto count_if = [](int& run, bool holds) { run = holds ? run + 1 : 0; };
    ++plies_;
    if (const auto& resign = settings_.resign) {
        const bool is_large = score && (score->is_mate || std::abs(score->value) >= resign->score);
        count_if(losing_[index_of(mover)], is_large && score->value < 0);
        count_if(winning_[index_of(mover)], is_large && score->value > 0);
        for (const Side loser : {mover, other(mover)}) {
            const bool is_agreed = !resign->two_sided || winning_[index_of(other(loser))] >= resign->moves;
            if (losing_[index_of(loser)] >= resign->moves && is_agreed) return Ruling{other(loser)};
        }
    }
    if (const auto& draw = settings_.draw) {
        if (game.moves().back().is_capture()) level_ = 0;
        count_if(level_, score && !score->is_mate && std::abs(score->value) <= draw->score);
        if (level_ / 2 >= draw->moves && std::ssize(game.moves()) / 2 >= draw->from_move) return Ruling{};
    }
    if (settings_.max_moves > 0 && plies_ / 2 >= settings_.max_moves) return Ruling{};
    return std::nullopt;
}

}  // namespace merel::match
