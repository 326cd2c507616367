#include "tools/match/player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <limits>

#include "tools/cli/command_line.hpp"

namespace merel::match {
namespace {

void set_option(client::OptionValues& options, const Setting& setting) {
    // A line end in either would be a second command to the engine.
    const std::string name = Setting{setting.flag, "option.NAME", setting.key.substr(setting.key.find('.') + 1)}.text();
    std::erase_if(options, [&](const auto& option) { return to_lower(option.first) == to_lower(name); });
    options.emplace_back(name, setting.value.empty() ? "" : setting.text());
}

bool read_pace_setting(Pace& pace, const Setting& setting) {
    const std::string& key = setting.key;
    if (key == "tc") {
        pace.clock = read_time_control(setting);
    } else if (key == "st") {
        pace.move_time = read_seconds(setting, Milliseconds{1});
    } else if (key == "depth" || key == "plies") {
        pace.depth = setting.count(1, 1000);
    } else if (key == "nodes") {
        pace.nodes = setting.integer(1, std::numeric_limits<std::int64_t>::max());
    } else if (key == "timemargin") {
        pace.margin = Milliseconds{setting.count(0)};
    } else {
        return false;
    }
    return true;
}

bool read_dialogue_setting(client::EngineSpec& engine, const Setting& setting) {
    const std::string& key = setting.key;
    if (key == "initstr") {
        std::string lines = setting.value;
        for (std::size_t at = 0; (at = lines.find("\\n")) != std::string::npos;) lines.replace(at, 2, "\n");
        engine.preamble += lines.empty() || lines.ends_with('\n') ? lines : lines + "\n";
    } else if (key == "ponder") {
        engine.ponders = setting.is_on();
    } else if (key == "whitepov") {
        engine.scores_for_white = setting.is_on();
    } else if (key == "debug") {
        engine.debugs = setting.is_on();
    } else {
        // Engines claim no results in these dialects, so there is nothing to trust.
        return key == "trust";
    }
    return true;
}

void read_player_setting(Player& player, const Setting& setting) {
    const std::string& key = setting.key;
    client::Program& program = player.engine.program;
    if (key == "cmd") {
        program.path = setting.text();
    } else if (key == "name") {
        player.name = join_words(split_words(setting.text()));
    } else if (key == "proto") {
        player.engine.protocol = value_or_usage_error(client::parse_protocol(setting.value));
    } else if (key == "args") {
        program.arguments = split_arguments(setting);
    } else if (key == "arg") {
        program.arguments.push_back(setting.value);
    } else if (key == "dir") {
        program.directory = setting.text();
    } else if (key == "stderr") {
        program.error_file = setting.text();
    } else if (key == "restart") {
        // With auto, the engine would have to ask for it, which none of these dialects can.
        player.restarts = to_lower(setting.value) != "auto" && setting.is_on();
    } else if (key == "seedoption") {
        player.seed_option = setting.text();
    } else if (key.starts_with("option.")) {
        set_option(player.engine.options, setting);
    } else if (!read_pace_setting(player.pace, setting) && !read_dialogue_setting(player.engine, setting)) {
        setting.refuse_key(
            "cmd, name, proto, args, arg, dir, stderr, option.NAME, tc, st, depth, nodes, timemargin, restart, "
            "seedoption, initstr, ponder, whitepov, debug and trust");
    }
}

void read_player_flag(Player& player, const Flag& flag) {
    const std::vector<Setting> settings = flag.settings({"ponder", "whitepov", "debug", "trust"});
    // An engine's own kind of time limit replaces the kind that -each gave.
    const auto limits_time = [](const Setting& setting) { return setting.key == "tc" || setting.key == "st"; };
    if (std::any_of(settings.begin(), settings.end(), limits_time)) {
        player.pace.clock.reset();
        player.pace.move_time.reset();
    }
    for (const Setting& setting : settings) read_player_setting(player, setting);
    if (player.pace.clock && player.pace.move_time) throw UsageError{"-" + flag.name + " cannot have both tc and st"};
}

std::string unused_name(const std::string& wanted, const std::vector<Player>& players) {
    std::string name = wanted;
    const auto has_it = [&](const Player& player) { return player.name == name; };
    for (int copy = 2; std::any_of(players.begin(), players.end(), has_it); ++copy) {
        name = fmt::format("{}_{}", wanted, copy);
    }
    return name;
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

std::vector<Player> read_players(const std::vector<Flag>& flags) {
    Player common;
    for (const Flag& flag : flags) {
        if (flag.name == each_flag.name) read_player_flag(common, flag);
    }
    std::vector<Player> players;
    for (const Flag& flag : flags) {
        if (flag.name != engine_flag.name) continue;
        Player player = common;
        read_player_flag(player, flag);
        std::string& path = player.engine.program.path;
        if (path.empty()) path = std::filesystem::read_symlink("/proc/self/exe");
        if (player.name.empty()) player.name = std::filesystem::path{path}.stem();
        player.name = unused_name(player.name, players);
        players.push_back(std::move(player));
    }
    return players;
}

}  // namespace merel::match
