#include "tools/cli/common_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/platform/cores.hpp"
#include "protocol/notation/foreign_position.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/record/reader.hpp"
#include "protocol/session/config.hpp"
#include "protocol/session/table_folder.hpp"

namespace merel {

std::vector<FlagSpec> with_rule_flags(std::vector<FlagSpec> specs) {
    for (const RuleField& rule : rule_table) {
        const std::string values = !rule.choices.empty()                  ? fmt::to_string(fmt::join(rule.choices, "|"))
                                   : rule.kind == RuleField::Kind::on_off ? "on|off"
                                                                          : "N";
        specs.push_back(
            {std::string{rule.flag}, values,
             fmt::format("{} ({})", rule.help, rule.value.get({}) == games_own ? "the game's" : rule.flag_text({}))});
    }
    return specs;
}

Rules read_rules(const Flags& flags, Rules rules) {
    for (const Flag& flag : flags) {
        for (const RuleField& rule : rule_table) {
            if (flag.name != rule.flag) continue;
            if (const auto error = rule.set(rules, flag.value().value, flag.spelling)) throw UsageError{error->message};
        }
    }
    return rules;
}

FlagSpec input_format_flag() {
    return {"input-format", fmt::to_string(fmt::join(input_format_names, "|")),
            "the kind of the input files; by default it is told from their start"};
}

ReadOptions read_record_options(const Flags& flags) {
    ReadOptions options{read_rules(flags)};
    for (const RuleField& rule : rule_table) {
        if (has_flag(flags, rule.flag)) options.chosen.insert(rule);
    }
    if (const auto format = find_value(flags, "input-format")) {
        options.format = static_cast<InputFormat>(format->choice(input_format_names));
    }
    return options;
}

std::filesystem::path table_folder(const Setting& setting) { return setting.value == "none" ? "" : setting.value; }

std::filesystem::path read_tables(const Flags& flags) {
    const auto setting = find_value(flags, "tables");
    if (!setting) return find_table_folder();
    std::filesystem::path folder = table_folder(*setting);
    const auto refusal = folder.empty() ? std::nullopt : refusal_of_tables(folder, setting->value);
    if (refusal) throw UsageError{fmt::format("{}: {}", setting->flag, *refusal)};
    return folder;
}

std::filesystem::path read_needed_tables(const Flags& flags, std::filesystem::path usual) {
    if (const auto setting = find_value(flags, "tables")) {
        if (table_folder(*setting).empty()) setting->refuse_value("a folder, as this command needs tables");
        return setting->value;
    }
    if (usual.empty()) throw UsageError{"name a folder for the tables: neither XDG_DATA_HOME nor HOME is set"};
    return usual;
}

std::string position_text(const std::string& typed) {
    const std::string one_line = join_words(split_words(typed));
    const auto is_position = [&](Variant variant) { return static_cast<bool>(parse_any_position(one_line, variant)); };
    return std::ranges::any_of(all_variants, is_position) ? one_line : typed;
}

Record read_position(const Flags& flags) {
    const Rules rules = read_rules(flags);
    if (!has_flag(flags, "position")) return {.game = Game{rules}};
    const Setting typed = value_of(flags, "position");
    std::vector<Entry> entries = read_entries(position_text(typed.value), read_record_options(flags));
    for (const Entry& entry : entries) {
        // The reader's advice is for files, so text that has no turns is refused as a position.
        if (!entry.record && !entry.before_fault)
            static_cast<void>(value_or_usage_error(parse_any_position(typed.value, rules.variant)));
        static_cast<void>(value_or_usage_error(entry.record));
    }
    if (entries.size() != 1) typed.refuse_value("one position, or the turns that lead to it");
    return std::move(*entries.front().record);
}

int read_threads(const Flags& flags) {
    return static_cast<int>(find_integer(flags, "threads", 1, 1024).value_or(platform::core_count()));
}

std::optional<Shard> parse_shard(std::string_view text) {
    const auto slash = text.find('/');
    const auto count = parse_integer(slash == std::string_view::npos ? "" : text.substr(slash + 1), "", 1, 1'000'000);
    const auto number = parse_integer(text.substr(0, slash), "", 1, count ? *count : 0);
    return number ? std::optional{Shard{static_cast<int>(*number), static_cast<int>(*count)}} : std::nullopt;
}

Shard read_shard(const Flags& flags) {
    const auto setting = find_value(flags, "shard");
    if (!setting) return {};
    if (const auto shard = parse_shard(setting->value)) return *shard;
    setting->refuse_value("K/N with K from 1 to N, as in 3/8");
}

RowFormat read_row_format(const Flags& flags, RowFormat usual, const std::filesystem::path& output) {
    if (const auto name = find_value(flags, "format")) {
        return static_cast<RowFormat>(name->choice({"table", "jsonl", "csv"}));
    }
    return output.extension() == ".jsonl" ? RowFormat::jsonl : output.extension() == ".csv" ? RowFormat::csv : usual;
}

FenFormat read_fen_format(const Flags& flags) {
    const auto setting = find_value(flags, "fen-format");
    return setting ? value_or_usage_error(parse_fen_format(setting->value, setting->flag)) : FenFormat::as_read;
}

void read_session_flags(const Flags& flags, SessionConfig& config) {
    if (const auto name = find_value(flags, "dialect")) {
        config.dialect = value_or_usage_error(find_dialect(name->value));
    }
    config.table_path = read_tables(flags).string();
    const Rules rules = read_rules(flags);
    for (const RuleField& rule : rule_table) {
        if (has_flag(flags, rule.flag)) config.presets.push_back(fmt::format("{} {}", rule.name, rule.text(rules)));
    }
}

}  // namespace merel
