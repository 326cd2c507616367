#include "protocol/record/tags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "protocol/notation/foreign_position.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/record/lexer.hpp"
#include "protocol/record/stated_rules.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

constexpr std::array<std::string_view, 6> roster{"Event", "Site", "Date", "Round", "White", "Black"};
constexpr std::array<std::string_view, 3> derived_tags{"result", "fen", "setup"};

// Whether the record's own Variant tag may stay. The short name of a table's column is no title for other programs.
bool names_own_game(const Record& record) {
    const Variant variant = record.game.rules().variant;
    const auto named = parse_variant(record.tag("Variant"), "");
    return named && *named == variant && record.tag("Variant") != to_text(variant);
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

bool gives_setup(const Tag& tag) {
    const std::string name = to_lower(tag.name);
    return name == "fen" || ((name == "setup" || name == "position") && recognise_position(tag.value));
}

Result<Setup> parse_start(std::string_view text, Variant variant) {
    if (text.empty() || equals_ignoring_case(text, "startpos")) return Setup{start_of(variant)};
    return parse_any_position(text, variant);
}

void file_tag(Record& record, StatedRules& rules, const Tag& tag, std::size_t line) {
    const std::string name = to_lower(tag.name);
    if (rules.state(tag.name, tag.value, line)) {
        if (name == "variant" && !rules.variant_name().empty()) record.set_tag("Variant", rules.variant_name());
    } else if (gives_setup(tag)) {
        record.fen = join_words(split_words(plain_punctuation(tag.value)));
    } else if (name == "result") {
        const auto tokens = lex_record_line(tag.value).tokens;
        if (!tokens.empty() && tokens[0].kind == RecordToken::Kind::result) record.result = tokens[0].text;
    } else if (name != "setup") {
        record.set_tag(tag.name, printable(tag.value));
    }
}

std::optional<Error> apply_tag(Record& record, const Tag& tag) {
    ReadOptions options{record.game.rules()};
    for (const RuleField& rule : rule_table) options.chosen.insert(rule);
    StatedRules rules{options};
    file_tag(record, rules, tag, 1);
    rules.settle();
    if (const auto fault = rules.fault()) return Error{fault->message};
    const auto start = gives_setup(tag) ? parse_start(record.fen, rules.rules().variant) : record.game.start();
    if (!start) return Error{"in the FEN tag, " + start.error().message};
    record.game = Game{rules.rules(), *start};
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
        const auto same = [&](std::string_view name) { return equals_ignoring_case(name, tag.name); };
        if (same("Variant") ? names_own_game(record)
                            : !StatedRules::is_rule(tag.name) && std::ranges::none_of(roster, same) &&
                                  std::ranges::none_of(derived_tags, same)) {
            tags.push_back(tag);
        }
    }
    const Rules& rules = record.game.rules();
    if (!names_own_game(record)) tags.push_back({"Variant", std::string{title_of(rules.variant)}});
    for (const RuleField& rule : rule_table) {
        if (rule != variant_rule && rule.applies_to(rules.variant) && (!is_house_rule(rule) || rule.is_unusual(rules)))
            tags.push_back({std::string{rule.tag}, rule.text(rules)});
    }
    if (!record.game.has_usual_start()) {
        tags.push_back({"SetUp", "1"});
        tags.push_back({"FEN", fen_of(record)});
    }
    return tags;
}

}  // namespace merel
