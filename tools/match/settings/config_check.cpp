#include <fmt/format.h>

#include <algorithm>

#include "engine/platform/cores.hpp"
#include "engine/platform/environment.hpp"
#include "tools/match/settings/config.hpp"

namespace merel::match {
namespace {

void settle_format(Config& config, const Flags& flags) {
    Format& format = config.format;
    const int repeats = config.repeats;
    if (format.games > 2 || repeats != 2) {
        // cutechess-cli's way to ask for a number of games. Each two engines play this many.
        const int each_round =
            has_flag(flags, "games") && (format.games > 2 || format.games > repeats) ? format.games : repeats;
        const std::int64_t games = (format.games <= 2 || has_flag(flags, "rounds") ? format.rounds : 1) * each_round;
        format.games = games % 2 == 0 && repeats % 2 == 0 ? 2 : 1;
        format.rounds = games / format.games;
        format.rounds_per_opening = repeats / format.games;
        if (format.rounds > 1'000'000'000) throw UsageError{"-games and -rounds come to over 1000000000 rounds"};
    }
    Scoreboard& board = config.scoreboard;
    const bool is_bayesian = board.sprt && board.sprt->model == EloModel::bayesian;
    if (format.games == 1 || board.as_cutechess || is_bayesian) board.unit = Unit::game;
    for (const Player& player : config.players) board.limits[player.name] = limits_text(player.limits);
}

void settle_concurrency(Config& config, const Flags& flags) {
    const int cpus = config.cpus.empty() ? platform::core_count() : static_cast<int>(config.cpus.size());
    if (config.concurrency <= 0) config.concurrency = std::max(1, cpus + config.concurrency);
    if (config.concurrency > cpus && !has_flag(flags, "force-concurrency")) {
        config.warnings.push_back(
            fmt::format("{} games at once share {} CPUs, so engines may lose on time", config.concurrency, cpus));
    }
}

// The names are in the manner of fastchess's.
void settle_file_names(Config& config) {
    const auto now = std::chrono::system_clock::now();
    for (OutputPath* const output : {&config.pgn, &config.epd}) {
        output->is_dated = output->is_wanted && output->file.empty();
        if (!output->is_dated) continue;
        const std::string kind = output == &config.pgn ? "pgn" : "epd";
        if (kind == "pgn" && (config.resume || config.shard.count > 1))
            throw UsageError{"-pgnout needs file=FILE for resuming and for shards"};
        output->file = platform::local_time(now, "merel_%Y%m%d_%H%M%S.") + kind;
    }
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
    if (config.openings.file.empty() && !config.openings.recipe) {
        config.warnings.emplace_back("all games are from the start, and may be alike; try -openings generate=sharp");
    }
    if (config.scoreboard.sprt && config.shard.count > 1) {
        config.scoreboard.sprt.reset();
        config.warnings.emplace_back("a shard plays all its games; give -sprt to -report, which sees every shard");
    }
}

}  // namespace

void settle_config(Config& config, const Flags& flags) {
    settle_format(config, flags);
    settle_concurrency(config, flags);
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
}

}  // namespace merel::match
