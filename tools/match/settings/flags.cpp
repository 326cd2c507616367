#include <algorithm>

#include "engine/platform/cores.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/match/settings/config.hpp"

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
    OpeningSource& source = config.openings = {};
    config.format.shares_openings = false;
    Recipe recipe{.tables = config.tables};
    flag.read_keys({
        {"file", source.file},
        {"generate", choose({"random", "sharp"}, &recipe.sharp)},
        // Other runners need this. The reader tells by itself.
        {"format", choose({"epd", "pgn"})},
        {"order", choose({"sequential", "random"}, &source.shuffled)},
        {"policy", choose({"default", "encounter", "round"}, &config.format.shares_openings)},
        {"plies", [&](const Setting& word) { source.plies = word.count(0, 1000); }},
        {"start", [&](const Setting& word) { source.start = word.count(1); }},
        {"count", [&](const Setting& word) { source.count = word.count(1); }},
        {"drawn", recipe.drawn},
        {"tables", [&](const Setting& word) { recipe.tables = table_folder(word); }},
    });
    const bool generates =
        std::ranges::any_of(flag.words, [](const auto& word) { return word.starts_with("generate="); });
    if (generates != source.file.empty()) throw UsageError{"-openings needs either file=FILE or generate=random|sharp"};
    if (recipe.drawn && !generates) throw UsageError{"-openings drawn=true is only for generated openings"};
    if (generates) source.recipe = recipe;
}

void read_openings_output(Config& config, const Flag& flag) {
    std::optional<bool> as_pgn;
    flag.read_keys({{"file", config.openings_output}, {"format", [&](const Setting& word) {
                                                           as_pgn = word.choice({"epd", "pgn"}) == 1;
                                                       }}});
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

void read_shard_flag(Config& config, const Flag& flag) {
    const auto shard = parse_shard(flag.value().value);
    if (!shard) flag.value().refuse_value("K/N with K from 1 to N, as in 3/8");
    config.shard = *shard;
}

// Other numbers than 2 depend on -games and -rounds, so settle_config() reads them.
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
    path.is_wanted = true;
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

void read_word_flag(Config& config, const Flag& flag) {
    const std::string& name = flag.name;
    const Setting word = flag.value();
    if (name.empty()) throw UsageError{quote(word.value) + " belongs to no flag"};
    if (name == "rounds") config.format.rounds = word.count(1);
    if (name == "games") config.format.games = word.count(1);
    if (name == "tournament") config.format.gauntlet = word.choice({"round-robin", "roundrobin", "gauntlet"}) == 2;
    if (name == "seeds") config.format.seeds = word.count(1);
    if (name == "noswap") config.format.swaps = false;
    if (name == "reverse") config.format.reversed = true;
    if (name == "srand") config.seed = word.seed();
    if (name == "maxmoves") config.adjudication.max_moves = word.count(0);
    if (name == "concurrency") config.concurrency = word.count(-1024, 1024);
    if (name == "wait") config.wait = Milliseconds{word.count(0)};
    if (name == "startup-ms") config.patience.startup = Milliseconds{word.count(1)};
    if (name == "ucinewgame-ms") config.patience.new_game = Milliseconds{word.count(1)};
    if (name == "ping-ms") config.patience.ping = Milliseconds{word.count(1)};
    if (name == "show-latency") config.shows_latency = true;
    if (name == "testEnv") config.has_one_line_warnings = true;
    if (name == "ratinginterval") config.rating_interval = word.count(0);
    if (name == "scoreinterval") config.score_interval = word.count(0);
    if (name == "outcomeinterval") config.outcome_interval = word.count(0);
    if (name == "resultformat") config.scoreboard.fields = value_or_usage_error(read_result_format(word.value));
    if (name == "resume") config.resume = true;
    if (name == "shard") read_shard_flag(config, flag);
}

struct MatchFlag {
    const char* name;
    const char* words;
    const char* help;
    // For a flag that takes any number of words. read_word_flag() reads the others.
    void (*read_list)(Config&, const Flag&) = nullptr;
};

constexpr auto match_flag_table = std::to_array<MatchFlag>({
    {"rounds", "N", "how often each two engines meet (2)"},
    {"games", "N", "games in a round, from the same opening (2); above 2, games in all"},
    {"repeat", "[N]", "play each opening N times (2)", read_repeat_flag},
    {"tournament", "roundrobin|gauntlet", "who meets whom (roundrobin)"},
    {"seeds", "N", "in a gauntlet, the first N engines meet all others (1)"},
    {"noswap", "", "keep the colours"},
    {"reverse", "", "the later engine begins as White"},
    {"openings",
     "file=FILE [order=sequential|random] | generate=random|sharp [drawn=true] [tables=DIR] "
     "[plies=N] [start=N] [count=N] [policy=default|encounter|round]",
     "positions or games from a file, or made from the seed", read_openings_flag},
    {"tables", "DIR|none", "for drawn openings; by default where merel solve writes them"},
    {"srand", "N", "the seed for openings and for seedoption (1)"},
    {"openingsout", "file=FILE [format=epd|pgn]", "write the openings, and play nothing", read_openings_output},
    {"draw", "movenumber=N movecount=N score=CP", "adjudicate draws", read_draw_flag},
    {"resign", "movecount=N score=CP [twosided=true]", "adjudicate losses", read_resign_flag},
    {"maxmoves", "N", "a draw after N moves each"},
    {"sprt", "elo0=X elo1=X [alpha=0.05] [beta=0.05] [model=normalized|logistic|bayesian]",
     "stop when either hypothesis is accepted", read_sprt_flag},
    {"concurrency", "N", "games at once; 0 or less: that many fewer than there are CPUs (1)"},
    {"force-concurrency", "", "no warning if that is more than there are CPUs"},
    {"use-affinity", "[CPUS]", "bind each game to one CPU, of a list such as 0,2,4-7", read_affinity_flag},
    {"wait", "MS", "a pause after each game (0)"},
    {"startup-ms", "MS", "time for an engine's handshake (10000)"},
    {"ucinewgame-ms", "MS", "time to get ready for a game (60000)"},
    {"ping-ms", "MS", "time for readyok, and for a turn without tc or st (60000)"},
    {"pgnout",
     "[file=FILE] [append=false] [min=true] [match_line=REGEX] "
     "[nodes|seldepth|nps|hashfull|tbhits|timeleft|latency|pv=true]",
     "write each game as it ends", read_pgn_flag},
    {"epdout", "[file=FILE] [append=false]", "write each game's last position",
     [](Config& config, const Flag& flag) { read_output_flag(config.epd, flag); }},
    {"event", "NAME", "for the PGN",
     [](Config& config, const Flag& flag) { config.pgn_style.event = flag.value().text(); }},
    {"site", "NAME", "for the PGN",
     [](Config& config, const Flag& flag) { config.pgn_style.site = flag.value().text(); }},
    {"log", "file=FILE [engine=true] [append=false] [compress=true]",
     "copy the output, and with engine=true all dialogue", read_log_flag},
    {"debug", "[all]", "print all dialogue; with all, also send the engines `debug on`", read_debug_flag},
    {"show-latency", "", "print by how much each turn took longer than the engine said"},
    {"testEnv", "", "keep each warning on one line"},
    {"output", "format=fastchess|cutechess", "the layout of results (fastchess)", read_layout_flag},
    {"ratinginterval", "N", "print ratings every N pairs; 0 for only at the end (10)"},
    {"scoreinterval", "N", "in cutechess's layout, print the score every N games (1)"},
    {"outcomeinterval", "N", "print how the games ended every N games, and at the end"},
    {"resultformat", "FORMAT|help", "the columns of the ranking"},
    {"resume", "", "play only the games that the -pgnout file lacks"},
    // read_invocation() has taken this one out before.
    {"config", "[file=FILE] [outname=FILE] [stats=false] [discard=true]",
     "resume a saved command; where to save this one (config.json)", [](Config&, const Flag&) {}},
    {"shard", "K/N", "play only the Kth of N parts of the match, counting from 1"},
    {"report", "[FILE...] [first=NAME] [merge=true] [penta=false]",
     "report on PGN files, and play nothing; merge different engines of one name; rate by games, not pairs",
     read_report_flag},
    {"recover", "", "accepted; engines are always restarted"},
    {"autosaveinterval", "N", "accepted; every game is saved at once"},
    {"version", "", "print the version"},
});

}  // namespace

Subcommand match_flags() {
    std::vector specs{engine_flag, each_flag};
    for (const auto& [name, words, help, read_list] : match_flag_table) {
        specs.push_back({.name = name, .words = words, .help = help, .takes_many = read_list != nullptr});
    }
    specs.insert(specs.end(), {input_format_flag(), fen_format_flag});
    return {.flags = with_rule_flags(std::move(specs)), .spelling = Spelling::fastchess};
}

Config read_config(const Flags& flags) {
    Config config{.players = read_players(flags), .tables = read_tables(flags)};
    config.reading = read_record_options(with_agreed_rules(flags, config.players));
    config.rules = config.reading.rules;
    config.fen_format = read_fen_format(flags);
    config.scoreboard.lists_outcomes = has_flag(flags, "outcomeinterval");
    for (const Flag& flag : flags) {
        const auto* const row = std::ranges::find(match_flag_table, flag.name, &MatchFlag::name);
        (row != match_flag_table.end() && row->read_list != nullptr ? row->read_list : read_word_flag)(config, flag);
    }
    settle_config(config, flags);
    return config;
}

}  // namespace merel::match
