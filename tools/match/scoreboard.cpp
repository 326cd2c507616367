#include "tools/match/scoreboard.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "protocol/text/words.hpp"

namespace merel::match {
namespace {

// Without the signs that mean nothing, as in "-nan" and "-0.00".
std::string fixed(double value, int decimals = 2) {
    if (std::isnan(value)) return "nan";
    return fmt::format("{:.{}f}", std::abs(value) < std::pow(10, -decimals) / 2 ? 0 : value, decimals);
}

constexpr auto named_fields = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"minimal", "Rank,Name"},
    {"small", "Rank,Name,Games,Points"},
    {"short", "Rank,Name,Elo,Games"},
    {"concise", "Rank,Name,Elo,Error,Games"},
    {"default", "concise,Score,DScore"},
    {"with-points", "concise,Points,Score,DScore"},
    {"wide", "concise,W,L,D,Points,Score,DScore"},
    {"wide2", "wide,wScore,bScore"},
    {"wide3", "Rank,Name,TC,Elo,Error,Games,WLDStats,DrawStats,Terminations"},
    {"per-color", "concise,W,L,D,Points,wW,wL,wD,wPoints,bW,bL,bD,bPoints"},
    {"ordo", "Rank,Name,Elo,Points,Games,Score"},
    {"term", "concise,Score,Terminations"},
    {"draws", "concise,W,L,D,Points,Score,DrawStats"},
    {"WLDStats", "W,L,D,Points,Score,wW,wL,wD,wPoints,wScore,bW,bL,bD,bPoints,bScore"},
    {"DrawStats", "DScore,DStale,DMater,DRepet,DMoves,DAdj,DAgree,OtherD"},
    {"Terminations", "Time,Illegal,Discon,Stall,WrClaim"},
});

struct TerminationField {
    std::string_view name;
    int half_points = 0;
    std::string_view termination;
};

constexpr auto termination_fields = std::to_array<TerminationField>({
    {"Time", 0, "time forfeit"},
    {"Illegal", 0, "illegal move"},
    {"Discon", 0, "disconnection"},
    {"Stall", 0, "stalled connection"},
    {"DRepet", 1, "repetition"},
    {"DMoves", 1, "no mill"},
    {"DAdj", 1, "adjudication"},
    {"OtherD", 1, "other"},
    // Only chess has these.
    {"WrClaim"},
    {"DStale"},
    {"DMater"},
    {"DAgree"},
});

std::optional<std::string> tally_cell(std::string_view field, const Tally& tally, Unit unit) {
    const auto percent = [&](double part) {
        return fixed(100 * part / static_cast<double>(tally.game_count()), 1) + "%";
    };
    if (field == "Games") return std::to_string(tally.game_count());
    if (field == "L") return std::to_string(tally.games[0]);
    if (field == "D") return std::to_string(tally.games[1]);
    if (field == "W") return std::to_string(tally.games[2]);
    if (field == "Points") return fixed(tally.points(), 1);
    if (field == "Score") return percent(tally.points());
    if (field == "DScore") return percent(static_cast<double>(tally.games[1]));
    if (field == "Elo") return fixed(rate(tally, unit).elo, 0);
    if (field == "Error") return fixed(rate(tally, unit).elo_error, 0);
    if (field == "LOS") return fixed(100 * rate(tally, unit).superiority, 1) + "%";
    return std::nullopt;
}

// None if there is no such field.
std::optional<std::string> result_cell(std::string_view field, const Standing& player, Unit unit, std::size_t rank) {
    if (field == "Rank") return std::to_string(rank);
    if (field == "Name") return player.name;
    if (field == "TC") return player.limits;
    for (const TerminationField& known : termination_fields) {
        if (known.name == field) return std::to_string(player.count(known.half_points, known.termination));
    }
    if (!field.starts_with('w') && !field.starts_with('b')) return tally_cell(field, player.tally, unit);
    return tally_cell(field.substr(1), player.by_side[field[0] == 'w' ? 0 : 1], Unit::game);
}

void expand_fields(std::string_view format, std::vector<std::string>& fields) {
    std::string spaced{format};
    std::ranges::replace(spaced, ',', ' ');
    for (const std::string_view word : split_words(spaced)) {
        const auto* const named = std::ranges::find(named_fields, word, [](const auto& known) { return known.first; });
        if (named == named_fields.end()) {
            fields.emplace_back(word);
        } else {
            expand_fields(named->second, fields);
        }
    }
}

// cutechess-cli's ranking. `players` are in the order of their rank.
std::string result_table(const std::vector<std::string>& fields, const std::vector<Standing>& players, Unit unit) {
    std::vector<std::string> lines(players.size() + 1);
    for (const std::string& field : fields) {
        std::vector<std::string> cells{field == "Error" ? "+/-" : field == "DScore" ? "Draw" : field};
        for (const Standing& player : players) cells.push_back(*result_cell(field, player, unit, cells.size()));
        std::size_t width = field == "Name" ? 25 : field == "Rank" ? 4 : 7;
        for (const std::string& cell : cells) width = std::max(width, cell.size());
        for (std::size_t row = 0; row < lines.size(); ++row) {
            if (!lines[row].empty()) lines[row] += ' ';
            lines[row] +=
                field == "Name" ? fmt::format("{:<{}}", cells[row], width) : fmt::format("{:>{}}", cells[row], width);
        }
    }
    return fmt::format("{}\n", fmt::join(lines, "\n"));
}

double ratio(std::int64_t above, std::int64_t below) { return static_cast<double>(above) / static_cast<double>(below); }

double points_share(const Tally& tally) { return tally.points() / static_cast<double>(tally.game_count()); }

double draw_percent(const Tally& tally, Unit unit) {
    const Distribution results = distribution_of(tally, unit);
    return 100 * results.weights[results.weights.size() / 2] / results.total();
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
    std::ranges::stable_sort(players, std::greater{}, [&](const Standing& player) {
        const double mean = distribution_of(player.tally, unit).mean();
        return std::isnan(mean) ? -1 : mean;
    });
    if (!board.fields.empty()) return result_table(board.fields, players, unit);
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

Result<std::vector<std::string>> read_result_format(const std::string& format) {
    std::vector<std::string> fields;
    expand_fields(format, fields);
    if (fields.empty()) fields.emplace_back();
    for (const std::string& field : fields) {
        if (!result_cell(field, {}, Unit::game, 1))
            return Error{fmt::format("-resultformat has no field {}; -resultformat help lists them", quote(field))};
    }
    return fields;
}

std::string describe_result_formats() {
    std::string text = "-resultformat takes fields and these names for lists of them, with commas between:\n";
    for (const auto& [name, fields] : named_fields) text += fmt::format("  {:<14}{}\n", name, fields);
    return text + "There is also LOS. With w or b before it, a figure is for the games as White or as Black.\n";
}

std::string outcome_list(const std::vector<Standing>& players) {
    constexpr std::array<std::string_view, 3> results{"Loss", "Draw", "Win"};
    std::string text;
    for (const Standing& player : players) {
        text += fmt::format("\nPlayer: {}\n", player.name);
        for (std::size_t half_points = 0; half_points < results.size(); ++half_points) {
            for (const auto& [termination, times] : player.terminations[half_points]) {
                text += fmt::format("   \"{}: {}\": {}\n", results[half_points], termination, times);
            }
        }
    }
    return text;
}

std::string Scoreboard::ratings(const Standings& standings) const {
    const auto& players = standings.players();
    std::string text = players.size() == 2 ? head_to_head(*this, players[0], players[1]) : "";
    if (players.size() != 2 || !fields.empty()) text += ranking(*this, players);
    if (sprt) text += sprt_progress(*this, *sprt, players[0].tally);
    if (standings.repeats(unit) > 0) {
        text += fmt::format("Repeats: {} of {} {} repeat an earlier one, and do not count for Elo, LOS or LLR\n",
                            standings.repeats(unit), standings.count(unit), unit == Unit::pair ? "pairs" : "games");
    }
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

std::optional<int> Scoreboard::accepted_hypothesis(const Standings& standings) const {
    return sprt ? sprt->accepted_hypothesis(standings.players()[0].tally, unit) : std::nullopt;
}

std::string Scoreboard::summary(const Standings& standings) const {
    std::string text = score(standings) + ratings(standings);
    if (const auto accepted = accepted_hypothesis(standings); sprt && accepted) {
        // The first line is fastchess's.
        text += fmt::format("SPRT ([{0:.2f}, {1:.2f}]) completed - H{2} was accepted\nVerdict: H{2}\n", sprt->elo0,
                            sprt->elo1, *accepted);
    } else if (sprt) {
        text += "Verdict: undecided\n";
    }
    for (const Standing& player : standings.players()) {
        const std::int64_t timeouts = player.count(0, "time forfeit");
        const std::int64_t crashes = player.count(0, "disconnection") + player.count(0, "stalled connection");
        const std::int64_t illegal_turns = player.count(0, "illegal move");
        if (timeouts + crashes + illegal_turns == 0) continue;
        text += fmt::format("\nPlayer: {}\n  Timeouts: {}\n  Crashed: {}\n  Illegal moves: {}\n", player.name, timeouts,
                            crashes, illegal_turns);
    }
    return lists_outcomes ? text + outcome_list(standings.players()) : text;
}

}  // namespace merel::match
