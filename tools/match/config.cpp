#include "tools/match/config.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/platform/cores.hpp"
#include "engine/platform/environment.hpp"
#include "tools/cli/common_flags.hpp"

namespace merel::match {
namespace {

// For a key that takes one of these words. `is_last` gets whether it was the last of them.
KeyReader::Read choose(std::vector<std::string_view> words, bool* is_last = nullptr) {
    return [words = std::move(words), is_last](const Setting& word) {
        const bool last = word.choice(words) + 1 == words.size();
        if (is_last != nullptr) *is_last = last;
    };
}

void read_openings_flag(Config& config, const Flag& flag) {
    OpeningSource& source = config.openings = {.tables = config.tables};
    config.format.shares_openings = false;
    flag.read_keys({
        {"file", source.file},
        {"generate", choose({"random", "sharp"}, &source.sharp)},
        // Other runners need this. The reader tells by itself.
        {"format", choose({"epd", "pgn"})},
        {"order", choose({"sequential", "random"}, &source.shuffled)},
        {"policy", choose({"default", "encounter", "round"}, &config.format.shares_openings)},
        {"plies", [&](const Setting& word) { source.plies = word.count(0, 1000); }},
        {"start", [&](const Setting& word) { source.start = word.count(1); }},
        {"count", [&](const Setting& word) { source.count = word.count(1); }},
        {"drawn", source.drawn},
        {"tables", [&](const Setting& word) { source.tables = table_folder(word); }},
    });
    source.generated = std::ranges::any_of(flag.words, [](const auto& word) { return word.starts_with("generate="); });
    if (source.generated != source.file.empty())
        throw UsageError{"-openings needs either file=FILE or generate=random|sharp"};
    if (source.drawn && !source.generated) throw UsageError{"-openings drawn=true is only for generated openings"};
}

void read_openings_output(Config& config, const Flag& flag) {
    std::optional<bool> as_pgn;
    const auto read_format = [&](const Setting& word) { as_pgn = word.choice({"epd", "pgn"}) == 1; };
    flag.read_keys({{"file", config.openings_output}, {"format", read_format}});
    if (config.openings_output.empty()) throw UsageError{"-openingsout needs file=FILE"};
    config.openings_as_pgn = as_pgn.value_or(to_lower(config.openings_output).ends_with(".pgn"));
}

void read_draw_flag(Config& config, const Flag& flag) {
    Adjudication::Draw draw;
    flag.read_keys({{"movenumber", draw.from_move}, {"movecount", draw.moves}, {"score", draw.score}});
    // With neither condition, every game would be drawn at once.
    config.adjudication.draw = draw.moves == 0 && draw.from_move == 0 ? std::nullopt : std::optional{draw};
}

void read_resign_flag(Config& config, const Flag& flag) {
    Adjudication::Resign resign;
    flag.read_keys({{"movecount", resign.moves}, {"score", resign.score}, {"twosided", resign.two_sided}});
    config.adjudication.resign = resign.moves == 0 ? std::nullopt : std::optional{resign};
}

void read_sprt_flag(Config& config, const Flag& flag) {
    Sprt& sprt = config.scoreboard.sprt.emplace();
    const auto read_model = [&](const Setting& word) {
        sprt.model = static_cast<EloModel>(word.choice({"normalized", "logistic", "bayesian"}));
    };
    flag.read_keys({{"elo0", [&](const Setting& word) { sprt.elo0 = word.real(-200, 200); }},
                    {"elo1", [&](const Setting& word) { sprt.elo1 = word.real(-200, 200); }},
                    {"alpha", [&](const Setting& word) { sprt.alpha = word.real(1e-9, 1); }},
                    {"beta", [&](const Setting& word) { sprt.beta = word.real(1e-9, 1); }},
                    {"model", read_model}});
    if (sprt.elo0 >= sprt.elo1) throw UsageError{"-sprt needs an elo0 that is less than its elo1"};
    if (sprt.alpha + sprt.beta >= 1) throw UsageError{"-sprt needs an alpha and a beta that add up to less than 1"};
}

// Other numbers than 2 depend on -games and -rounds, so settle_format() reads them.
void read_repeat_flag(Config& config, const Flag& flag) {
    config.repeats = flag.words.empty() ? 2 : flag.value().count(1);
    if (config.repeats == 2) config.format.games = std::max(config.format.games, 2);
}

// A list such as "0,2,4-7"; all usable ones if there is none.
void read_affinity_flag(Config& config, const Flag& flag) {
    constexpr int most = 1024;
    const std::vector<int> usable = platform::usable_cores();
    config.cpus.clear();
    for (const Setting& range : flag.items()) {
        if (range.value.empty()) continue;
        const auto dash = range.value.find('-');
        const auto part = [&](const std::string& text) { return Setting{range.flag, "", text}; };
        const int first = part(range.value.substr(0, dash)).count(0, most);
        const int last = dash == std::string::npos ? first : part(range.value.substr(dash + 1)).count(first, most);
        for (int cpu = first; cpu <= last; ++cpu) {
            if (!std::ranges::binary_search(usable, cpu)) {
                throw UsageError{range.flag + " names CPU " + std::to_string(cpu) + ", which this process may not use"};
            }
            config.cpus.push_back(cpu);
        }
    }
    if (config.cpus.empty()) config.cpus = usable;
}

// A first word by itself is the file, as for cutechess-cli.
void read_output_flag(OutputPath& path, Flag flag, std::vector<KeyReader> keys = {},
                      std::initializer_list<std::string_view> switches = {}) {
    if (!flag.words.empty() && flag.words[0].find('=') == std::string::npos) flag.words[0].insert(0, "file=");
    keys.insert(keys.begin(), {{"file", path.file}, {"append", path.append}});
    flag.read_keys(keys, switches);
}

void read_pgn_flag(Config& config, const Flag& flag) {
    PgnStyle& style = config.pgn_style;
    std::vector<KeyReader> keys{
        {"min", style.minimal},
        // Only finished games are ever written, and this game has one notation.
        {"fi", choose({"true"})},
        {"notation", choose({"san", "lan", "uci"})},
        {"match_line", [&](const Setting& word) { style.line_patterns.push_back(word.text()); }},
    };
    for (const char* extra : {"nodes", "seldepth", "nps", "hashfull", "tbhits", "timeleft", "latency", "pv"}) {
        keys.emplace_back(extra, style.extras[extra]);
    }
    read_output_flag(config.pgn, flag, keys, {"min", "fi"});
}

void read_log_flag(Config& config, const Flag& flag) {
    // The log is always whole and unbuffered, so fastchess's level and realtime change nothing.
    const auto ignore = [](const Setting&) {};
    read_output_flag(config.log, flag,
                     {{"engine", config.logs_engines},
                      {"compress", config.compresses_log},
                      {"level", ignore},
                      {"realtime", ignore}});
    if (config.log.file.empty()) throw UsageError{"-log needs file=FILE"};
}

void read_layout_flag(Config& config, const Flag& flag) {
    flag.read_keys({{"format", choose({"fastchess", "cutechess"}, &config.scoreboard.as_cutechess)}});
}

void read_report_flag(Config& config, const Flag& flag) {
    if (flag.words.empty()) throw UsageError{"-report needs PGN files, or penta=true|false"};
    Flag settings{flag.name};
    for (const std::string& word : flag.words) {
        const bool is_setting = word.starts_with("penta=") || word.starts_with("first=") || word.starts_with("merge=");
        (is_setting ? settings.words : config.report_files).push_back(word);
    }
    const auto read_unit = [&](const Setting& word) {
        config.scoreboard.unit = word.is_on() ? Unit::pair : Unit::game;
    };
    settings.read_keys({{"penta", read_unit}, {"first", config.report_first}, {"merge", config.report_merges}});
}

void read_debug_flag(Config& config, const Flag& flag) {
    config.shows_dialogue = true;
    if (flag.words.empty()) return;
    static_cast<void>(flag.value().choice({"all"}));
    for (Player& player : config.players) player.engine.debugs = true;
}

struct FlagReader {
    std::function<void(const Flag&)> read = [](const Flag&) {};
    bool takes_many = false;
};

// Each flag with its help and its reader, which writes to `config`. One without a reader is looked up by name, or
// changes nothing.
std::vector<std::pair<FlagSpec, FlagReader>> flag_table(Config& config) {
    const auto word = [](const auto& read) { return FlagReader{[read](const Flag& flag) { read(flag.value()); }}; };
    const auto set = [&](bool& field, bool value) { return word([&field, value](const Setting&) { field = value; }); };
    const auto number = [&]<typename Number>(Number& field, int min, int max = 1'000'000'000) {
        return word([&field, min, max](const Setting& value) { field = Number{value.count(min, max)}; });
    };
    const auto list = [&](void (*read)(Config&, const Flag&)) {
        return FlagReader{[&config, read](const Flag& flag) { read(config, flag); }, true};
    };
    const auto text = [](std::string& field) {
        return FlagReader{[&field](const Flag& flag) { field = flag.value().text(); }, true};
    };
    Format& format = config.format;
    Scoreboard& board = config.scoreboard;
    return {
        {{"rounds", "N", "how often each two engines meet (2)"}, number(format.rounds, 1)},
        {{"games", "N", "games in a round, from the same opening (2); above 2, games in all"}, number(format.games, 1)},
        {{"repeat", "[N]", "play each opening N times (2)"}, list(read_repeat_flag)},
        {{"tournament", "roundrobin|gauntlet", "who meets whom (roundrobin)"},
         word(choose({"round-robin", "roundrobin", "gauntlet"}, &format.gauntlet))},
        {{"seeds", "N", "in a gauntlet, the first N engines meet all others (1)"}, number(format.seeds, 1)},
        {{"noswap", "", "keep the colours"}, set(format.swaps, false)},
        {{"reverse", "", "the later engine begins as White"}, set(format.reversed, true)},
        {{"openings",
          "file=FILE [order=sequential|random] | generate=random|sharp [drawn=true] [tables=DIR] "
          "[plies=N] [start=N] [count=N] [policy=default|encounter|round]",
          "positions or games from a file, or made from the seed"},
         list(read_openings_flag)},
        {{"tables", "DIR|none", "for drawn openings; by default where merel solve writes them"}, {}},
        {{"srand", "N", "the seed for openings and for seedoption (1)"},
         word([&](const Setting& value) { config.seed = value.seed(); })},
        {{"openingsout", "file=FILE [format=epd|pgn]", "write the openings, and play nothing"},
         list(read_openings_output)},
        {{"draw", "movenumber=N movecount=N score=CP", "adjudicate draws"}, list(read_draw_flag)},
        {{"resign", "movecount=N score=CP [twosided=true]", "adjudicate losses"}, list(read_resign_flag)},
        {{"maxmoves", "N", "a draw after N moves each"}, number(config.adjudication.max_moves, 0)},
        {{"sprt", "elo0=X elo1=X [alpha=0.05] [beta=0.05] [model=normalized|logistic|bayesian]",
          "stop when either hypothesis is accepted"},
         list(read_sprt_flag)},
        {{"concurrency", "N", "games at once; 0 or less: that many fewer than there are CPUs (1)"},
         number(config.concurrency, -1024, 1024)},
        {{"force-concurrency", "", "no warning if that is more than there are CPUs"}, {}},
        {{"use-affinity", "[CPUS]", "bind each game to one CPU, of a list such as 0,2,4-7"}, list(read_affinity_flag)},
        {{"wait", "MS", "a pause after each game (0)"}, number(config.wait, 0)},
        {{"startup-ms", "MS", "time for an engine's handshake (10000)"}, number(config.patience.startup, 1)},
        {{"ucinewgame-ms", "MS", "time to get ready for a game (60000)"}, number(config.patience.new_game, 1)},
        {{"ping-ms", "MS", "time for readyok, and for a turn without tc or st (60000)"},
         number(config.patience.ping, 1)},
        {{"pgnout",
          "[file=FILE] [append=false] [min=true] [match_line=REGEX] "
          "[nodes|seldepth|nps|hashfull|tbhits|timeleft|latency|pv=true]",
          "write each game as it ends"},
         list(read_pgn_flag)},
        {{"epdout", "[file=FILE] [append=false]", "write each game's last position"},
         {[&](const Flag& flag) { read_output_flag(config.epd, flag); }, true}},
        {{"event", "NAME", "for the PGN"}, text(config.pgn_style.event)},
        {{"site", "NAME", "for the PGN"}, text(config.pgn_style.site)},
        {{"log", "file=FILE [engine=true] [append=false] [compress=true]",
          "copy the output, and with engine=true all dialogue"},
         list(read_log_flag)},
        {{"debug", "[all]", "print all dialogue; with all, also send the engines `debug on`"}, list(read_debug_flag)},
        {{"show-latency", "", "print by how much each turn took longer than the engine said"},
         set(config.shows_latency, true)},
        {{"testEnv", "", "keep each warning on one line"}, {}},
        {{"output", "format=fastchess|cutechess", "the layout of results (fastchess)"}, list(read_layout_flag)},
        {{"ratinginterval", "N", "print ratings every N pairs; 0 for only at the end (10)"},
         number(config.rating_interval, 0)},
        {{"scoreinterval", "N", "in cutechess's layout, print the score every N games (1)"},
         number(config.score_interval, 0)},
        {{"outcomeinterval", "N", "print how the games ended every N games, and at the end"},
         number(config.outcome_interval, 0)},
        {{"resultformat", "FORMAT|help", "the columns of the ranking"},
         word([&](const Setting& value) { board.fields = value_or_usage_error(read_result_format(value.value)); })},
        {{"resume", "", "play only the games that the -pgnout file lacks"}, set(config.resume, true)},
        {{"config", "[file=FILE] [outname=FILE] [stats=false] [discard=true]",
          "resume a saved command; where to save this one (config.json)"},
         {.takes_many = true}},
        {{"shard", "K/N", "play only the Kth of N parts of the match, counting from 1"}, {}},
        {{"report", "[FILE...] [first=NAME] [merge=true] [penta=false]",
          "report on PGN files, and play nothing; merge different engines of one name; rate by games, not pairs"},
         list(read_report_flag)},
        {{"recover", "", "accepted; engines are always restarted"}, {}},
        {{"autosaveinterval", "N", "accepted; every game is saved at once"}, {}},
        {{"version", "", "print the version"}, {}},
    };
}

void settle_format(Config& config) {
    Format& format = config.format;
    const int repeats = config.repeats;
    if (format.games > 2 || repeats != 2) {
        // cutechess-cli's way to ask for a number of games. Each two engines play this many.
        const int each_round =
            has_flag(config.flags, "games") && (format.games > 2 || format.games > repeats) ? format.games : repeats;
        const std::int64_t games =
            (format.games <= 2 || has_flag(config.flags, "rounds") ? format.rounds : 1) * each_round;
        format.games = games % 2 == 0 && repeats % 2 == 0 ? 2 : 1;
        format.rounds = games / format.games;
        format.rounds_per_opening = repeats / format.games;
        if (format.rounds > 1'000'000'000) throw UsageError{"-games and -rounds come to over 1000000000 rounds"};
    }
    Scoreboard& board = config.scoreboard;
    const bool is_bayesian = board.sprt && board.sprt->model == EloModel::bayesian;
    if (format.games == 1 || board.as_cutechess || is_bayesian) board.unit = Unit::game;
    board.lists_outcomes = has_flag(config.flags, "outcomeinterval");
}

void settle_concurrency(Config& config) {
    const int cpus = config.cpus.empty() ? platform::core_count() : static_cast<int>(config.cpus.size());
    if (config.concurrency <= 0) config.concurrency = std::max(1, cpus + config.concurrency);
    if (config.concurrency > cpus && !has_flag(config.flags, "force-concurrency")) {
        config.warnings.push_back(
            fmt::format("{} games at once share {} CPUs, so engines may lose on time", config.concurrency, cpus));
    }
}

// The names are in the manner of fastchess's.
void settle_file_names(Config& config) {
    const auto now = std::chrono::system_clock::now();
    for (OutputPath* const output : {&config.pgn, &config.epd}) {
        output->is_dated = has_flag(config.flags, output->flag) && output->file.empty();
        if (output->is_dated)
            output->file = platform::local_time(now, "merel_%Y%m%d_%H%M%S.") + output->flag.substr(0, 3);
    }
    if (config.pgn.is_dated && (config.resume || config.shard.count > 1))
        throw UsageError{"-pgnout needs file=FILE for resuming and for shards"};
    if (config.compresses_log) config.log.file += platform::local_time(now, "%Y-%m-%dT.%H.%M.%S.gz");
}

void check_match(Config& config) {
    if (config.players.size() < 2) throw UsageError{"a match needs at least two -engine flags"};
    for (const Player& player : config.players) {
        if (!player.limits.has_limit()) {
            throw UsageError{player.name + " has no limit; give it tc, st, nodes or depth, as in -each tc=10+0.1"};
        }
    }
    if (config.scoreboard.sprt && config.players.size() != 2) throw UsageError{"-sprt needs exactly two engines"};
    if (config.resume && config.pgn.file.empty()) throw UsageError{"resuming needs the match's -pgnout file"};
    if (config.openings.file.empty() && !config.openings.generated) {
        config.warnings.emplace_back("all games are from the start, and may be alike; try -openings generate=sharp");
    }
    if (config.scoreboard.sprt && config.shard.count > 1) {
        config.scoreboard.sprt.reset();
        config.warnings.emplace_back("a shard plays all its games; give -sprt to -report, which sees every shard");
    }
}

}  // namespace

Subcommand match_flags() {
    Config unused;
    std::vector specs{engine_flag, each_flag};
    for (const auto& [spec, reader] : flag_table(unused)) specs.emplace_back(spec).takes_many = reader.takes_many;
    specs.insert(specs.end(), {input_format_flag(), fen_format_flag});
    return {.flags = with_rule_flags(std::move(specs)), .spelling = Spelling::fastchess};
}

Config read_config(const Flags& flags) {
    Config config{.flags = flags, .players = read_players(flags), .tables = read_tables(flags)};
    config.reading = read_record_options(with_agreed_rules(flags, config.players));
    config.rules = config.reading.rules;
    config.fen_format = read_fen_format(flags);
    config.shard = read_shard(flags);
    const auto table = flag_table(config);
    for (const Flag& flag : flags) {
        if (flag.name.empty()) throw UsageError{quote(flag.value().value) + " belongs to no flag"};
        for (const auto& [spec, reader] : table) {
            if (spec.name == flag.name) reader.read(flag);
        }
    }
    const Rules& rules = config.rules;
    const Adjudication& adjudication = config.adjudication;
    const bool is_cut_off = adjudication.max_moves > 0 || (adjudication.draw && adjudication.draw->moves == 0);
    if (rules.no_mill_limit == 0 && rules.repetitions == 0 && rules.max_plies == 0 && !is_cut_off)
        throw UsageError{"with no no-mill limit and no repetitions a game may never end; give --max-plies"};
    settle_format(config);
    settle_concurrency(config);
    settle_file_names(config);

    const bool reports = !config.report_files.empty();
    const bool writes_openings = !config.openings_output.empty();
    if (int{reports} + int{writes_openings} + int{!config.players.empty()} > 1) {
        throw UsageError{"-engine, -report FILE and -openingsout are different jobs; give one of them"};
    }
    if (writes_openings && config.openings.file.empty() && !config.openings.count) {
        throw UsageError{"-openingsout needs -openings, with file=FILE or with generate=random|sharp and count=N"};
    }
    if (!reports && !writes_openings) check_match(config);
    return config;
}

}  // namespace merel::match
