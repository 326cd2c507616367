#include "protocol/record/game_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/notation/foreign_position.hpp"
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
    std::string text;
    for (std::size_t at = 0, end = 0; at < token.text.size(); at = end) {
        end = std::max(at + 1, std::min(token.text.find_first_of("-x", at), token.text.size()));
        const std::string part = token.text.substr(at, end - at);
        const auto number = parse_integer(part, "", 1, point_count);
        text += number ? points[*number - 1] : part;
    }
    return text;
}

void append_word(std::string& text, std::string_view word) {
    if (!text.empty() && !word.empty() && !text.ends_with('(')) text += ' ';
    text += word;
}

// For an illegal turn in a record that does not name its game: one in which all its turns so far are legal.
std::string variant_hint(const Game& game, Move move) {
    if (game.rules().variant != Variant::nine || !game.has_usual_start()) return {};
    const RecordLine turns = lex_record_line(to_text(game.moves()) + " " + to_text(move));
    Rules rules = game.rules();
    for (const Variant variant : {Variant::twelve, Variant::lasker}) {
        rules.variant = variant;
        if (Game other{rules}; !play_turns(other, turns)) continue;
        return fmt::format(" (it is legal in {}; a Variant tag or --variant {} chooses that)", title_of(variant),
                           to_text(variant));
    }
    return {};
}

Game as_twelve_men(const Game& game) {
    Rules rules = game.rules();
    rules.variant = Variant::twelve;
    Game twelve{rules, {game.start().position.with_bans({}, {}), game.start().clock}};
    for (const Move move : game.moves()) twelve.play(move);
    return twelve;
}

bool names_sanmill(std::string_view tag) { return to_lower(tag).find("sanmill") != std::string::npos; }

}  // namespace

bool play_turns(Game& game, const RecordLine& line) {
    const auto& tokens = line.tokens;
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
        if (token->kind == TokenKind::open_variation) break;
        if (token->kind != TokenKind::turn) continue;
        std::string text = with_letters(*token);
        while (token + 1 != tokens.end() && token[1].kind == TokenKind::capture) text += with_letters(*++token);
        const auto move = parse_move(text);
        if (!move || check_move(game.position(), game.rules(), *move)) return false;
        game.play(*move);
    }
    return true;
}

GameBuilder::GameBuilder(EntryQueue& entries, StatedRules rules, std::size_t line)
    : entries_(entries), rules_(std::move(rules)), first_line_(line), title_(entries.take_title()) {}

void GameBuilder::fail(std::size_t line, std::string message) {
    if (!std::exchange(shape_.failed, true))
        entries_.push({line, Error{std::move(message)}, is_position_, title_.line});
}

void GameBuilder::fail_at_turn(std::size_t line, std::string_view cause) {
    if (std::exchange(shape_.failed, true)) return;
    const Game& game = record_.game;
    Error error{fmt::format("move {}, {} (ply {}): {}", move_number(game, game.moves().size()),
                            to_text(game.position().side()), game.moves().size() + 1, cause)};
    entries_.push({line, std::move(error), false, title_.line, record_});
}

void GameBuilder::add_tag(const Tag& tag, std::size_t line) {
    if (gives_setup(tag)) setup_line_ = line;
    shape_.has_setup = shape_.has_setup || gives_setup(tag);
    if (shape_.failed) return;
    file_tag(record_, rules_, tag, line);
    if (record_.tags.size() > max_record_tags) {
        fail(line, fmt::format("the game has more tags than the limit of {}", max_record_tags));
    }
}

void GameBuilder::set_up(std::string position) {
    record_.fen = std::move(position);
    shape_.has_setup = true;
}

// Settles the rules and the set-up, which only all the tags together do.
void GameBuilder::start() {
    if (std::exchange(started_, true) || shape_.failed) return;
    const bool has_sanmill_fen = recognise_position(record_.fen) == PositionFormat::sanmill;
    if (has_sanmill_fen || names_sanmill(record_.tag("Event")) || names_sanmill(record_.tag("Site"))) {
        rules_.imply_sanmill();
    }
    const std::string_view type = record_.tag("GameType");
    if (!type.empty() && is_ascii_digit(type[0]) && type != "70" && type != "70,0")
        rules_.refuse(first_line_, "PlayOK's game type " + quote(type) + " is not Nine Men's Morris, which is 70,0");
    rules_.settle();
    if (const auto fault = rules_.fault()) {
        if (fault->line >= first_line_) return fail(fault->line, fault->message);
        return fail(first_line_, fmt::format("{} (in the settings from line {})", fault->message, fault->line));
    }
    const auto setup = parse_start(record_.fen, rules_.rules().variant);
    if (!setup && setup_line_ != 0) return fail(setup_line_, "in the FEN tag, " + setup.error().message);
    if (!setup) return fail(first_line_, setup.error().message);
    record_.game = Game{rules_.rules(), *setup};
    // Sanmill imports only its own form, so a game that came from there keeps it.
    if (setup_line_ == 0 && !has_sanmill_fen) record_.fen.clear();
}

const Game* GameBuilder::game() {
    start();
    play_pending();
    return shape_.failed ? nullptr : &record_.game;
}

bool GameBuilder::restarts_at(int number) const {
    return shape_.turns > 0 && number <= std::min(1, shape_.number.value_or(1));
}

Note& GameBuilder::note() { return record_.notes[record_.game.moves().size() + (pending_.empty() ? 0 : 1)]; }

void GameBuilder::add(const RecordLine& text, std::size_t line) {
    if (text.from_sanmill) rules_.imply_sanmill();
    for (const RecordToken& token : text.tokens) add(token, line);
    if (text.open_comment) fail(line, std::string{open_comment_fault});
}

void GameBuilder::add(const RecordToken& token, std::size_t line) {
    bytes_ += token.text.size() + token.value.size() + 1;
    if (bytes_ > max_record_bytes) {
        fail(line, fmt::format("the game's text is longer than the limit of {} bytes", max_record_bytes));
    }
    if (token.is_tag() && !shape_.move_text) {
        shape_.tagged = true;
        if (token.kind == TokenKind::tag) return add_tag({token.text, token.value}, line);
        return fail(line, fmt::format("the tag {} is not closed; write [Name \"value\"]", quote(token.text)));
    }
    shape_.move_text = shape_.move_text || token.kind != TokenKind::comment;
    if (shape_.move_text) start();
    if (!shape_.failed && shape_.depth > 0) add_to_variation(token);
    if (!shape_.failed && shape_.depth == 0) add_to_main_line(token, line);

    if (token.kind == TokenKind::open_variation && ++shape_.depth > max_variation_depth) {
        fail(line, fmt::format("variations are nested deeper than the limit of {}", max_variation_depth));
    }
    if (token.kind == TokenKind::close_variation && shape_.depth > 0) --shape_.depth;
    if (shape_.depth > 0) return;
    if (token.kind == TokenKind::number) shape_.number = token.number;
    shape_.ended = shape_.ended || token.kind == TokenKind::result;
    if (token.kind == TokenKind::turn) {
        ++shape_.turns;
        shape_.numeric = token.is_numeric();
    }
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
            if (const std::string text = join_words(split_words(printable(token.text))); !text.empty()) {
                append_word(note().comment, text);
            }
            break;
        case TokenKind::glyph:
            if (shape_.turns > 0 && token.number > 0 && note().glyph == 0) note().glyph = token.number;
            break;
        case TokenKind::result:
            marker_ = token.text;
            if (token.text != "*") record_.result = token.text;
            break;
        case TokenKind::open_variation: variation_line_ = line; break;
        case TokenKind::close_variation: return fail(line, "a ) closes no variation");
        default:
            play_pending();
            fail_at_turn(line,
                         fmt::format("{} is not a turn; write turns as in d6, d6xb4, d6-d5 or d6-d5xb4, and remarks "
                                     "in {{braces}}",
                                     quote(token.text)));
    }
}

// Placements stay legal when some are left out, so only the numbers show that a row was lost.
void GameBuilder::check_number(const RecordToken& token, std::size_t line) {
    const int last = shape_.number.value_or(token.number);
    const bool black_opened = shape_.has_setup && shape_.turns == 1;
    if (token.number == last + 1 && turns_of_number_ > 2)
        fail(line, fmt::format("move {} has more than two turns", last));
    if (token.number != last && std::exchange(turns_of_number_, 0) == 1 && !black_opened && !has_capture_)
        half_move_ = last;
    has_capture_ = has_capture_ && token.number == last;
    if (shape_.turns == 0 && !shape_.has_setup) {
        if (token.is_continuation()) fail(line, "the game opens with Black's turn, which needs a set-up in a FEN tag");
        if (token.number > 1) {
            fail(line, fmt::format("the game starts at move {}; give it from move 1, or its set-up in a FEN tag",
                                   token.number));
        }
    } else if (shape_.turns > 0 && token.number > last + 1 &&
               static_cast<std::size_t>(token.number) > shape_.turns / 2 + 1) {
        play_pending();
        fail(line, fmt::format("move {} follows move {}: turns are missing", token.number, last));
    }
}

void GameBuilder::add_turn(const RecordToken& token, std::size_t line) {
    play_pending();
    if (shape_.ended) return fail_at_turn(line, fmt::format("{} follows the game's result", quote(token.text)));
    if (shape_.turns > 0 && shape_.numeric != token.is_numeric()) {
        return fail_at_turn(line, fmt::format("{} mixes numbers and letters for points", quote(token.text)));
    }
    if (record_.game.moves().size() == max_record_plies) {
        return fail(line, fmt::format("the game is longer than the limit of {} plies", max_record_plies));
    }
    if (token.side && token.side != record_.game.position().side()) {
        return fail_at_turn(line, fmt::format("{} is given as {}'s: a turn is missing or out of order",
                                              quote(token.text), to_text(*token.side)));
    }
    // The numbers count either moves or turns. A game that has both has lost a turn.
    if (shape_.number && turns_of_number_++ == 1) has_whole_move_ = true;
    if (has_whole_move_ && half_move_) {
        return fail(line, fmt::format("move {} has only one turn: the other is missing", *half_move_));
    }
    pending_ = with_letters(token);
    pending_written_ = token.text;
    pending_line_ = line;
}

void GameBuilder::add_capture(const RecordToken& token, std::size_t line) {
    if (pending_.empty()) return fail_at_turn(line, fmt::format("the capture {} follows no turn", quote(token.text)));
    pending_written_ += token.text;
    if (std::ranges::count(pending_, 'x') > 1) {
        return fail_at_turn(line, fmt::format("{} takes more than two stones, which no game of Merel's allows",
                                              quote(pending_written_)));
    }
    pending_ += with_letters(token);
    has_capture_ = true;
}

void GameBuilder::play_pending() {
    if (pending_.empty() || shape_.failed) return;
    Game& game = record_.game;
    const auto move = parse_move(std::exchange(pending_, {}));
    if (!move) {
        return fail_at_turn(pending_line_, fmt::format("{} names a point that is not on the board{}",
                                                       quote(pending_written_), shape_.numeric ? " (1 to 24)" : ""));
    }
    if (move->step() == game.position().our_ban() && rules_.may_ignore_bans()) {
        game = as_twelve_men(game);
        entries_.notify(
            pending_line_,
            fmt::format("{} is barred in Morabaraba, so the game is read as Twelve Men's Morris", to_text(*move)));
    }
    if (const auto fault = check_move(game.position(), game.rules(), *move)) {
        return fail_at_turn(pending_line_,
                            fmt::format("{}{} is illegal: {}{}", quote(pending_written_),
                                        shape_.numeric ? " (" + to_text(*move) + ")" : "", fault->message,
                                        rules_.variant_name().empty() ? variant_hint(game, *move) : ""));
    }
    game.play(*move);
}

// Sanmill can export a game between a mill and its capture. In one typed line of turns, that is a slip.
void GameBuilder::drop_half_turn() {
    const bool is_typed =
        !shape_.tagged && !shape_.number && !shape_.ended && record_.fen.empty() && pending_line_ == first_line_;
    if (pending_.empty() || shape_.failed || is_typed) return;
    const auto step = parse_move(pending_);
    if (!step || captures_after(*step, record_.game).empty()) return;
    pending_.clear();
    record_.notes.erase(record_.game.moves().size() + 1);
    entries_.notify(pending_line_, fmt::format("the last turn, {}, closes a mill but takes no {}stone, and is left out",
                                               quote(pending_written_), step->is_capture() ? "second " : ""));
}

void GameBuilder::finish(const PositionLine& position) {
    set_up(position.text);
    is_position_ = position.moves.empty();
    if (!is_position_) add(lex_record_line(position.moves), first_line_);
    finish();
}

void GameBuilder::finish() {
    start();
    drop_half_turn();
    play_pending();
    if (shape_.depth > 0) fail(variation_line_, "the variation that opens here is never closed with )");
    if (shape_.failed) return;
    if (const auto draw = record_.game.passed_draw()) {
        entries_.notify(first_line_, fmt::format("the game is drawn by {} after ply {}, but goes on",
                                                 draw->ending == Ending::repetition ? "repetition"
                                                 : draw->ending == Ending::no_mill  ? "the no-mill limit"
                                                                                    : "its length",
                                                 draw->plies));
    }
    if (!is_position_ && title_.lines > 0 && title_.lines <= longest_title && !has_tag("Event"))
        record_.set_tag("Event", title_.text);
    entries_.push({first_line_, std::move(record_), is_position_, title_.line, std::nullopt, std::move(marker_)});
}

}  // namespace merel
