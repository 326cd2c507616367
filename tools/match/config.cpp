#include "tools/match/config.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "protocol/notation.hpp"
#include "protocol/table_folder.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/match/config_check.hpp"
#include "tools/match/cpus.hpp"
#include "tools/match/game_record.hpp"

namespace merel::match {
namespace {

void read_openings_flag(Config& config, const Flag& flag) {
    OpeningSource& source = config.openings;
    source = {};
    Recipe recipe{.tables = find_table_folder()};
    bool generates = false;
    for (const Setting& setting : flag.settings()) {
        const std::string& key = setting.key;
        if (key == "file") {
            source.file = setting.text();
        } else if (key == "format") {
            // The reader tells formats apart by itself.
            static_cast<void>(setting.choice({"epd", "pgn"}));
        } else if (key == "order") {
            source.shuffled = setting.choice({"sequential", "random"}) == 1;
        } else if (key == "plies") {
            source.plies = setting.count(0, 1000);
        } else if (key == "start") {
            source.start = setting.count(1);
        } else if (key == "count") {
            source.count = setting.count(1);
        } else if (key == "generate") {
            generates = true;
            recipe.sharp = setting.choice({"random", "sharp"}) == 1;
        } else if (key == "drawn") {
            recipe.drawn = setting.is_on();
        } else if (key == "tables") {
            recipe.tables = setting.text();
        } else {
            setting.refuse_key("file, format, order, plies, start, count, generate, drawn and tables");
        }
    }
    if (generates != source.file.empty()) throw UsageError{"-openings needs either file=FILE or generate=random|sharp"};
    if (recipe.drawn && !generates) throw UsageError{"-openings drawn=true is only for generated openings"};
    if (generates) source.recipe = recipe;
}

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

void read_draw_flag(Config& config, const Flag& flag) {
    Adjudication::Draw& draw = config.adjudication.draw.emplace(Adjudication::Draw{});
    for (const Setting& setting : flag.settings()) {
        if (setting.key == "movenumber") {
            draw.from_move = setting.count(0);
        } else if (setting.key == "movecount") {
            draw.moves = setting.count(1);
        } else if (setting.key == "score") {
            draw.score = setting.count(0);
        } else {
            setting.refuse_key("movenumber, movecount and score");
        }
    }
}

void read_resign_flag(Config& config, const Flag& flag) {
    Adjudication::Resign& resign = config.adjudication.resign.emplace(Adjudication::Resign{});
    for (const Setting& setting : flag.settings()) {
        if (setting.key == "movecount") {
            resign.moves = setting.count(1);
        } else if (setting.key == "score") {
            resign.score = setting.count(0);
        } else if (setting.key == "twosided") {
            resign.two_sided = setting.is_on();
        } else {
            setting.refuse_key("movecount, score and twosided");
        }
    }
}

void read_sprt_flag(Config& config, const Flag& flag) {
    Sprt& sprt = config.scoreboard.sprt.emplace();
    for (const Setting& setting : flag.settings()) {
        if (setting.key == "elo0" || setting.key == "elo1") {
            (setting.key == "elo0" ? sprt.elo0 : sprt.elo1) = setting.real(-200, 200);
        } else if (setting.key == "alpha" || setting.key == "beta") {
            (setting.key == "alpha" ? sprt.alpha : sprt.beta) = setting.real(1e-9, 1);
        } else if (setting.key == "model") {
            sprt.model = static_cast<EloModel>(setting.choice({"normalized", "logistic", "bayesian"}));
        } else {
            setting.refuse_key("elo0, elo1, alpha, beta and model");
        }
    }
    if (sprt.elo0 >= sprt.elo1) throw UsageError{"-sprt needs an elo0 that is less than its elo1"};
    if (sprt.alpha + sprt.beta >= 1) throw UsageError{"-sprt needs an alpha and a beta that add up to less than 1"};
}

// Returns the settings other than file and append. A first word by itself is the file, as for cutechess-cli.
std::vector<Setting> read_output_path(OutputPath& path, Flag flag) {
    if (!flag.words.empty() && flag.words[0].find('=') == std::string::npos) flag.words[0].insert(0, "file=");
    std::vector<Setting> others;
    for (const Setting& setting : flag.settings()) {
        if (setting.key == "file") {
            path.file = setting.text();
        } else if (setting.key == "append") {
            path.append = setting.is_on();
        } else {
            others.push_back(setting);
        }
    }
    if (path.file.empty()) throw UsageError{"-" + flag.name + " needs file=FILE"};
    return others;
}

void read_pgn_flag(Config& config, const Flag& flag) {
    PgnStyle& style = config.pgn_style;
    for (const Setting& setting : read_output_path(config.pgn, flag)) {
        if (setting.key == "min") {
            style.minimal = setting.is_on();
        } else if (setting.key == "notation") {
            // This game has one notation.
            static_cast<void>(setting.choice({"san", "lan", "uci"}));
        } else if (!is_comment_extra(setting.key)) {
            setting.refuse_key("file, append, min, nodes, seldepth, nps, hashfull, tbhits, timeleft, latency and pv");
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
        if (setting.key != "engine") setting.refuse_key("file, append and engine");
        config.logs_engines = setting.is_on();
    }
}

void read_output_flag(Config& config, const Flag& flag) {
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
        } else {
            config.report_files.push_back(word);
        }
    }
}

void read_shard_flag(Config& config, const Flag& flag) {
    const std::string& text = flag.words.front();
    const auto slash = text.find('/');
    const auto count = parse_integer(slash == std::string::npos ? "" : text.substr(slash + 1), "", 1, 1'000'000);
    const auto number = parse_integer(text.substr(0, slash), "", 1, count ? *count : 0);
    if (!number) flag.word().refuse_value("K/N with K from 1 to N, as in 3/8");
    config.shard = {static_cast<int>(*number), static_cast<int>(*count)};
}

void read_word_flag(Config& config, const Setting& word) {
    const std::string& name = word.flag;
    if (name == "rounds") config.format.rounds = word.count(1);
    if (name == "games") config.format.games = word.count(1);
    if (name == "tournament") config.format.gauntlet = word.choice({"roundrobin", "gauntlet"}) == 1;
    if (name == "seeds") config.format.seeds = word.count(1);
    if (name == "variant") static_cast<void>(word.choice({"standard"}));
    if (name == "srand") config.seed = word.integer(0, std::numeric_limits<std::int64_t>::max());
    if (name == "maxmoves") config.adjudication.max_moves = word.count(0);
    if (name == "concurrency") config.concurrency = word.count(-1024, 1024);
    if (name == "wait") config.wait = Milliseconds{word.count(0)};
    if (name == "startup-ms") config.patience.startup = Milliseconds{word.count(1)};
    if (name == "ucinewgame-ms") config.patience.new_game = Milliseconds{word.count(1)};
    if (name == "ping-ms") config.patience.ping = Milliseconds{word.count(1)};
    if (name == "event") config.pgn_style.event = word.text();
    if (name == "site") config.pgn_style.site = word.text();
    if (name == "ratinginterval") config.rating_interval = word.count(0);
    if (name == "scoreinterval") config.score_interval = word.count(0);
}

}  // namespace

Config read_config(const std::vector<Flag>& flags) {
    static const std::map<std::string_view, void (*)(Config&, const Flag&)> readers{
        {"openings", read_openings_flag},
        {"openingsout", read_openings_output},
        {"draw", read_draw_flag},
        {"resign", read_resign_flag},
        {"sprt", read_sprt_flag},
        {"pgnout", read_pgn_flag},
        {"epdout", read_epd_flag},
        {"log", read_log_flag},
        {"output", read_output_flag},
        {"report", read_report_flag},
        {"shard", read_shard_flag},
        {"repeat", [](Config& config, const Flag&) { config.format.games = std::max(config.format.games, 2); }},
        {"use-affinity", [](Config& config, const Flag& flag) { config.cpus = read_cpus(flag); }},
    };
    Config config{.players = read_players(flags), .resume = has_flag(flags, "resume")};
    config.format.swaps = !has_flag(flags, "noswap");
    config.format.reversed = has_flag(flags, "reverse");
    for (const Flag& flag : flags) {
        if (flag.name.empty()) throw UsageError{quote(flag.words.front()) + " belongs to no flag"};
        if (const auto reader = readers.find(flag.name); reader != readers.end()) {
            reader->second(config, flag);
        } else if (flag.words.size() == 1) {
            read_word_flag(config, flag.word());
        }
    }
    settle_config(config, flags);
    return config;
}

}  // namespace merel::match
