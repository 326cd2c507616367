#include "tools/play/quiz.hpp"

#include <fmt/format.h>

#include <utility>

#include "protocol/explain/advice.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/notation/notation.hpp"
#include "tools/play/phrases.hpp"

namespace merel::play {

std::vector<std::size_t> turns_to_retry(const PlaySession& session, const Review& review) {
    std::vector<std::size_t> turns;
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        const Finding& turn = review.findings[index];
        const bool is_mistake = judge(turn) >= Judgement::mistake || index == review.losing_turn;
        const bool was_open = !turn.passed_draw && likely_verdict(turn.best) != Verdict::loss;
        if (is_mistake && was_open && turn.explanation && session.is_persons(index)) turns.push_back(index);
    }
    return turns;
}

Quiz::Quiz(const PlaySession& game, const Review& review) : retried_(Retried{game, review}) {
    for (const std::size_t index : turns_to_retry(game, review)) {
        const Line& best = review.findings[index].best;
        // With the turns before, since a repetition may be what the mistake allowed.
        Puzzle mistake{.game = game.game(),
                       .goal = likely_verdict(best),
                       .exact = proven_verdict(best).has_value(),
                       .line = {best.pv.front()}};
        while (mistake.game.moves().size() > index) mistake.game.undo();
        puzzles_.push_back({std::move(mistake), game.colours()});
    }
}

PlaySession Quiz::pose() const {
    if (retried_) {
        const PlaySession& game = retried_->game;
        PlaySession session{game.inherited_turns() > 0 ? Players{std::nullopt} : game.players(), puzzle().game,
                            colours()};
        session.set_task(fmt::format("Mistake {} of {}: {} played {}. Find a turn that {}.", current_ + 1,
                                     puzzles_.size(), colours().of(puzzle().game.position().side()),
                                     turn_text(retried_->review, turn_index()),
                                     puzzle().goal == Verdict::win ? "wins" : "does not lose"));
        return session;
    }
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

bool Quiz::answer(const Finding& tried) {
    const Move move = tried.played->pv.front();
    const bool keeps_result = retried_ && move != retried_->game.game().moves()[turn_index()] &&
                              likely_verdict(*tried.played) >= puzzle().goal && judge(tried) < Judgement::mistake;
    const bool is_right = move == solution() || keeps_result;
    if (std::exchange(can_score_, false) && is_right) ++solved_;
    return is_right;
}

std::string Quiz::hint() {
    can_score_ = false;
    const Move move = solution();
    if (std::exchange(has_hinted_, true)) return hint_phrase(move);
    if (!move.is_placement()) return fmt::format("Hint: move the stone on {}.", to_text(move.from));
    return fmt::format("Hint: look at the {} ring.", std::array{"outer", "middle", "inner"}[index_of(move.to) / 8]);
}

std::string Quiz::explanation() const {
    if (retried_) {
        const Review& review = retried_->review;
        return fmt::format("That {}{}. As for {}: {}", puzzle().goal == Verdict::win ? "wins" : "holds the draw",
                           puzzle().exact ? "" : ", as far as Merel can see", turn_text(review, turn_index()),
                           reason_text(review.findings[turn_index()], colours()));
    }
    constexpr std::size_t plies_shown = 7;
    std::string text = puzzles_[current_].explanation;
    const std::span<const Move> line{puzzle().line};
    if (line.size() > 1) {
        text += fmt::format(" The line: {}{}", to_text(line.first(std::min(line.size(), plies_shown))),
                            line.size() > plies_shown ? " ..." : ".");
    }
    const std::string& source = puzzles_[current_].source;
    return source.empty() ? text : fmt::format("{} From {}.", text, source);
}

std::string Quiz::score_phrase() const {
    return fmt::format("You {} {} of {} at the first try.", retried_ ? "mended" : "solved", solved_,
                       counted(current_ + 1, retried_ ? "mistake" : "puzzle"));
}

}  // namespace merel::play
