#include "protocol/record/tags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "protocol/notation/foreign_position.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/record/lexer.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

constexpr std::array<std::string_view, 6> roster{"Event", "Site", "Date", "Round", "White", "Black"};
constexpr std::array<std::string_view, 3> derived_tags{"result", "fen", "setup"};

// Such a Variant tag leaves the game to the other tags, or to the reader's own rules.
bool names_no_game(std::string_view variant) {
    const std::string name = squeezed_name(variant);
    // A name in another script leaves nothing, and is no more ours than any other unknown name.
    return (name.empty() && variant.size() <= 1) || name == "custom" || name == "fromposition";
}

// The set-up is read again, since its text may mean other hands in another game.
std::optional<Error> change_rules(Record& record, const Rules& rules) {
    Result<Setup> start = record.game.start();
    if (rules.variant != record.game.rules().variant) {
        start = record.fen.empty() ? Setup{start_of(rules.variant)} : parse_any_position(record.fen, rules.variant);
    }
    if (!start) return Error{"in the FEN tag, " + start.error().message};
    record.game = Game{rules, *start};
    return std::nullopt;
}

std::optional<Error> apply_rule(Record& record, const RuleField& rule, const std::string& value) {
    Rules rules = record.game.rules();
    if (auto fault = rule.set(rules, value, fmt::format("the {} tag", rule.name))) return fault;
    return change_rules(record, rules);
}

std::optional<Variant> variant_named(std::string_view name) {
    if (is_morabaraba(name)) return Variant::twelve;
    const auto variant = parse_variant(name, "");
    return variant ? std::optional{*variant} : std::nullopt;
}

std::optional<Error> apply_variant(Record& record, std::string_view name) {
    if (names_no_game(name)) return std::nullopt;
    const std::optional<Variant> variant = variant_named(name);
    if (!variant) {
        return Error{fmt::format(
            "the game is of the variant {}; Merel plays Nine Men's Morris, Lasker Morris and Twelve Men's Morris",
            quote(name))};
    }
    Rules rules = record.game.rules();
    rules.variant = *variant;
    rules.full_board_draws |= is_morabaraba(name);
    return change_rules(record, rules);
}

// Whether the record's own Variant tag may stay. The short name of a table's column is no title for other programs.
bool names_own_game(const Record& record) {
    const std::string_view name = record.tag("Variant");
    const Variant variant = record.game.rules().variant;
    return !name.empty() && name != to_text(variant) && variant_named(name).value_or(Variant::nine) == variant;
}

std::string fen_of(const Record& record) {
    const auto written = parse_any_position(record.fen, record.game.rules().variant);
    return written && *written == record.game.start() ? record.fen : to_text(record.game.start());
}

}  // namespace

Result<FenFormat> parse_fen_format(std::string_view text, std::string_view what) {
    if (to_lower(text) == "merel") return FenFormat::merel;
    if (to_lower(text) == "sanmill") return FenFormat::sanmill;
    return Error{fmt::format("{} must be merel or sanmill, not {}", what, quote(text))};
}

void set_fen_format(Record& record, FenFormat format) {
    if (format == FenFormat::merel) record.fen.clear();
    if (format == FenFormat::sanmill) record.fen = to_sanmill_fen(record.game.start(), {}, record.game.rules().variant);
}

bool is_morabaraba(std::string_view variant) { return squeezed_name(variant) == "morabaraba"; }

bool is_morabaraba(const Record& record) { return is_morabaraba(record.tag("Variant")); }

bool gives_setup(const Tag& tag) {
    const std::string name = to_lower(tag.name);
    return name == "fen" || ((name == "setup" || name == "position") && recognise_position(tag.value));
}

std::optional<Error> apply_tag(Record& record, const Tag& tag) {
    const std::string name = to_lower(tag.name);
    const std::string value = join_words(split_words(plain_punctuation(tag.value)));
    if (const RuleField* rule = find_rule(name)) return apply_rule(record, *rule, value);
    if (auto fault = name == "variant" ? apply_variant(record, value) : std::nullopt) return fault;
    if (name == "gametype" && to_lower(record.tag("Site")) == "playok" && !value.starts_with("70")) {
        return Error{fmt::format("PlayOK's game type {} is not Nine Men's Morris, which is 70", quote(value))};
    }
    if (gives_setup(tag) && !value.empty() && to_lower(value) != "startpos") {
        const auto setup = parse_any_position(value, record.game.rules().variant);
        if (!setup) return Error{"in the FEN tag, " + setup.error().message};
        record.game = Game{record.game.rules(), *setup};
        record.fen = value;
    } else if (name == "result") {
        const auto tokens = lex_record_line(value).tokens;
        if (!tokens.empty() && tokens[0].kind == RecordToken::Kind::result) record.result = tokens[0].text;
    } else if (name != "setup" && name != "fen") {
        record.set_tag(tag.name, printable(tag.value));
    }
    return std::nullopt;
}

std::string_view final_result(const Record& record) {
    const bool decided = record.result == "1-0" || record.result == "0-1" || record.result == "1/2-1/2";
    if (decided) return record.result;
    return record.game.passed_draw() ? "1/2-1/2" : result_text(record.game.outcome());
}

std::vector<Tag> all_tags(const Record& record) {
    std::vector<Tag> tags;
    for (const std::string_view name : roster) {
        const std::string_view unknown = name == "Date" ? "????.??.??" : "?";
        tags.push_back({std::string{name}, std::string{record.tag(name).empty() ? unknown : record.tag(name)}});
    }
    tags.push_back({"Result", std::string{final_result(record)}});
    for (const Tag& tag : record.tags) {
        const auto same = [&](std::string_view name) { return to_lower(name) == to_lower(tag.name); };
        if (same("Variant") && !names_own_game(record)) continue;
        if (std::none_of(roster.begin(), roster.end(), same) &&
            std::none_of(derived_tags.begin(), derived_tags.end(), same) && find_rule(tag.name) == nullptr) {
            tags.push_back(tag);
        }
    }
    const Rules& rules = record.game.rules();
    if (!names_own_game(record)) tags.push_back({"Variant", std::string{title_of(rules.variant)}});
    for (const RuleField& rule : common_rules) tags.push_back({std::string{rule.name}, rule.text(rules)});
    if (can_fill_board(rules.variant)) tags.push_back({std::string{full_board_rule.name}, full_board_rule.text(rules)});
    if (!record.game.has_usual_start()) {
        tags.push_back({"SetUp", "1"});
        tags.push_back({"FEN", fen_of(record)});
    }
    return tags;
}

}  // namespace merel
