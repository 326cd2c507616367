#include "protocol/bindings/c/boundary.hpp"
#include "protocol/notation/foreign_position.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/notation/state.hpp"
#include "protocol/session/version.hpp"

using namespace merel;
using namespace merel::c;

static_assert(MEREL_MAX_MOVES == max_moves);
static_assert(all_variants[MEREL_NINE] == Variant::nine && all_variants[MEREL_LASKER] == Variant::lasker &&
              all_variants[MEREL_TWELVE] == Variant::twelve && all_variants[MEREL_MORABARABA] == Variant::morabaraba);

Rules merel::c::rules_of(const merel_rules* rules) {
    if (rules == nullptr) return {};
    if (static_cast<std::size_t>(rules->variant) >= all_variants.size()) {
        throw Failure{"variant must be MEREL_NINE, MEREL_LASKER, MEREL_TWELVE or MEREL_MORABARABA, not " +
                      std::to_string(static_cast<int>(rules->variant))};
    }
    if (static_cast<std::size_t>(rules->take_from_mills) >= taking_names.size()) {
        throw Failure{"take_from_mills must be MEREL_TAKE_LAST, MEREL_TAKE_NEVER or MEREL_TAKE_ALWAYS, not " +
                      std::to_string(static_cast<int>(rules->take_from_mills))};
    }
    Rules converted{.flying = rules->flying != 0,
                    .count_placements = rules->count_placements != 0,
                    .variant = all_variants[rules->variant],
                    .full_board_draws = rules->full_board_draws != 0,
                    .double_mill_takes_two = rules->double_mill_takes_two != 0,
                    .take_from_mills = static_cast<TakeFromMills>(rules->take_from_mills)};
    const auto set = [&](const RuleField& rule, int value) {
        if (const auto fault = rule.set(converted, std::to_string(value), rule.field)) throw Failure{fault->message};
    };
    const auto set_unless_usual = [&](const RuleField& rule, int value) {
        if (value != 0) set(rule, value == MEREL_NONE ? 0 : value);
    };
    set(no_mill_rule, rules->no_mill_limit);
    set(max_plies_rule, rules->max_plies);
    set_unless_usual(endgame_rule, rules->endgame_limit);
    set_unless_usual(repetitions_rule, rules->repetitions);
    return converted.normalised();  // so that a game and tables that differ in nothing that counts go together
}

namespace {

size_t write_text(const merel_game* game, std::string (*describe)(const Game&), char* text, size_t size) {
    const std::span<char> buffer{text, text != nullptr ? size : 0};
    size_t length = copy_text("", buffer);
    guarded(nullptr, [&] { length = copy_text(describe(required(game, "game").game), buffer); });
    return length;
}

}  // namespace

const char* merel_version(void) { return version().data(); }

merel_status merel_variant_parse(const char* name, merel_variant* variant, merel_error* error) {
    return guarded(error, [&] {
        const Variant parsed = accepted(parse_variant(&required(name, "name"), "the variant"));
        required(variant, "variant") = static_cast<merel_variant>(parsed);
    });
}

merel_rules merel_default_rules(void) {
    const Rules rules;
    merel_rules usual{};
    usual.flying = rules.flying;
    usual.no_mill_limit = rules.no_mill_limit;
    usual.count_placements = rules.count_placements;
    return usual;
}

merel_game* merel_game_new(const char* position, const merel_rules* rules, merel_error* error) {
    return guarded_new(error, [&] {
        const Rules agreed = rules_of(rules);
        if (position == nullptr) return new merel_game{Game{agreed}};
        return new merel_game{Game{agreed, accepted(parse_any_position(position, agreed.variant))}};
    });
}

merel_game* merel_game_copy(const merel_game* game, merel_error* error) {
    return guarded_new(error, [&] { return new merel_game{required(game, "game")}; });
}

void merel_game_free(merel_game* game) { delete game; }

merel_status merel_game_play(merel_game* game, const char* move, merel_error* error) {
    return guarded(error, [&] {
        Game& played = required(game, "game").game;
        const auto typed = split_words(&required(move, "move"));
        Words words = typed;
        if (words.empty()) throw Failure{"a turn is needed, as in d6"};
        const Move turn = accepted(take_legal_move(words, played.position(), played.rules()));
        if (!words.empty()) throw Failure{"one turn at a time; " + quote(words.front()) + " follows it"};
        played.play(turn);
    });
}

int merel_game_undo(merel_game* game) { return game != nullptr && game->game.undo(); }

merel_result merel_game_result(const merel_game* game) {
    const auto outcome = game != nullptr ? game->game.first_outcome() : std::nullopt;
    if (!outcome) return MEREL_PLAYING;
    return !outcome->winner ? MEREL_DRAWN : *outcome->winner == Side::white ? MEREL_WHITE_WON : MEREL_BLACK_WON;
}

size_t merel_game_moves(const merel_game* game, merel_move* moves, size_t capacity) {
    size_t count = 0;
    guarded(nullptr, [&] {
        if (required(game, "game").game.passed_draw()) return;
        for (const Move move : game->game.legal_moves()) {
            if (moves != nullptr && count < capacity) moves[count] = to_c(move);
            ++count;
        }
    });
    return count;
}

size_t merel_game_position(const merel_game* game, char* text, size_t size) {
    return write_text(
        game, [](const Game& shown) { return to_text(shown.current()); }, text, size);
}

size_t merel_game_state(const merel_game* game, char* text, size_t size) {
    return write_text(game, to_state_json, text, size);
}
