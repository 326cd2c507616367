#include "tools/match/player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <filesystem>

#include "engine/platform/environment.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/notation/sanmill_rules.hpp"
#include "protocol/text/unicode.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/files.hpp"

namespace merel::match {
namespace {

void set_option(client::OptionValues& options, const Setting& setting) {
    // A line end in either would be a second command to the engine.
    const std::string name = Setting{setting.flag, "option.NAME", setting.key.substr(setting.key.find('.') + 1)}.text();
    std::erase_if(options, [&](const auto& option) { return to_lower(option.first) == to_lower(name); });
    options.emplace_back(name, setting.value.empty() ? "" : setting.text());
}

void add_preamble(client::EngineSpec& engine, std::string lines) {
    boost::replace_all(lines, "\\n", "\n");
    engine.preamble += lines.empty() || lines.ends_with('\n') ? lines : lines + "\n";
}

std::vector<KeyReader> player_keys(Player& player) {
    client::EngineSpec& engine = player.engine;
    TurnLimits& limits = player.limits;
    const auto read_depth = [&](const Setting& word) { limits.depth = word.count(1, 1000); };
    return {
        {"cmd", engine.program.path},
        {"name", [&](const Setting& word) { player.name = join_words(split_words(word.text())); }},
        {"proto", [&](const Setting& word) { engine.dialect = value_or_usage_error(find_dialect(word.value)); }},
        {"args", [&](const Setting& word) { engine.program.arguments = split_arguments(word); }},
        {"arg", [&](const Setting& word) { engine.program.arguments.push_back(word.value); }},
        {"dir", engine.program.directory},
        {"stderr", engine.program.error_file},
        {"option.NAME", [&](const Setting& word) { set_option(engine.options, word); }},
        {"tc", [&](const Setting& word) { limits.clock = read_time_control(word); }},
        {"st", [&](const Setting& word) { limits.move_time = read_seconds(word, Milliseconds{1}); }},
        {"depth", read_depth},
        {"plies", read_depth},
        {"nodes", [&](const Setting& word) { limits.nodes = word.integer(1, INT64_MAX); }},
        {"timemargin", [&](const Setting& word) { limits.margin = Milliseconds{word.count(0)}; }},
        // With auto, the engine would have to ask for it, which none of these dialects can.
        {"restart", [&](const Setting& word) { player.restarts = to_lower(word.value) != "auto" && word.is_on(); }},
        {"seedoption", player.seed_option},
        {"build", [&](const Setting& word) { player.build = join_words(split_words(printable(word.text()))); }},
        {"initstr", [&](const Setting& word) { add_preamble(engine, word.value); }},
        {"ponder", engine.ponders},
        {"whitepov", engine.scores_for_white},
        {"debug", engine.debugs},
        // Engines claim no results in these dialects, so there is nothing to trust.
        {"trust", [](const Setting&) {}},
    };
}

void read_player_flag(Player& player, const Flag& flag) {
    // An engine's own kind of time limit replaces the kind that -each gave.
    const auto limits_time = [](const std::string& word) { return word.starts_with("tc=") || word.starts_with("st="); };
    if (std::ranges::any_of(flag.words, limits_time)) {
        player.limits.clock.reset();
        player.limits.move_time.reset();
    }
    flag.read_keys(player_keys(player), {"ponder", "whitepov", "debug", "trust"});
    if (player.limits.clock && player.limits.move_time)
        throw UsageError{"-" + flag.name + " cannot have both tc and st"};
}

std::string unused_name(const std::string& wanted, const std::vector<Player>& players) {
    std::string name = wanted;
    for (int copy = 2; std::ranges::count(players, name, &Player::name) > 0; ++copy)
        name = fmt::format("{}_{}", wanted, copy);
    return name;
}

// The rules that a player's own options speak of, as the flags that would say the same.
Flags rule_flags_of(const Player& player, const Rules& given) {
    Flags flags;
    SanmillRules sanmill{given};
    bool is_sanmills = false;
    for (const auto& [option, value] : player.engine.options) {
        // MayFly is Sanmill's name.
        const RuleField* const rule = to_lower(option) == "mayfly" ? &flying_rule : find_rule(option);
        if (rule != nullptr) flags.push_back({std::string{rule->flag}, {value}});
        if (const auto on = parse_switch(value, "");
            to_lower(option) == "twelvemensmorris" && on &&
            (*on ? !bars_return(given.variant) : has_diagonals(given.variant))) {
            flags.push_back(
                {std::string{variant_rule.flag}, {std::string{to_text(*on ? Variant::twelve : Variant::nine)}}});
        }
        for (const SanmillSwitch& alias : sanmill_switches) {
            const auto meant = alias.rule_value(value, "");
            if (meant && equals_ignoring_case(option, alias.name))
                flags.push_back({std::string{alias.rule->flag}, {std::string{*meant}}});
        }
        is_sanmills |= sanmill.set(option, value);
    }
    if (const auto game = sanmill.apply_to({}); is_sanmills && game) {
        for (const RuleField& rule : game_rules) {
            if (rule == variant_rule || !bars_return(game->variant))
                flags.push_back({std::string{rule.flag}, {rule.text(*game)}});
        }
    }
    return flags;
}

}  // namespace

std::vector<std::string> split_arguments(const Setting& setting) {
    std::vector<std::string> arguments;
    bool in_word = false;
    char open_quote = 0;
    for (const char letter : setting.value) {
        if (open_quote == 0 && (letter == ' ' || letter == '\t')) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) arguments.emplace_back();
        if (letter == open_quote) {
            open_quote = 0;
        } else if (open_quote == 0 && (letter == '"' || letter == '\'')) {
            open_quote = letter;
        } else {
            arguments.back() += letter;
        }
    }
    if (open_quote != 0) setting.refuse_value("words whose quotes are all closed (arg= passes one word as it is)");
    return arguments;
}

std::vector<Player> read_players(const Flags& flags) {
    Player common;
    for (const Flag& flag : flags) {
        if (flag.name == "each") read_player_flag(common, flag);
    }
    std::vector<Player> players;
    for (const Flag& flag : flags) {
        if (flag.name != "engine") continue;
        Player player = common;
        read_player_flag(player, flag);
        std::string& path = player.engine.program.path;
        if (path.empty()) path = platform::this_program().string();
        if (player.name.empty()) player.name = std::filesystem::path{path}.stem().string();
        player.name = unused_name(player.name, players);
        players.push_back(std::move(player));
    }
    return players;
}

Flags with_agreed_rules(Flags flags, const std::vector<Player>& players) {
    if (players.empty()) return flags;
    const Rules given = read_rules(flags);
    const auto rules_of = [&](const Player& player) {
        return read_rules(flags, read_rules(rule_flags_of(player, given)));
    };
    const auto agrees = [&](const Player& player) { return rules_of(player) == rules_of(players.front()); };
    const Flags agreed = std::ranges::all_of(players, agrees) ? rule_flags_of(players.front(), given) : Flags{};
    flags.insert(flags.begin(), agreed.begin(), agreed.end());
    return flags;
}

void warn_of_start(const Player& player, const Rules& rules, const client::Client& engine, Console& console) {
    const auto warn = [&](const std::string& warning) { console.warn(player.name + " " + warning); };
    if (read_rules(rule_flags_of(player, rules), rules) != rules)
        warn("has options for other rules than the referee's");
    for (const std::string& warning : engine.warnings()) warn(warning);
    if (!player.seed_option.empty() && !engine.lists(player.seed_option))
        warn("doesn't have option " + player.seed_option + ", which seedoption names");
}

std::runtime_error start_failure(const Player& player, const client::Fault& fault) {
    return std::runtime_error{fmt::format("engine {} does not start: {}{}", player.name, fault.what(), fault.clues())};
}

void check_files(const std::vector<NamedOutput>& outputs, std::vector<std::filesystem::path> inputs,
                 const std::vector<Player>& players) {
    for (const Player& player : players) {
        if (const auto program = client::find_program(player.engine.program)) inputs.emplace_back(*program);
        // An argument may be the engine's script.
        for (const std::string& argument : player.engine.program.arguments) {
            const auto file = std::filesystem::path{player.engine.program.directory} / argument;
            if (std::error_code unknown; std::filesystem::is_regular_file(file, unknown)) inputs.push_back(file);
        }
    }
    for (const auto& [flag, file] : outputs) {
        refuse_to_overwrite(file, flag, inputs);
        inputs.emplace_back(file);
    }
    for (const Player& player : players) refuse_to_overwrite(player.engine.program.error_file, "stderr=", inputs);
}

}  // namespace merel::match
