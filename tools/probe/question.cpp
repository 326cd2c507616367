#include "tools/probe/question.hpp"

#include <fmt/format.h>

#include <utility>

namespace merel::probe {
namespace {

std::string notes_on(const analyse::Review& review, bool quiet) {
    const Entry& entry = review.entry;
    std::string notes;
    if (entry.title_line != 0 && !quiet)
        notes = fmt::format("{}:{}: taken as a title\n", review.file, entry.title_line);
    for (const std::string& notice : review.notices) notes += notice + '\n';
    if (entry.record) return notes;
    const std::string line = entry.line == 0 ? "" : fmt::format(":{}", entry.line);
    return fmt::format("{}{}{}: error: {}\n", notes, review.file, line, entry.record.error().message);
}

}  // namespace

void ask_about(const analyse::Review& review, bool only_last, bool quiet, const std::function<void(Question&&)>& ask) {
    Question question{
        .file = review.file, .line = review.entry.line, .entry = review.number, .notes = notes_on(review, quiet)};
    if (!review.entry.record) {
        question.error = review.entry.record.error().message;
        return ask(std::move(question));
    }
    const Game& whole = review.record().game;
    question.rules = whole.rules();
    question.colours = review.colours();
    question.setup = whole.start();
    const bool each_turn = review.is_game() && !only_last;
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
