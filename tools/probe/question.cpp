#include "tools/probe/question.hpp"

#include <utility>

#include "protocol/record/tags.hpp"

namespace merel::probe {

void ask_about(InputEntry input, bool quiet, const std::function<void(Question)>& ask) {
    Result<Record>& record = input.entry.record;
    if (record && is_morabaraba(*record)) record = Error{"Merel has no tables for Morabaraba, so no exact values"};
    Question question{.file = input.file, .line = input.entry.line, .entry = input.number, .notes = input.notes(quiet)};
    if (!record) {
        question.error = record.error().message;
        return ask(std::move(question));
    }
    question.setup = record->game.current();
    question.rules = record->game.rules();
    question.colours = colours_of(*record);
    question.turns = record->game.moves().size();
    if (question.turns > 0) question.game = std::make_shared<Game>(std::move(record->game));
    if (!input.is_game()) return ask(std::move(question));
    for (question.turns = 0; !question.played().is_none(); ++question.turns) {
        question.setup = question.game->history()[question.turns];
        ask(question);
        question.notes.clear();
    }
}

Prober Answerer::prober_for(const Question& question) {
    if (std::exchange(rules_, question.rules) != question.rules) {
        files_ = folder_.tables_for(question.rules);
        tables_.prepare(question.rules, files_.get(), &pool_);
    }
    if (!question.game) return {tables_, question.rules, question.setup};
    if (question.game != followed_) {
        followed_ = question.game;
        game_ = Game{question.rules, followed_->start()};
    }
    while (game_.moves().size() < question.turns) game_.play(followed_->moves()[game_.moves().size()]);
    return {tables_, game_};
}

Answer Answerer::answer(const Question& question, bool with_turns) {
    if (!question.error.empty()) return {};
    Prober prober = prober_for(question);
    Answer answer{prober.value()};
    if (!question.played().is_none()) answer.played = prober.value_of(question.played());
    if (with_turns) answer.turns = prober.move_values();
    return answer;
}

}  // namespace merel::probe
