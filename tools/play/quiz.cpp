#include "tools/play/quiz.hpp"

#include <fmt/format.h>

#include <utility>

#include "protocol/explain/advice.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/notation/notation.hpp"
#include "tools/play/phrases.hpp"

namespace merel::play {

PlaySession Quiz::pose() const {
    PlaySession session{{Level::max, puzzle().game.position().side()}, puzzle().game, colours()};
    session.set_task(fmt::format("Puzzle {} of {}, {}: {}", current_ + 1, puzzles_.size(),
                                 difficulty_names[static_cast<std::size_t>(puzzle().difficulty)],
                                 task_text(puzzle(), colours())));
    return session;
}

bool Quiz::advance() {
    if (current_ + 1 == puzzles_.size()) return false;
    ++current_;
    can_score_ = true;
    has_hinted_ = false;
    return true;
}

bool Quiz::answer(Move move) {
    const bool is_first_try = std::exchange(can_score_, false);
    if (move == solution() && is_first_try) ++solved_;
    return move == solution();
}

std::string Quiz::hint() {
    can_score_ = false;
    const Move move = solution();
    if (std::exchange(has_hinted_, true)) return hint_phrase(move);
    if (!move.is_placement()) return fmt::format("Hint: move the stone on {}.", to_text(move.from));
    return fmt::format("Hint: look at the {} ring.", std::array{"outer", "middle", "inner"}[index_of(move.to) / 8]);
}

std::string Quiz::explanation() const {
    constexpr std::size_t plies_shown = 7;
    std::string text = solution_text(puzzle(), colours());
    const std::span<const Move> line{puzzle().line};
    if (line.size() > 1) {
        text += fmt::format(" The line: {}{}", to_text(line.first(std::min(line.size(), plies_shown))),
                            line.size() > plies_shown ? " ..." : ".");
    }
    const std::string& source = puzzles_[current_].source;
    return source.empty() ? text : fmt::format("{} From {}.", text, source);
}

std::string Quiz::score_phrase() const {
    return fmt::format("You solved {} of {} at the first try.", solved_, counted(current_ + 1, "puzzle"));
}

}  // namespace merel::play
