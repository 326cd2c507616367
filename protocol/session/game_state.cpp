#include "protocol/session/game_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <istream>

#include "protocol/notation/foreign_position.hpp"
#include "protocol/notation/row_writer.hpp"
#include "protocol/record/reader.hpp"

namespace merel {
namespace {

// Hands a text to its reader a little at a time, so that a server's other clients get their turns in between.
class SlicedText : public std::streambuf {
public:
    SlicedText(std::span<char> text, std::function<void()> checkpoint)
        : rest_(text), checkpoint_(std::move(checkpoint)) {}

private:
    int_type underflow() override {
        if (rest_.empty()) return traits_type::eof();
        if (checkpoint_) checkpoint_();
        const std::size_t size = std::min<std::size_t>(rest_.size(), 2048);
        setg(rest_.data(), rest_.data(), rest_.data() + size);
        rest_ = rest_.subspan(size);
        return traits_type::to_int_type(*gptr());
    }

    std::span<char> rest_;
    std::function<void()> checkpoint_;
};

Result<SplitPosition> parse_start(Words words, const Rules& rules, bool split_captures) {
    if (take_word(words, "startpos")) {
        if (words.empty()) return SplitPosition{{start_of(rules.variant)}};
        return Error{fmt::format("{} follows startpos; write position startpos moves d6 f4", quote(words.front()))};
    }
    if (!take_word(words, "fen") && !take_word(words, "pos")) {
        return Error{"position must be followed by startpos, fen <position> or record <JSON string>" +
                     (words.empty() ? "" : ", not " + quote(words.front()))};
    }
    const std::string_view text = text_of(words);
    if (split_captures && recognise_position(text) == PositionFormat::sanmill) {
        return parse_split_sanmill_fen(text, rules);
    }
    const auto setup = parse_any_position(text, rules.variant);
    if (!setup) return setup.error();
    return SplitPosition{*setup};
}

// What is pending, continued by this text. It is a legal turn, or if `may_stop` the beginning of one.
Result<Move> read_part(const std::string& text, const GameState& state, bool may_stop) {
    const bool goes_on = !state.pending.is_none();
    auto move = parse_move(goes_on ? to_text(state.pending) + text : text);
    if (goes_on && (!move || !to_lower(text).starts_with('x')))
        return Error{fmt::format("{} is not the capture that is due; write it like xb4", quote(text))};
    if (!move || (may_stop && !captures_after(*move, state.game).empty())) return move;
    const auto fault = check_move(state.game.position(), state.game.rules(), *move);
    return fault ? Error{fmt::format("{} is illegal: {}", quote(text), fault->message)} : move;
}

}  // namespace

Result<GameState> parse_game_state(Words words, const Rules& rules, bool split_captures) {
    const auto moves_word =
        std::find_if(words.begin(), words.end(), [](std::string_view word) { return to_lower(word) == "moves"; });
    const auto start = parse_start({words.begin(), moves_word}, rules, split_captures);
    if (!start) return start.error();

    GameState state{Game{rules, start->setup}, start->pending};
    Words turns{moves_word, words.end()};
    take_word(turns, "moves");
    while (!turns.empty()) {
        if (const auto fault = play_turn(turns, state, split_captures)) {
            return Error{fmt::format("turn {} of moves: {}", state.game.moves().size() + 1, fault->message)};
        }
    }
    return state;
}

Result<GameState> parse_record_state(std::string_view json, const Rules& rules, std::string& notes,
                                     const std::function<void()>& checkpoint) {
    std::optional<std::string> text = parse_json_string(json);
    if (!text) return Error{R"(position record takes one JSON string, as in: position record "1. d6 f4")"};
    SlicedText slices{*text, checkpoint};
    std::istream input{&slices};
    RecordReader reader{input, rules};
    const auto next_entry = [&] {
        std::optional<Entry> entry = reader.next();
        for (const Notice& notice : reader.notices()) {
            notes += fmt::format("info string line {} of the record: {}\n", notice.line, notice.message);
        }
        return entry;
    };
    std::optional<Entry> entry = next_entry();
    if (!entry) return Error{"the record holds no game or position"};
    if (!entry->record) {
        return Error{fmt::format("line {} of the record: {}", entry->line, entry->record.error().message)};
    }
    if (const auto second = next_entry()) {
        return Error{fmt::format("the record has a second entry, at line {}; send one at a time", second->line)};
    }
    const auto source = std::make_shared<const Record>(std::move(*entry->record));
    return GameState{.game = source->game, .source = source};
}

Record to_record(const GameState& state) {
    if (!state.source) return {state.game};
    Record record = *state.source;
    const std::vector<Setup>& before = state.source->game.history();
    if (before != state.game.history()) {
        const auto parting = std::ranges::mismatch(before, state.game.history()).in1;
        record.notes.erase(record.notes.lower_bound(parting - before.begin()), record.notes.end());
        record.result = "*";
        std::erase_if(record.tags, [](const Tag& tag) { return tag.name == "Termination"; });
    }
    record.game = state.game;
    return record;
}

std::optional<Error> play_turn(Words& words, GameState& state, bool split_captures) {
    const std::string text = take_turn_text(words);
    const auto move = read_part(text, state, split_captures && words.empty());
    if (!move) return move.error();
    const bool is_whole = victims_after(state.game.position(), *move, state.game.rules()) == 0;
    if (is_whole) state.game.play(*move);
    state.pending = is_whole ? Move{} : *move;
    return std::nullopt;
}

GameState with_rules(const GameState& state, const Rules& rules) {
    if (rules.variant != state.game.rules().variant) return {Game{rules}};
    Game game{rules, state.game.start()};
    for (std::size_t index = 0; index < state.game.moves().size(); ++index) {
        if (const Move move = state.game.moves()[index]; !check_move(game.position(), rules, move)) {
            game.play(move);
        } else {
            game = Game{
                rules,
                {state.game.history()[index + 1].position, clock_after(game.position(), game.clock(), move, rules)}};
        }
    }
    const Move pending = captures_after(state.pending, game).empty() ? Move{} : state.pending;
    return {std::move(game), pending, state.source};
}

Result<std::vector<Move>> parse_candidates(Words words, const GameState& state, bool split_captures) {
    std::vector<Move> candidates;
    const auto add = [&](Move move) {
        if (std::find(candidates.begin(), candidates.end(), move) == candidates.end()) candidates.push_back(move);
    };
    while (!words.empty()) {
        // With split captures, each word is a choice of its own.
        Words turn = split_captures ? words.first(1) : words;
        const std::size_t before = turn.size();
        const auto move = read_part(take_turn_text(turn), state, split_captures);
        if (!move) return move.error();
        words = words.subspan(before - turn.size());
        const std::vector<Move> captures = captures_after(*move, state.game);
        for (const Move whole : captures.empty() ? std::vector{*move} : captures) add(whole);
    }
    return candidates;
}

}  // namespace merel
