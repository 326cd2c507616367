#include "tools/match/scoreboard.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tools/match/result_table.hpp"

namespace merel::match {
namespace {

double ratio(std::int64_t above, std::int64_t below) { return static_cast<double>(above) / static_cast<double>(below); }

double points_share(const Tally& tally) { return tally.points() / static_cast<double>(tally.game_count()); }

double draw_percent(const Tally& tally, Unit unit) {
    if (unit == Unit::pair) return 100 * ratio(tally.pairs[2], tally.pair_count());
    return 100 * ratio(tally.games[1], tally.game_count());
}

std::string pair_counts(const Tally& tally) { return fmt::format("[{}]", fmt::join(tally.pairs, ", ")); }

std::string head_to_head(const Scoreboard& board, const Standing& first, const Standing& second) {
    const Tally& tally = first.tally;
    const Rating rating = rate(tally, board.unit);
    const std::string elo = fmt::format("{} +/- {}", fixed(rating.elo), fixed(rating.elo_error));
    const std::string chances = fmt::format("LOS: {} %, DrawRatio: {} %", fixed(100 * rating.superiority),
                                            fixed(draw_percent(tally, board.unit)));
    if (board.as_cutechess) return fmt::format("Elo difference: {}, {}\n", elo, chances);

    std::string text = fmt::format("Results of {} vs {}{}:\n", first.name, second.name,
                                   board.conditions.empty() ? "" : " (" + board.conditions + ")");
    text += fmt::format("Elo: {}, nElo: {} +/- {}\n{}", elo, fixed(rating.normalised_elo),
                        fixed(rating.normalised_error), chances);
    const auto& pairs = tally.pairs;
    if (board.unit == Unit::pair) text += ", PairsRatio: " + fixed(ratio(pairs[3] + pairs[4], pairs[0] + pairs[1]));
    text +=
        fmt::format("\nGames: {}, Wins: {}, Losses: {}, Draws: {}, Points: {:.1f} ({} %)\n", tally.game_count(),
                    tally.games[2], tally.games[0], tally.games[1], tally.points(), fixed(100 * points_share(tally)));
    if (board.unit == Unit::pair) {
        text += fmt::format("Ptnml(0-2): {}, WL/DD Ratio: {}\n", pair_counts(tally),
                            fixed(ratio(tally.split_pairs, pairs[2] - tally.split_pairs)));
    }
    return text;
}

std::string ranking(const Scoreboard& board, std::vector<Standing> players) {
    const Unit unit = board.unit;
    const auto strength = [&](const Standing& player) {
        const double mean = distribution_of(player.tally, unit).mean();
        return std::isnan(mean) ? -1 : mean;
    };
    std::stable_sort(players.begin(), players.end(),
                     [&](const Standing& a, const Standing& b) { return strength(a) > strength(b); });
    if (!board.fields.empty()) return result_table(board.fields, players, unit, board.limits);
    std::size_t width = 25;
    for (const Standing& player : players) width = std::max(width, player.name.size());

    std::string text;
    const auto add_row = [&](const std::string& rank, const std::string& name, const std::vector<std::string>& cells,
                             const std::string& pairs) {
        text += fmt::format("{:>4} {:<{}} {:>10}", rank, name, width, fmt::join(cells, " "));
        text += unit == Unit::pair ? fmt::format(" {:>20}\n", pairs) : "\n";
    };
    add_row("Rank", "Name", {"Elo", "+/-", "nElo", "+/-", "Games", "Score", "Draw"}, "Ptnml(0-2)");
    for (std::size_t i = 0; i < players.size(); ++i) {
        const Tally& tally = players[i].tally;
        const Rating rating = rate(tally, unit);
        add_row(std::to_string(i + 1), players[i].name,
                {fixed(rating.elo), fixed(rating.elo_error), fixed(rating.normalised_elo),
                 fixed(rating.normalised_error), std::to_string(tally.game_count()),
                 fixed(100 * points_share(tally), 1) + "%", fixed(draw_percent(tally, unit), 1) + "%"},
                pair_counts(tally));
    }
    return text;
}

std::string sprt_progress(const Scoreboard& board, const Sprt& sprt, const Tally& tally) {
    const double llr = sprt.log_likelihood_ratio(tally, board.unit);
    const double percent = 100 * llr / (llr < 0 ? -sprt.lower_bound() : sprt.upper_bound());
    if (!board.as_cutechess) {
        return fmt::format("LLR: {} ({}%) ({:.2f}, {:.2f}) [{:.2f}, {:.2f}]\n", fixed(llr), fixed(percent, 1),
                           sprt.lower_bound(), sprt.upper_bound(), sprt.elo0, sprt.elo1);
    }
    const auto accepted = sprt.accepted_hypothesis(tally, board.unit);
    return fmt::format("SPRT: llr {} ({}%), lbound {:.2f}, ubound {:.2f}{}\n", fixed(llr), fixed(std::abs(percent), 1),
                       sprt.lower_bound(), sprt.upper_bound(),
                       accepted ? fmt::format(" - H{} was accepted", *accepted) : "");
}

}  // namespace

std::string Scoreboard::ratings(const Standings& standings) const {
    const auto& players = standings.players();
    std::string text = players.size() == 2 ? head_to_head(*this, players[0], players[1]) : "";
    if (players.size() != 2 || !fields.empty()) text += ranking(*this, players);
    if (sprt) text += sprt_progress(*this, *sprt, players[0].tally);
    const std::string rule = as_cutechess ? "" : std::string(50, '-') + "\n";
    return rule + text + rule;
}

std::string Scoreboard::score(const Standings& standings) const {
    const auto& players = standings.players();
    if (!as_cutechess || players.size() != 2) return "";
    const Tally& tally = players[0].tally;
    return fmt::format("Score of {} vs {}: {} - {} - {}  [{}] {}\n", players[0].name, players[1].name, tally.games[2],
                       tally.games[0], tally.games[1], fixed(points_share(tally), 3), tally.game_count());
}

std::string Scoreboard::verdict(const Standings& standings) const {
    if (!sprt) return "";
    const auto accepted = sprt->accepted_hypothesis(standings.players()[0].tally, unit);
    if (!accepted) return "";
    return fmt::format("SPRT ([{:.2f}, {:.2f}]) completed - H{} was accepted\n", sprt->elo0, sprt->elo1, *accepted);
}

std::string Scoreboard::summary(const Standings& standings) const {
    std::string text = score(standings) + ratings(standings) + verdict(standings);
    for (const Standing& player : standings.players()) {
        const std::int64_t timeouts = player.count(0, Finish::time_forfeit);
        const std::int64_t crashes = player.count(0, Finish::disconnection) + player.count(0, Finish::stall);
        const std::int64_t illegal_turns = player.count(0, Finish::illegal_turn);
        if (timeouts + crashes + illegal_turns == 0) continue;
        text += fmt::format("\nPlayer: {}\n  Timeouts: {}\n  Crashed: {}\n  Illegal moves: {}\n", player.name, timeouts,
                            crashes, illegal_turns);
    }
    return lists_outcomes ? text + outcome_list(standings.players()) : text;
}

}  // namespace merel::match
