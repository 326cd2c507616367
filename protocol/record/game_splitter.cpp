#include "protocol/record/game_splitter.hpp"

#include <algorithm>

#include "protocol/record/tags.hpp"

namespace merel {
namespace {

using ListToken = RecordToken::Kind;

constexpr std::size_t turns_of_a_move = 2;

// Whether it has no move numbers, and starts as a game does: with a placement, and no slide or capture yet.
bool is_bare_line(const RecordLine& line) {
    if (line.tokens.empty() || line.numbers > 0) return false;
    const RecordToken& first = line.tokens.front();
    const auto is_later = [](const RecordToken& token) {
        return token.kind == ListToken::capture || (token.kind == ListToken::turn && token.text.size() > 2);
    };
    if (is_later(first) || (line.turns <= turns_of_a_move && std::ranges::any_of(line.tokens, is_later))) return false;
    return first.kind == ListToken::turn && !first.is_numeric() && first.side != Side::black;
}

bool has_result(const RecordLine& line) {
    return std::ranges::count(line.tokens, ListToken::result, &RecordToken::kind) > 0;
}

// Among lettered points, a bare number is a move number without its dot.
void mark_move_numbers(RecordLine& line, const GameBuilder::Shape* game) {
    const bool in_lettered_game = game != nullptr && game->turns > 0 && !game->numeric && line.numbers == 0;
    if (line.turns == 0 && !in_lettered_game) return;
    bool after_number = false;
    for (RecordToken& token : line.tokens) {
        if (token.kind == ListToken::turn && token.number >= 0 && !after_number) {
            token = {ListToken::number, token.text + ".", {}, token.number};
            ++line.numbers;
        }
        after_number = token.kind == ListToken::number;
    }
}

}  // namespace

bool GameSplitter::can_open_game(const RecordLine& turns) const {
    Game game{rules_.rules()};
    return play_turns(game, turns);
}

bool GameSplitter::starts_game(const RecordToken& token, bool after_gap) const {
    if (!game_) return true;
    const GameBuilder::Shape& game = game_->shape();
    if (token.is_tag()) {
        const bool repeats =
            (game_->has_tag(token.text) || game.failed) && (after_gap || equals_ignoring_case(token.text, "Event"));
        return game.move_text || repeats || (game.has_setup && gives_setup({token.text, token.value}));
    }
    if (game.ended) return token.kind == ListToken::turn || token.kind == ListToken::number;
    // A variation that is never closed must not swallow the games after it.
    return token.kind == ListToken::number && !token.is_continuation() && game_->restarts_at(token.number) &&
           (game.depth == 0 || (after_gap && !game.tagged));
}

// "1. d6 f4 b4" and "7,d6 f4 b4" have too many turns for a move, so their numbers count games.
bool GameSplitter::take_game_number(RecordLine& turns, const InputLine& line) {
    const int number = turns.numbers == 1 ? turns.tokens[0].number : -1;
    const bool is_next = std::exchange(next_game_number_, 0) == number && number > 1;
    const bool is_id = number >= 0 && line.plain.find_first_not_of("0123456789\"") == line.plain.find_first_of(",;\t");
    const bool is_long = turns.turns > turns_of_a_move && !(game_ && (shape()->tagged || shape()->number));
    if (is_next || (is_long && (number == 1 || is_id))) next_game_number_ = number + 1;
    if (!is_next && !(is_long && is_id)) return false;
    turns.tokens.erase(turns.tokens.begin());
    turns.numbers = 0;
    return true;
}

void GameSplitter::read(RecordLine turns, const InputLine& line, bool is_item) {
    mark_move_numbers(turns, shape());
    if (take_game_number(turns, line)) close_game();
    const bool is_bare = is_bare_line(turns) && !(game_ && shape()->tagged);
    if (is_bare && game_ && shape()->turns > 0) {
        const bool is_parted = line.after_gap || format_ == InputFormat::lines || entries_.prose.lines > 0;
        const bool stands_out = is_item || (line.after_gap && turns.turns > turns_of_a_move);
        if ((is_parted && !shape()->number) || (stands_out && can_open_game(turns))) close_game();
    }
    const auto is_comment = [](const RecordToken& token) { return token.kind == ListToken::comment; };
    if (!run_.empty() && (is_bare || std::ranges::all_of(turns.tokens, is_comment))) {
        run_.emplace_back(line.number, std::move(turns));
        // A game has no more placements than the board has points.
        if (has_result(run_.back().second) || run_.size() > point_count) end_lines();
        return;
    }
    if (!run_.empty()) end_lines(!starts_game(turns.tokens[0], line.after_gap));
    const bool is_told = format_ == InputFormat::pgn || format_ == InputFormat::lines;
    const bool starts_run = is_bare && !game_ && !is_told && !turns.tokens[0].side;
    add(turns, line.number, line.after_gap);
    if (starts_run && game_) run_.emplace_back(line.number, std::move(turns));
}

void GameSplitter::add(RecordLine& turns, std::size_t line, bool after_gap) {
    bool after_first_turn = false;
    for (RecordToken& token : turns.tokens) {
        if (!game_ && token.kind == ListToken::comment) opening_comment_ = token.text;
        if (!game_ && (token.kind == ListToken::comment || token.kind == ListToken::result)) continue;
        // "1. c4 1. f4" numbers both turns of a move.
        if (after_first_turn && token.kind == ListToken::number && token.number == 1) token.text = "1...";
        if (starts_game(token, std::exchange(after_gap, false))) {
            close_game();
            game_.emplace(entries_, rules_, line);
            game_->add({ListToken::comment, std::exchange(opening_comment_, {})}, line);
        } else if (shape()->ended && token.kind != ListToken::comment) {
            continue;
        } else if (entries_.prose.lines > 0 && token.kind != ListToken::comment) {
            if (shape()->turns == 0 || token.kind == ListToken::result) entries_.report_prose(true);
            if (const Prose prose = entries_.take_title(); prose.lines > 0 && game_->game() != nullptr) {
                game_->fail(prose.line, quote_prose(prose.text) +
                                            " stands inside a game and is not a turn; put remarks in {braces}");
            }
        }
        // In the first line, a side may be the one that won, or the writer's own.
        if (line == game_->first_line()) token.side.reset();
        if (turns.from_sanmill) game_->imply_sanmill();
        game_->add(token, line);
        after_first_turn = token.kind == ListToken::turn && shape()->turns == 1 && shape()->depth == 0;
    }
    if (game_ && shape()->ended && !turns.open_comment) close_game();
}

void GameSplitter::end_lines(bool goes_on) {
    auto run = std::exchange(run_, {});
    if (run.size() < 2) return;
    Game game{rules_.rules()};
    bool is_one_game = true;
    std::size_t lines = 0;
    std::size_t games = 0;  // lines that could be one
    for (const auto& [number, turns] : run) {
        is_one_game = is_one_game && play_turns(game, turns);
        lines += is_bare_line(turns) ? 1 : 0;
        games += is_bare_line(turns) && can_open_game(turns) ? 1 : 0;
    }
    const bool is_ambiguous = is_one_game && games == lines && lines > 1 && !goes_on && !has_result(run.back().second);
    // Short lines may also be the moves of a game with a slip.
    const bool is_short = run[0].second.turns <= turns_of_a_move;
    const bool is_turn_a_line = run[0].second.turns == 1 && run[1].second.turns == 1;
    const bool is_book = !is_one_game && !goes_on && !is_turn_a_line && 2 * games >= lines + (is_short ? 1 : 0);
    if (is_ambiguous && game.moves().size() == lines) {
        entries_.notify(run[0].first, "these lines, with a turn each, are taken as one game");
    } else if (is_ambiguous) {
        game_->fail(run[0].first,
                    "these lines of turns could be one game or a game each; number the moves, put an empty line "
                    "after each game, or give --input-format pgn for one game or lines for a game each");
    } else if (is_book) {
        if (is_short) entries_.notify(run[1].first, "these lines cannot be one game, so each is taken as a game");
        format_ = InputFormat::lines;
    }
    for (auto& [number, turns] : std::span{run}.subspan(1)) {
        if (format_ == InputFormat::lines && is_bare_line(turns)) close_game();
        add(turns, number, false);
    }
}

void GameSplitter::fail(std::size_t line, std::string message) {
    end_lines();
    if (!game_) game_.emplace(entries_, rules_, line);
    game_->fail(line, std::move(message));
}

void GameSplitter::close_game() {
    end_lines();
    if (game_) game_->finish();
    game_.reset();
}

}  // namespace merel
