#include "tools/match/output_flags.hpp"

#include <map>

#include "tools/cli/command_line.hpp"
#include "tools/match/game_record.hpp"
#include "tools/match/result_table.hpp"

namespace merel::match {
namespace {

void read_openings_output(Config& config, const Flag& flag) {
    std::optional<bool> as_pgn;
    for (const Setting& setting : flag.settings()) {
        if (setting.key != "file" && setting.key != "format") setting.refuse_key("file and format");
        if (setting.key == "file") config.openings_output = setting.text();
        if (setting.key == "format") as_pgn = setting.choice({"epd", "pgn"}) == 1;
    }
    if (config.openings_output.empty()) throw UsageError{"-openingsout needs file=FILE"};
    config.openings_as_pgn = as_pgn.value_or(to_lower(config.openings_output).ends_with(".pgn"));
}

// Returns the settings other than file and append. A first word by itself is the file, as for cutechess-cli.
std::vector<Setting> read_output_path(OutputPath& path, Flag flag,
                                      std::initializer_list<std::string_view> switches = {}) {
    path.is_wanted = true;
    if (!flag.words.empty() && flag.words[0].find('=') == std::string::npos) flag.words[0].insert(0, "file=");
    std::vector<Setting> others;
    for (const Setting& setting : flag.settings(switches)) {
        if (setting.key == "file") {
            path.file = setting.text();
        } else if (setting.key == "append") {
            path.append = setting.is_on();
        } else {
            others.push_back(setting);
        }
    }
    return others;
}

void read_pgn_flag(Config& config, const Flag& flag) {
    PgnStyle& style = config.pgn_style;
    for (const Setting& setting : read_output_path(config.pgn, flag, {"min", "fi"})) {
        if (setting.key == "min") {
            style.minimal = setting.is_on();
        } else if (setting.key == "fi") {
            // Only finished games are ever written.
            static_cast<void>(setting.choice({"true"}));
        } else if (setting.key == "match_line") {
            style.line_patterns.push_back(setting.text());
        } else if (setting.key == "notation") {
            // This game has one notation.
            static_cast<void>(setting.choice({"san", "lan", "uci"}));
        } else if (!is_comment_extra(setting.key)) {
            setting.refuse_key(
                "file, append, min, fi, match_line, nodes, seldepth, nps, hashfull, tbhits, timeleft, latency and pv");
        } else if (setting.is_on()) {
            style.extras.insert(setting.key);
        }
    }
}

void read_epd_flag(Config& config, const Flag& flag) {
    for (const Setting& setting : read_output_path(config.epd, flag)) setting.refuse_key("file and append");
}

void read_log_flag(Config& config, const Flag& flag) {
    for (const Setting& setting : read_output_path(config.log, flag)) {
        // The log is always whole and unbuffered, so fastchess's level and realtime change nothing.
        if (setting.key == "level" || setting.key == "realtime") continue;
        if (setting.key != "engine" && setting.key != "compress")
            setting.refuse_key("file, append, engine and compress");
        (setting.key == "engine" ? config.logs_engines : config.compresses_log) = setting.is_on();
    }
    if (config.log.file.empty()) throw UsageError{"-log needs file=FILE"};
}

void read_layout_flag(Config& config, const Flag& flag) {
    for (const Setting& setting : flag.settings()) {
        if (setting.key != "format") setting.refuse_key("format");
        config.scoreboard.as_cutechess = setting.choice({"fastchess", "cutechess"}) == 1;
    }
}

void read_report_flag(Config& config, const Flag& flag) {
    if (flag.words.empty()) throw UsageError{"-report needs PGN files, or penta=true|false"};
    for (const std::string& word : flag.words) {
        if (word.starts_with("penta=")) {
            config.scoreboard.unit = Flag{flag.name, {word}}.settings()[0].is_on() ? Unit::pair : Unit::game;
        } else if (word.starts_with("first=")) {
            config.report_first = Flag{flag.name, {word}}.settings()[0].text();
        } else {
            config.report_files.push_back(word);
        }
    }
}

void read_debug_flag(Config& config, const Flag& flag) {
    config.shows_dialogue = true;
    if (flag.words.empty()) return;
    static_cast<void>(flag.phrase().choice({"all"}));
    for (Player& player : config.players) player.engine.debugs = true;
}

void read_outcome_interval(Config& config, const Flag& flag) {
    config.outcome_interval = flag.word().count(0);
    config.scoreboard.lists_outcomes = true;
}

void read_result_format_flag(Config& config, const Flag& flag) {
    config.scoreboard.fields = value_or_usage_error(read_result_format(flag.word().value));
}

}  // namespace

bool read_output_flag(Config& config, const Flag& flag) {
    static const std::map<std::string_view, void (*)(Config&, const Flag&)> readers{
        {"openingsout", read_openings_output},
        {"pgnout", read_pgn_flag},
        {"epdout", read_epd_flag},
        {"log", read_log_flag},
        {"output", read_layout_flag},
        {"report", read_report_flag},
        {"debug", read_debug_flag},
        {"outcomeinterval", read_outcome_interval},
        {"resultformat", read_result_format_flag},
        {"ratinginterval", [](Config& to, const Flag& from) { to.rating_interval = from.word().count(0); }},
        {"scoreinterval", [](Config& to, const Flag& from) { to.score_interval = from.word().count(0); }},
        {"event", [](Config& to, const Flag& from) { to.pgn_style.event = from.phrase().text(); }},
        {"site", [](Config& to, const Flag& from) { to.pgn_style.site = from.phrase().text(); }},
        {"show-latency", [](Config& to, const Flag&) { to.shows_latency = true; }},
        {"testEnv", [](Config& to, const Flag&) { to.has_one_line_warnings = true; }},
    };
    const auto reader = readers.find(flag.name);
    if (reader != readers.end()) reader->second(config, flag);
    return reader != readers.end();
}

}  // namespace merel::match
