#include "tools/match/result_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "protocol/text/words.hpp"

namespace merel::match {
namespace {

struct NamedFields {
    std::string_view name;
    std::string_view fields;
};

constexpr auto named_fields = std::to_array<NamedFields>({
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

struct FinishField {
    std::string_view name;
    int half_points = 0;
    std::optional<Finish> finish;  // none for what only chess has
};

constexpr auto finish_fields = std::to_array<FinishField>({
    {"Time", 0, Finish::time_forfeit},
    {"Illegal", 0, Finish::illegal_turn},
    {"Discon", 0, Finish::disconnection},
    {"Stall", 0, Finish::stall},
    {"DRepet", 1, Finish::repetition},
    {"DMoves", 1, Finish::no_mill},
    {"DAdj", 1, Finish::adjudication},
    {"OtherD", 1, Finish::other},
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
std::optional<std::string> result_cell(std::string_view field, const Standing& player, Unit unit, std::size_t rank,
                                       const std::string& limit) {
    if (field == "Rank") return std::to_string(rank);
    if (field == "Name") return player.name;
    if (field == "TC") return limit;
    for (const FinishField& known : finish_fields) {
        if (known.name == field)
            return std::to_string(known.finish ? player.count(known.half_points, *known.finish) : 0);
    }
    if (!field.starts_with('w') && !field.starts_with('b')) return tally_cell(field, player.tally, unit);
    return tally_cell(field.substr(1), player.by_side[field[0] == 'w' ? 0 : 1], Unit::game);
}

void expand_fields(std::string_view format, std::vector<std::string>& fields) {
    std::string spaced{format};
    std::replace(spaced.begin(), spaced.end(), ',', ' ');
    for (const std::string_view word : split_words(spaced)) {
        const auto* const named = std::find_if(named_fields.begin(), named_fields.end(),
                                               [&](const NamedFields& known) { return known.name == word; });
        if (named == named_fields.end()) {
            fields.emplace_back(word);
        } else {
            expand_fields(named->fields, fields);
        }
    }
}

}  // namespace

std::string fixed(double value, int decimals) {
    if (std::isnan(value)) return "nan";
    return fmt::format("{:.{}f}", std::abs(value) < std::pow(10, -decimals) / 2 ? 0 : value, decimals);
}

Result<std::vector<std::string>> read_result_format(const std::string& format) {
    std::vector<std::string> fields;
    expand_fields(format, fields);
    if (fields.empty()) fields.emplace_back();
    for (const std::string& field : fields) {
        if (!result_cell(field, {}, Unit::game, 1, ""))
            return Error{fmt::format("-resultformat has no field {}; -resultformat help lists them", quote(field))};
    }
    return fields;
}

std::string describe_result_formats() {
    std::string text = "-resultformat takes fields and these names for lists of them, with commas between:\n";
    for (const auto& [name, fields] : named_fields) text += fmt::format("  {:<14}{}\n", name, fields);
    return text + "There is also LOS. With w or b before it, a figure is for the games as White or as Black.\n";
}

std::string result_table(const std::vector<std::string>& fields, const std::vector<Standing>& players, Unit unit,
                         const std::map<std::string, std::string>& limits) {
    std::vector<std::string> lines(players.size() + 1);
    for (const std::string& field : fields) {
        std::vector<std::string> cells{field == "Error" ? "+/-" : field == "DScore" ? "Draw" : field};
        for (const Standing& player : players) {
            const auto limit = limits.find(player.name);
            cells.push_back(result_cell(field, player, unit, cells.size(), limit == limits.end() ? "-" : limit->second)
                                .value_or(""));
        }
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

std::string outcome_list(const std::vector<Standing>& players) {
    constexpr std::array<std::string_view, 3> results{"Loss", "Draw", "Win"};
    constexpr std::array<std::string_view, 10> finishes{
        "two stones",   "blocked",       "repetition",         "no mill", "adjudication", "time forfeit",
        "illegal move", "disconnection", "stalled connection", "other"};
    std::string text;
    for (const Standing& player : players) {
        text += fmt::format("\nPlayer: {}\n", player.name);
        for (std::size_t half_points = 0; half_points < results.size(); ++half_points) {
            for (const auto& [finish, times] : player.finishes[half_points]) {
                text += fmt::format("   \"{}: {}\": {}\n", results[half_points],
                                    finishes[static_cast<std::size_t>(finish)], times);
            }
        }
    }
    return text;
}

}  // namespace merel::match
