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

bool names_our_game(std::string_view variant) {
    constexpr std::array<std::string_view, 16> names{
        "",       "ninemensmorris", "ninemenmorris", "9mensmorris", "standard9mm", "9mm",  "nmm",    "standard",
        "normal", "custom",         "fromposition",  "morris",      "mill",        "mhle", "muehle", "muhle"};
    std::string name = to_lower(variant);
    std::erase_if(name, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    // A name in another script leaves nothing, and is no more ours than any other unknown name.
    if (name.empty() && variant.size() > 1) return false;
    return std::find(names.begin(), names.end(), name) != names.end();
}

std::optional<Error> apply_rule(Record& record, const RuleField& rule, const std::string& value) {
    Rules rules = record.game.rules();
    if (auto fault = rule.set(rules, value, fmt::format("the {} tag", rule.name))) return fault;
    record.game = Game{rules, record.game.start()};
    return std::nullopt;
}

std::string fen_of(const Record& record) {
    const auto written = parse_any_position(record.fen);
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
    if (format == FenFormat::sanmill) record.fen = to_sanmill_fen(record.game.start());
}

bool gives_setup(const Tag& tag) {
    const std::string name = to_lower(tag.name);
    return name == "fen" || ((name == "setup" || name == "position") && recognise_position(tag.value));
}

std::optional<Error> apply_tag(Record& record, const Tag& tag) {
    const std::string name = to_lower(tag.name);
    const std::string value = join_words(split_words(plain_punctuation(tag.value)));
    if (const RuleField* rule = find_rule(name)) return apply_rule(record, *rule, value);
    if (name == "variant" && !names_our_game(value)) {
        return Error{fmt::format("the game is of the variant {}; Merel plays only Nine Men's Morris", quote(value))};
    }
    if (name == "gametype" && to_lower(record.tag("Site")) == "playok" && !value.starts_with("70")) {
        return Error{fmt::format("PlayOK's game type {} is not Nine Men's Morris, which is 70", quote(value))};
    }
    if (gives_setup(tag) && !value.empty() && to_lower(value) != "startpos") {
        const auto setup = parse_any_position(value);
        if (!setup) return Error{"in the FEN tag, " + setup.error().message};
        record.game = Game{record.game.rules(), *setup};
        record.fen = value;
    } else if (name == "result") {
        const auto tokens = lex_record_line(value).tokens;
        if (!tokens.empty() && tokens[0].kind == RecordToken::Kind::result) record.result = tokens[0].text;
    } else if (name != "setup" && name != "fen") {
        record.set_tag(tag.name, tag.value);
    }
    return std::nullopt;
}

std::string_view final_result(const Record& record) {
    const bool decided = record.result == "1-0" || record.result == "0-1" || record.result == "1/2-1/2";
    return decided ? std::string_view{record.result} : result_text(record.game.outcome());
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
        if (std::none_of(roster.begin(), roster.end(), same) &&
            std::none_of(derived_tags.begin(), derived_tags.end(), same) && find_rule(tag.name) == nullptr) {
            tags.push_back(tag);
        }
    }
    if (record.tag("Variant").empty()) tags.push_back({"Variant", "Nine Men's Morris"});
    for (const RuleField& rule : rule_table) tags.push_back({std::string{rule.name}, rule.text(record.game.rules())});
    if (record.game.start() != Setup{}) {
        tags.push_back({"SetUp", "1"});
        tags.push_back({"FEN", fen_of(record)});
    }
    return tags;
}

}  // namespace merel
