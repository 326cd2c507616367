// The rules. JavaScript keeps each board as text and sets it up again for a change, so that it has nothing to free.
#include <fmt/format.h>

#include "protocol/bindings/js/wasm/exports.hpp"
#include "protocol/notation/foreign_position.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/notation/state.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/session/game_state.hpp"

namespace merel::wasm {
namespace {

// A line for each rule, in the order of rule_table.
Result<Rules> parse_rules(std::string_view text) {
    const auto values = split_lines<std::string_view>(text);
    Rules rules;
    for (std::size_t row = 0; row < rule_table.size(); ++row) {
        if (auto fault = rule_table[row].set(rules, values.at(row), rule_table[row].name)) return *fault;
    }
    return rules;
}

Result<Game> replay(std::string_view rules_text, std::string_view start, std::string_view history) {
    const auto rules = parse_rules(rules_text);
    if (!rules) return rules.error();
    const auto setup = start.empty() ? Setup{start_of(rules->variant)} : parse_any_position(start, rules->variant);
    if (!setup) return setup.error();
    Game game{*rules, *setup};
    const auto words = split_words(history);
    for (Words turns{words}; !turns.empty();) {
        const auto move = take_legal_move(turns, game.position(), game.rules());
        if (!move) return Error{fmt::format("turn {}: {}", game.moves().size() + 1, move.error().message)};
        game.play(*move);
    }
    return game;
}

// A game ends at its first draw, whatever turns were pushed after that.
std::string board_json(const Game& game, std::string_view record = {}) {
    return json_object([&](RowWriter& board) {
        board.add_word("start", to_text(game.start()));
        board.add_moves("history", game.moves());
        board.add_words("rules", rule_table, [&](const RuleField& rule) { return rule.text(game.rules()); });
        board.add_spelt("state", to_state_json(game, game.first_outcome()));
        board.add_spelt("record", to_json_string(record));
    });
}

}  // namespace

MEREL_EXPORT merel_board(const char* rules, const char* start, const char* history) {
    return reply([&]() -> Reply {
        const auto game = replay(rules, start, history);
        if (!game) return game.error();
        return board_json(*game);
    });
}

MEREL_EXPORT merel_push(const char* rules, const char* start, const char* history, const char* turn) {
    return reply([&]() -> Reply {
        auto game = replay(rules, start, history);
        if (!game) return game.error();
        const auto words = split_words(turn);
        Words rest{words};
        if (rest.empty()) return Error{"push needs a turn, such as d6 or d6-d5xb4"};
        const auto move = take_legal_move(rest, game->position(), game->rules());
        if (!move) return move.error();
        if (!rest.empty()) return Error{fmt::format("{} is more than one turn", quote(turn))};
        game->play(*move);
        return board_json(*game);
    });
}

MEREL_EXPORT merel_with_rules(const char* rules, const char* start, const char* history, const char* new_rules) {
    return reply([&]() -> Reply {
        const auto game = replay(rules, start, history);
        if (!game) return game.error();
        const auto wanted = parse_rules(new_rules);
        if (!wanted) return wanted.error();
        return board_json(with_rules({*game}, *wanted).game);
    });
}

// `text` is a JSON string, as for `position record`.
MEREL_EXPORT merel_read(const char* rules, const char* text) {
    return reply([&]() -> Reply {
        const auto usual = parse_rules(rules);
        if (!usual) return usual.error();
        std::string notices;
        const auto read = parse_record_state(text, *usual, notices);
        if (!read) return read.error();
        return board_json(read->game, to_pgn(*read->source));
    });
}

// `source` is empty or a JSON string, and `tags` has a line for each name and for each value.
MEREL_EXPORT merel_pgn(const char* rules, const char* start, const char* history, const char* source,
                       const char* tags) {
    return reply([&]() -> Reply {
        const auto game = replay(rules, start, history);
        if (!game) return game.error();
        std::string notices;
        const auto read = *source == '\0' ? GameState{*game} : parse_record_state(source, game->rules(), notices);
        if (!read) return read.error();
        Record record = to_record({.game = *game, .source = read->source});
        const auto lines = split_lines<std::string_view>(tags);
        for (std::size_t at = 0; at + 1 < lines.size(); at += 2) record.set_tag(lines[at], lines[at + 1]);
        return to_pgn(record);
    });
}

}  // namespace merel::wasm
