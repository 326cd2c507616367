#include "protocol/record/game_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/notation/notation.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/record/tags.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

using TokenKind = RecordToken::Kind;

// The turn or capture with PlayOK's numbers, which go by rows from the top, replaced. A wrong number stays.
std::string with_letters(const RecordToken& token) {
    constexpr std::array<std::string_view, point_count> points{"a7", "d7", "g7", "b6", "d6", "f6", "c5", "d5",
                                                               "e5", "a4", "b4", "c4", "e4", "f4", "g4", "c3",
                                                               "d3", "e3", "b2", "d2", "f2", "a1", "d1", "g1"};
    if (!token.is_numeric()) return token.text;
    const auto name = [&](std::string_view digits) {
        const auto number = parse_integer(digits, "", 1, point_count);
        return std::string{number ? points[*number - 1] : digits};
    };
    const std::string_view text = token.text;
    if (token.kind == TokenKind::capture) return "x" + name(text.substr(1));
    const auto dash = text.find('-');
    return dash == std::string_view::npos ? name(text) : name(text.substr(0, dash)) + "-" + name(text.substr(dash + 1));
}

void append_word(std::string& text, std::string_view word) {
    if (!text.empty() && !word.empty() && !text.ends_with('(')) text += ' ';
    text += word;
}

// For an illegal turn in a record that does not name its game: one in which all its turns so far are legal.
std::string variant_hint(const Game& game, Move move) {
    if (game.rules().variant != Variant::nine || !game.has_usual_start()) return {};
    std::vector<Move> moves = game.moves();
    moves.push_back(move);
    for (const Variant variant : {Variant::twelve, Variant::lasker}) {
        Rules rules = game.rules();
        rules.variant = variant;
        Position position = start_of(variant);
        const auto play = [&](Move turn) {
            const bool is_legal = legal_moves(position, rules).contains(turn);
            if (is_legal) position = position.after(turn);
            return is_legal;
        };
        if (std::ranges::all_of(moves, play)) {
            return fmt::format(" (it is legal in {}; a Variant tag or --variant {} chooses that)", title_of(variant),
                               to_text(variant));
        }
    }
    return {};
}

}  // namespace

GameBuilder::GameBuilder(const Rules& rules, std::size_t line) : record_{Game{rules}}, first_line_(line) {}

void GameBuilder::set_up(const Setup& setup) {
    record_.game = Game{record_.game.rules(), setup};
    has_setup_ = true;
}

void GameBuilder::set_up(const Setup& setup, std::string fen) {
    set_up(setup);
    record_.fen = std::move(fen);
}

void GameBuilder::set_title(std::string_view title, std::size_t line) {
    title_ = title;
    title_line_ = line;
}

void GameBuilder::fail(std::size_t line, std::string message) {
    if (!std::exchange(failed_, true)) fault_ = Entry{line, Error{std::move(message)}};
}

void GameBuilder::fail_at_turn(std::size_t line, std::string_view cause) {
    if (failed_) return;
    const Game& game = record_.game;
    const bool custom = to_lower(record_.tag("Variant")) == "custom";
    fail(line, fmt::format("move {}, {} (ply {}): {}{}", move_number(game, game.moves().size()),
                           to_text(game.position().side()), game.moves().size() + 1, cause,
                           custom ? " (the record's variant is Custom, so it may follow other rules)" : ""));
    fault_->before_fault = record_;
}

Note& GameBuilder::note() { return record_.notes[record_.game.moves().size() + (pending_.empty() ? 0 : 1)]; }

void GameBuilder::add(const RecordToken& token, std::size_t line) {
    bytes_ += token.text.size() + token.value.size() + 1;
    if (bytes_ > max_record_bytes) {
        fail(line, fmt::format("the game's text is longer than the limit of {} bytes", max_record_bytes));
    }
    if (token.kind != TokenKind::tag && token.kind != TokenKind::comment) end_tags();
    if (!failed_) {
        if (token.kind == TokenKind::tag || token.kind == TokenKind::broken_tag) {
            add_tag(token, line);
        } else if (shape_.depth > 0) {
            add_to_variation(token);
        } else {
            add_to_main_line(token, line);
        }
    }
    track(token, line);
}

void GameBuilder::track(const RecordToken& token, std::size_t line) {
    const bool tag = token.kind == TokenKind::tag || token.kind == TokenKind::broken_tag;
    shape_.tagged = shape_.tagged || tag;
    shape_.move_text = shape_.move_text || (!tag && token.kind != TokenKind::comment);
    if (token.kind == TokenKind::open_variation && ++shape_.depth > max_variation_depth) {
        fail(line, fmt::format("variations are nested deeper than the limit of {}", max_variation_depth));
    }
    if (token.kind == TokenKind::close_variation && shape_.depth > 0) --shape_.depth;
    if (shape_.depth > 0) return;
    shape_.numbered = shape_.numbered || token.kind == TokenKind::number;
    shape_.ended = shape_.ended || token.kind == TokenKind::result;
    if (token.kind == TokenKind::turn) {
        ++shape_.turns;
        shape_.last_turn_line = line;
        shape_.numeric = token.is_numeric();
        shape_.lettered = !shape_.numeric;
    }
}

void GameBuilder::add_tag(const RecordToken& token, std::size_t line) {
    if (token.kind == TokenKind::broken_tag) {
        return fail(line, fmt::format("the tag {} is not closed; write [Name \"value\"]", quote(token.text)));
    }
    const Tag tag{token.text, token.value};
    if (const auto fault = apply_tag(record_, tag); fault && gives_setup(tag)) {
        refused_setup_ = tag;
        setup_line_ = line;
    } else if (fault) {
        fail(line, fault->message);
    }
    has_setup_ = has_setup_ || gives_setup(tag);
    if (record_.tags.size() > max_record_tags) {
        fail(line, fmt::format("the game has more tags than the limit of {}", max_record_tags));
    }
}

void GameBuilder::end_tags() {
    const std::optional<Tag> tag = std::exchange(refused_setup_, std::nullopt);
    if (const auto fault = tag ? apply_tag(record_, *tag) : std::nullopt) fail(setup_line_, fault->message);
}

// Variations are kept as text and not played: a slip in one should not cost the game.
void GameBuilder::add_to_variation(const RecordToken& token) {
    switch (token.kind) {
        case TokenKind::close_variation:
            if (shape_.depth > 1) {
                variation_ += ')';
            } else if (!variation_.empty()) {
                note().variations.push_back(std::exchange(variation_, {}));
            }
            break;
        case TokenKind::capture: variation_ += with_letters(token); break;
        case TokenKind::glyph: append_word(variation_, fmt::format("${}", token.number)); break;
        case TokenKind::comment:
        case TokenKind::word: append_word(variation_, to_pgn_comment(token.text)); break;
        case TokenKind::result: break;
        default: append_word(variation_, with_letters(token));
    }
}

void GameBuilder::add_to_main_line(const RecordToken& token, std::size_t line) {
    switch (token.kind) {
        case TokenKind::turn: return add_turn(token, line);
        case TokenKind::capture: return add_capture(token, line);
        case TokenKind::number: return check_number(token, line);
        case TokenKind::comment:
            if (const std::string text = join_words(split_words(printable(token.text))); !text.empty())
                append_word(note().comment, text);
            break;
        case TokenKind::glyph:
            if (shape_.turns > 0 && token.number > 0 && note().glyph == 0) note().glyph = token.number;
            break;
        case TokenKind::result:
            if (token.text != "*") record_.result = token.text;
            break;
        case TokenKind::open_variation: variation_line_ = line; break;
        case TokenKind::close_variation: return fail(line, "a ) closes no variation");
        default:
            play_pending();
            if (token.text.empty()) return fail_at_turn(line, "the turn is missing: its cell is empty");
            fail_at_turn(line,
                         fmt::format("{} is not a turn; write turns as in d6, d6xb4, d6-d5 or d6-d5xb4, and remarks "
                                     "in {{braces}}",
                                     quote(token.text)));
    }
}

// Placements stay legal when some are left out, so only the numbers show that a row was lost.
void GameBuilder::check_number(const RecordToken& token, std::size_t line) {
    const int last = std::exchange(last_number_, token.number);
    const bool black_opened = has_setup_ && shape_.turns == 1;
    if (token.number != last && std::exchange(turns_of_number_, 0) == 1 && !black_opened) half_move_ = last;
    if (shape_.turns == 0) {
        if (token.is_continuation() && !has_setup_) {
            fail(line, "the game opens with Black's turn, which needs a set-up in a FEN tag");
        } else if (token.number > 1 && !has_setup_) {
            fail(line, fmt::format("the game starts at move {}; give it from move 1, or its set-up in a FEN tag",
                                   token.number));
        }
    } else if (shape_.numbered && token.number > last + 1 &&
               static_cast<std::size_t>(token.number) > shape_.turns / 2 + 1) {
        play_pending();
        fail(line, fmt::format("move {} follows move {}: turns are missing", token.number, last));
    }
}

// The numbers count either moves or turns. A game that has both has lost a turn.
void GameBuilder::count_turn(std::size_t line) {
    if (!shape_.numbered) return;
    has_whole_move_ = has_whole_move_ || turns_of_number_ == 1;
    ++turns_of_number_;
    if (has_whole_move_ && half_move_) {
        fail(line, fmt::format("move {} has only one turn: the other is missing", *half_move_));
    }
}

void GameBuilder::add_turn(const RecordToken& token, std::size_t line) {
    if (shape_.numeric && !token.is_numeric() && shape_.turns == 1 && !shape_.numbered && pending_written_ == "1") {
        pending_.clear();  // it was the first row's number, in a table pasted with a line for each cell
        shape_.turns = 0;
    }
    play_pending();
    if (shape_.ended) return fail_at_turn(line, fmt::format("{} follows the game's result", quote(token.text)));
    if (shape_.turns > 0 && shape_.numeric != token.is_numeric()) {
        return fail_at_turn(line, fmt::format("{} mixes numbers and letters for points", quote(token.text)));
    }
    if (record_.game.moves().size() == max_record_plies) {
        return fail(line, fmt::format("the game is longer than the limit of {} plies", max_record_plies));
    }
    // In the first line, a side may be the one that won, or the writer's own.
    if (token.side && line != first_line_ && token.side != record_.game.position().side()) {
        return fail_at_turn(line, fmt::format("{} is given as {}'s: a turn is missing or out of order",
                                              quote(token.text), to_text(*token.side)));
    }
    count_turn(line);
    pending_ = with_letters(token);
    pending_written_ = token.text;
    pending_line_ = line;
}

void GameBuilder::add_capture(const RecordToken& token, std::size_t line) {
    if (pending_.empty()) return fail_at_turn(line, fmt::format("the capture {} follows no turn", quote(token.text)));
    pending_written_ += token.text;
    if (pending_.find('x') != std::string::npos) {
        return fail_at_turn(line, fmt::format("{} is from a variant with two captures for a double mill; in {} a "
                                              "turn takes one stone",
                                              quote(pending_written_), title_of(record_.game.rules().variant)));
    }
    pending_ += with_letters(token);
    if (turns_of_number_ == 1) turns_of_number_ = 2;  // it may have the reply's place in a list
}

void GameBuilder::play_pending() {
    if (pending_.empty() || failed_) return;
    Game& game = record_.game;
    const auto move = parse_move(std::exchange(pending_, {}));
    if (!move) {
        return fail_at_turn(pending_line_, fmt::format("{} names a point that is not on the board{}",
                                                       quote(pending_written_), shape_.numeric ? " (1 to 24)" : ""));
    }
    if (const auto fault = check_move(game.position(), game.rules(), *move)) {
        return fail_at_turn(pending_line_,
                            fmt::format("{}{} is illegal: {}{}", quote(pending_written_),
                                        shape_.numeric ? " (" + to_text(*move) + ")" : "", fault->message,
                                        has_tag("Variant") ? "" : variant_hint(game, *move)));
    }
    game.play(*move);
}

std::optional<Position> GameBuilder::position_after(const RecordLine& turns) const {
    GameBuilder trial = *this;
    for (const RecordToken& token : turns.tokens) trial.add(token, first_line_);
    trial.play_pending();
    return trial.failed_ ? std::nullopt : std::optional{trial.game().position()};
}

bool GameBuilder::can_open_game(const RecordLine& turns) {
    return std::ranges::any_of(all_variants, [&](Variant variant) {
        return GameBuilder{{.variant = variant}, 0}.position_after(turns).has_value();
    });
}

std::optional<Notice> GameBuilder::ignored_rule() const {
    if (failed_ || !is_morabaraba(record_.tag("Variant"))) return std::nullopt;
    return Notice{first_line_,
                  "Morabaraba is read as Twelve Men's Morris; advice ignores its ban on "
                  "going straight back to close another mill"};
}

std::optional<Notice> GameBuilder::drop_half_turn() {
    const auto step = parse_move(pending_);
    if (failed_ || !(shape_.tagged || shape_.ended) || !step || step->is_capture()) return std::nullopt;
    if (captures_after(*step, record_.game).empty()) return std::nullopt;
    pending_.clear();
    record_.notes.erase(record_.game.moves().size() + 1);
    return Notice{pending_line_, fmt::format("the last turn, {}, closes a mill but takes no stone, and is left out",
                                             quote(pending_written_))};
}

std::optional<Entry> GameBuilder::take_fault() { return std::exchange(fault_, std::nullopt); }

std::optional<Entry> GameBuilder::finish() {
    end_tags();
    play_pending();
    if (shape_.depth > 0) fail(variation_line_, "the variation that opens here is never closed with )");
    if (failed_) return take_fault();
    if (!title_.empty() && !has_tag("Event")) record_.set_tag("Event", title_);
    return Entry{first_line_, std::move(record_), false, title_line_};
}

}  // namespace merel
