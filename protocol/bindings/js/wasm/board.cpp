// The rules. JavaScript owns each game, so that it has nothing to free; src/slots.ts keeps the latest ones here too.
// A turn crosses as the four bytes of its Move, and only what JavaScript has not seen before as text.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "engine/rules/legality.hpp"
#include "protocol/bindings/js/wasm/data.hpp"
#include "protocol/bindings/js/wasm/exports.hpp"
#include "protocol/notation/foreign_position.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/notation/state.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/session/game_state.hpp"

namespace merel::wasm {
namespace {

constexpr std::size_t slot_count = 64;

std::array<std::optional<Game>, slot_count> slots;
Rules chosen_rules;

void add_rules(RowWriter& row, const Rules& rules) {
    row.add_words("rules", rule_table, [&](const RuleField& rule) { return rule.text(rules); });
}

std::string game_json(const Game& game, std::string_view record = {}) {
    return json_object([&](RowWriter& row) {
        add_rules(row, game.rules());
        row.add_word("start", to_text(game.start()));
        row.add_moves("history", game.moves());
        row.add_spelt("record", to_json_string(record));
    });
}

}  // namespace

Game& game_in(int slot) { return *slots[slot]; }  // NOLINT(bugprone-unchecked-optional-access): slots.ts fills it first

// For the calls that follow. `text` has a line for each rule, in the order of rule_table. Gives Merel's own spelling.
MEREL_EXPORT merel_choose_rules(const char* text) {
    return reply([&]() -> Reply {
        const auto values = split_lines<std::string_view>(text);
        Rules rules;
        for (std::size_t row = 0; row < rule_table.size(); ++row) {
            if (auto fault = rule_table[row].set(rules, values.at(row), rule_table[row].name)) return *fault;
        }
        chosen_rules = rules;
        return json_object([&](RowWriter& row) { add_rules(row, rules); });
    });
}

MEREL_EXPORT merel_set_up(int slot, const char* start) {
    return reply([&]() -> Reply {
        const Variant variant = chosen_rules.variant;
        const auto setup = *start == '\0' ? Setup{start_of(variant)} : parse_any_position(start, variant);
        if (!setup) return setup.error();
        slots[slot].emplace(chosen_rules, *setup);
        return std::string{};
    });
}

// The turn that this text names, if it is legal.
MEREL_EXPORT merel_read_turn(int slot, const char* turn) {
    return reply([&]() -> Reply {
        const auto words = split_words(turn);
        Words rest{words};
        if (rest.empty()) return Error{"push needs a turn, such as d6 or d6-d5xb4"};
        const auto move = take_legal_move(rest, game_in(slot).position(), game_in(slot).rules());
        if (!move) return move.error();
        if (!rest.empty()) return Error{fmt::format("{} is more than one turn", quote(turn))};
        return std::to_string(std::bit_cast<int>(*move));
    });
}

MEREL_EXPORT merel_turn_text(int turn) {
    return reply([&] { return to_text(std::bit_cast<Move>(turn)); });
}

// False, with nothing changed, if it is illegal.
MEREL_DIRECT bool merel_play(int slot, int turn) {
    Game& game = game_in(slot);
    const auto move = std::bit_cast<Move>(turn);
    if (find_fault(game.position(), game.rules(), move)) return false;
    game.play(move);
    return true;
}

MEREL_DIRECT void merel_undo(int slot) { game_in(slot).undo(); }

MEREL_DIRECT void merel_copy(int slot, int from) { slots[slot] = slots[from]; }

// Their number, and then the turns. A game ends at its first draw, whatever turns were pushed after that.
MEREL_DIRECT const int* merel_legal_turns(int slot) {
    static std::array<int, max_moves + 1> list;
    const MoveList moves = game_in(slot).passed_draw() ? MoveList{} : sorted_by_text(game_in(slot).legal_moves());
    list[0] = static_cast<int>(moves.size());
    std::ranges::transform(moves, &list[1], [](Move move) { return std::bit_cast<int>(move); });
    return list.data();
}

MEREL_DIRECT bool merel_is_whites_turn(int slot) { return game_in(slot).position().side() == Side::white; }

// 0 while play goes on, and otherwise a number for each outcome.
MEREL_DIRECT int merel_outcome(int slot) {
    const std::optional<Outcome> outcome = game_in(slot).first_outcome();
    return !outcome ? 0
                    : 3 * static_cast<int>(outcome->ending) + (outcome->winner ? 2 + index_of(*outcome->winner) : 1);
}

MEREL_EXPORT merel_position(int slot, bool at_start) {
    return reply([&] { return to_text(at_start ? game_in(slot).start() : game_in(slot).current()); });
}

MEREL_EXPORT merel_state(int slot) {
    return reply([&] { return to_state_json(game_in(slot), game_in(slot).first_outcome()); });
}

MEREL_EXPORT merel_with_chosen_rules(int slot) {
    return reply([&] { return game_json(with_rules({game_in(slot)}, chosen_rules).game); });
}

// `text` is a JSON string, as for `position record`.
MEREL_EXPORT merel_read(const char* text) {
    return reply([&]() -> Reply {
        std::string notices;
        const auto read = parse_record_state(text, chosen_rules, notices);
        if (!read) return read.error();
        return game_json(read->game, to_pgn(*read->source));
    });
}

// `source` is empty or a JSON string, and `tags` has a line for each name and for each value.
MEREL_EXPORT merel_pgn(int slot, const char* source, const char* tags) {
    return reply([&]() -> Reply {
        const Game& game = game_in(slot);
        std::string notices;
        const auto read = *source == '\0' ? GameState{game} : parse_record_state(source, game.rules(), notices);
        if (!read) return read.error();
        Record record = to_record({.game = game, .source = read->source});
        const auto lines = split_lines<std::string_view>(tags);
        for (std::size_t at = 0; at + 1 < lines.size(); at += 2) record.set_tag(lines[at], lines[at + 1]);
        return to_pgn(record);
    });
}

// Those that a search under the chosen rules reads, with spaces between.
MEREL_EXPORT merel_data_files() {
    return reply([] { return fmt::format("{}", fmt::join(data_files(chosen_rules.variant, chosen_rules), " ")); });
}

}  // namespace merel::wasm
