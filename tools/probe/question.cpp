#include "tools/probe/question.hpp"

#include <fmt/format.h>

#include <utility>

namespace merel::probe {

void ask_about(const InputEntry& review, bool quiet, const std::function<void(Question&&)>& ask) {
    Question question{
        .file = review.file, .line = review.entry.line, .entry = review.number, .notes = review.notes(quiet)};
    if (!review.entry.record) {
        question.error = review.entry.record.error().message;
        return ask(std::move(question));
    }
    const Game& whole = review.entry.record->game;
    question.rules = whole.rules();
    question.colours = colours_of(*review.entry.record);
    question.setup = whole.start();
    const bool each_turn = review.is_game();
    if (!whole.moves().empty()) {
        Game game{whole.rules(), whole.start()};
        for (const Move move : whole.moves()) {
            if (each_turn) {
                Question turn = question;
                turn.ply = game.moves().size() + 1;
                turn.played = move;
                turn.label = move_label(whole, game.moves().size());
                ask(std::move(turn));
                question.notes.clear();
            }
            game.play(move);
            const int occurrences = game.occurrences(game.position());
            question.setup = game.current();
            question.drawn_by_repetition = occurrences >= drawing_occurrences;
            if (move.is_irreversible()) question.would_draw.clear();
            if (occurrences + 1 == drawing_occurrences) question.would_draw.push_back(game.position());
        }
    }
    if (!each_turn) ask(std::move(question));
}

}  // namespace merel::probe
