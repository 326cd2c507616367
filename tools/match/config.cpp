#include "tools/match/config.hpp"

#include <algorithm>
#include <map>

#include "protocol/notation/notation.hpp"
#include "protocol/session/table_folder.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/match/config_check.hpp"
#include "tools/match/cpus.hpp"
#include "tools/match/output_flags.hpp"

namespace merel::match {
namespace {

void read_openings_flag(Config& config, const Flag& flag) {
    OpeningSource& source = config.openings;
    source = {};
    config.format.shares_openings = false;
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
        } else if (key == "policy") {
            config.format.shares_openings = setting.choice({"default", "encounter", "round"}) == 2;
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
            setting.refuse_key("file, format, order, policy, plies, start, count, generate, drawn and tables");
        }
    }
    if (generates != source.file.empty()) throw UsageError{"-openings needs either file=FILE or generate=random|sharp"};
    if (recipe.drawn && !generates) throw UsageError{"-openings drawn=true is only for generated openings"};
    if (generates) source.recipe = recipe;
}

void read_draw_flag(Config& config, const Flag& flag) {
    Adjudication::Draw& draw = config.adjudication.draw.emplace(Adjudication::Draw{});
    for (const Setting& setting : flag.settings()) {
        if (setting.key == "movenumber") {
            draw.from_move = setting.count(0);
        } else if (setting.key == "movecount") {
            draw.moves = setting.count(0);
        } else if (setting.key == "score") {
            draw.score = setting.count(0);
        } else {
            setting.refuse_key("movenumber, movecount and score");
        }
    }
    // With neither condition, every game would be drawn at once.
    if (draw.moves == 0 && draw.from_move == 0) config.adjudication.draw.reset();
}

void read_resign_flag(Config& config, const Flag& flag) {
    Adjudication::Resign& resign = config.adjudication.resign.emplace(Adjudication::Resign{});
    for (const Setting& setting : flag.settings()) {
        if (setting.key == "movecount") {
            resign.moves = setting.count(0);
        } else if (setting.key == "score") {
            resign.score = setting.count(0);
        } else if (setting.key == "twosided") {
            resign.two_sided = setting.is_on();
        } else {
            setting.refuse_key("movecount, score and twosided");
        }
    }
    if (resign.moves == 0) config.adjudication.resign.reset();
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

void read_shard_flag(Config& config, const Flag& flag) {
    const std::string& text = flag.words.front();
    const auto slash = text.find('/');
    const auto count = parse_integer(slash == std::string::npos ? "" : text.substr(slash + 1), "", 1, 1'000'000);
    const auto number = parse_integer(text.substr(0, slash), "", 1, count ? *count : 0);
    if (!number) flag.word().refuse_value("K/N with K from 1 to N, as in 3/8");
    config.shard = {static_cast<int>(*number), static_cast<int>(*count)};
}

// Other numbers than 2 depend on -games and -rounds, so settle_config() reads them.
void read_repeat_flag(Config& config, const Flag& flag) {
    if (repeats_of(flag) == 2) config.format.games = std::max(config.format.games, 2);
}

void read_word_flag(Config& config, const Setting& word) {
    const std::string& name = word.flag;
    if (name == "rounds") config.format.rounds = word.count(1);
    if (name == "games") config.format.games = word.count(1);
    if (name == "tournament") config.format.gauntlet = word.choice({"round-robin", "roundrobin", "gauntlet"}) == 2;
    if (name == "seeds") config.format.seeds = word.count(1);
    if (name == "variant") static_cast<void>(word.choice({"standard"}));
    if (name == "srand") config.seed = word.seed();
    if (name == "maxmoves") config.adjudication.max_moves = word.count(0);
    if (name == "concurrency") config.concurrency = word.count(-1024, 1024);
    if (name == "wait") config.wait = Milliseconds{word.count(0)};
    if (name == "startup-ms") config.patience.startup = Milliseconds{word.count(1)};
    if (name == "ucinewgame-ms") config.patience.new_game = Milliseconds{word.count(1)};
    if (name == "ping-ms") config.patience.ping = Milliseconds{word.count(1)};
}

}  // namespace

Config read_config(const std::vector<Flag>& flags) {
    static const std::map<std::string_view, void (*)(Config&, const Flag&)> readers{
        {"openings", read_openings_flag},
        {"draw", read_draw_flag},
        {"resign", read_resign_flag},
        {"sprt", read_sprt_flag},
        {"shard", read_shard_flag},
        {"repeat", read_repeat_flag},
        {"use-affinity", [](Config& config, const Flag& flag) { config.cpus = read_cpus(flag); }},
    };
    Config config{.players = read_players(flags), .resume = has_flag(flags, "resume")};
    config.format.swaps = !has_flag(flags, "noswap");
    config.format.reversed = has_flag(flags, "reverse");
    for (const Flag& flag : flags) {
        if (flag.name.empty()) throw UsageError{quote(flag.words.front()) + " belongs to no flag"};
        if (const auto reader = readers.find(flag.name); reader != readers.end()) {
            reader->second(config, flag);
        } else if (!read_output_flag(config, flag) && flag.words.size() == 1) {
            read_word_flag(config, flag.word());
        }
    }
    settle_config(config, flags);
    return config;
}

}  // namespace merel::match
