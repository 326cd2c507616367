#include "tools/match/config_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tools/cli/command_line.hpp"
#include "tools/match/cpus.hpp"

namespace merel::match {
namespace {

// The rules that a player's own options speak of, as the flags that would say the same.
std::vector<Flag> rule_flags_of(const Player& player) {
    std::vector<Flag> flags;
    for (const auto& [option, value] : player.engine.options) {
        const std::string name = to_lower(option);
        const auto add = [&, &word = value](const FlagSpec& spec) {
            flags.push_back({std::string{spec.name}, {word}});
        };
        if (name == "flying" || name == "mayfly") add(flying_flag);
        if (name == "nmoverule") add(no_mill_limit_flag);
        if (name == "countplacements") add(count_placements_flag);
    }
    return flags;
}

// `-each option.Flying=false` can only mean a match without flying, so the referee follows engines that all agree.
void settle_rules(Config& config, const std::vector<Flag>& flags) {
    const auto& players = config.players;
    const auto rules_of = [&](const Player& player) { return read_rules(flags, read_rules(rule_flags_of(player))); };
    const bool all_agree = std::all_of(players.begin(), players.end(),
                                       [&](const Player& player) { return rules_of(player) == rules_of(players[0]); });
    config.rules = all_agree && !players.empty() ? rules_of(players[0]) : read_rules(flags);
    for (const Player& player : players) {
        if (read_rules(rule_flags_of(player), config.rules) != config.rules) {
            config.warnings.push_back(player.name + " has options for other rules than the referee's");
        }
    }
}

void settle_format(Config& config, const std::vector<Flag>& flags) {
    Format& format = config.format;
    if (format.games > 2) {
        // cutechess-cli's way to ask for a number of games.
        if (format.games % 2 != 0) throw UsageError{"-games must be 1 or even; -rounds sets the length of a match"};
        format.rounds = (has_flag(flags, "rounds") ? format.rounds : 1) * (format.games / 2);
        format.games = 2;
        if (format.rounds > 1'000'000'000) throw UsageError{"-games and -rounds come to over 1000000000 rounds"};
    }
    Scoreboard& board = config.scoreboard;
    const bool is_bayesian = board.sprt && board.sprt->model == EloModel::bayesian;
    if (format.games == 1 || board.as_cutechess || is_bayesian) board.unit = Unit::game;
}

void settle_concurrency(Config& config, const std::vector<Flag>& flags) {
    const int cpus = static_cast<int>((config.cpus.empty() ? usable_cpus() : config.cpus).size());
    if (config.concurrency <= 0) config.concurrency = std::max(1, cpus + config.concurrency);
    if (config.concurrency > cpus && !has_flag(flags, "force-concurrency")) {
        config.warnings.push_back(
            fmt::format("{} games at once share {} CPUs, so engines may lose on time", config.concurrency, cpus));
    }
}

void check_match(Config& config) {
    if (config.players.size() < 2) throw UsageError{"a match needs at least two -engine flags"};
    for (const Player& player : config.players) {
        if (!player.pace.has_limit()) {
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

void settle_config(Config& config, const std::vector<Flag>& flags) {
    settle_rules(config, flags);
    settle_format(config, flags);
    settle_concurrency(config, flags);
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
