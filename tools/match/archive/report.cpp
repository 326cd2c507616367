#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "protocol/notation/notation.hpp"
#include "protocol/record/reader.hpp"
#include "protocol/record/record.hpp"
#include "tools/match/archive/archive.hpp"
#include "tools/match/openings/openings.hpp"
#include "tools/match/statistics/standings.hpp"

namespace merel::match {
namespace {

// Finds the pairs among other runners' games, whatever their order: one opening, with the colours swapped.
// Round alone does not tell, as cutegames writes 1 for every game, and cutechess-cli may give each its own.
class Pairing {
public:
    void add(const Record& record, const GameResult& result, const std::string& path);
    void add_pairs_to(Standings& standings);

private:
    // The half points of the player whose name sorts first: as White, and as Black.
    using Games = std::array<std::vector<int>, 2>;
    using Meeting = std::array<std::string, 3>;  // both names, and the opening: empty for none

    std::map<Meeting, std::map<std::string, Games>> by_round_;
};

// The set-up, and the turns that the runner marked as from its book.
std::string opening_text(const Record& record) {
    std::string text = record.game.has_usual_start() ? "" : to_text(record.game.start());
    for (std::size_t ply = 1; ply <= record.game.moves().size(); ++ply) {
        const auto note = record.notes.find(ply);
        if (note == record.notes.end() || !note->second.comment.starts_with("book")) break;
        text.append(" ").append(to_text(record.game.moves()[ply - 1]));
    }
    return text;
}

void Pairing::add(const Record& record, const GameResult& result, const std::string& path) {
    const auto [first, second] = std::minmax(result.white, result.black);
    const std::string round{record.tag("Round")};
    const bool has_round = !round.empty() && round != "?" && round != "-";
    // Only the file tells one match's rounds from another's.
    Games& games = by_round_[{first, second, opening_text(record)}][has_round ? round + " " + path : ""];
    const bool is_white = first == result.white;
    games[is_white ? 0 : 1].push_back(is_white ? result.white_half_points : 2 - result.white_half_points);
}

void Pairing::add_pairs_to(Standings& standings) {
    std::mt19937_64 random{1};
    const auto take_pairs = [&](const Meeting& meeting, Games& games) {
        // Where several games fit, any partner is as good as another, if neither its result nor its place decides.
        for (std::vector<int>& results : games) {
            std::sort(results.begin(), results.end());
            shuffle_portably(results, random);
        }
        for (; !games[0].empty() && !games[1].empty(); games[0].pop_back(), games[1].pop_back()) {
            standings.add_pair(meeting[0], meeting[1], games[0].back(), games[1].back());
        }
    };
    for (auto& [meeting, rounds] : by_round_) {
        Games left;
        for (auto& [round, games] : rounds) {
            if (!round.empty()) take_pairs(meeting, games);
            for (const std::size_t side : {0U, 1U})
                left[side].insert(left[side].end(), games[side].begin(), games[side].end());
        }
        // Games from the start have nothing in common but a round.
        if (!meeting[2].empty()) take_pairs(meeting, left);
    }
    by_round_.clear();
}

// Results are for the engine that came first on the command line, which a report has to work out from the games.
// Merel's own say so. Other runners begin with that engine as White, so theirs go by round and time of start.
class PlayerOrder {
public:
    void add(const Record& record);
    [[nodiscard]] std::vector<std::string> names() const;

private:
    // The round, the time of start, and the game's place among all that were added.
    using FirstGame = std::tuple<std::int64_t, std::string, std::int64_t>;

    std::map<std::string, FirstGame> first_games_;
    std::int64_t games_ = 0;
    std::int64_t last_round_ = 0;
    bool rounds_differ_ = false;
};

void PlayerOrder::add(const Record& record) {
    constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();
    const std::string_view round_text = record.tag("Round");
    const auto number = parse_integer(round_text.substr(0, round_text.find('.')), "", 0, never - 1);
    const std::int64_t round = number ? *number : 0;
    if (games_++ > 0 && round != last_round_) rounds_differ_ = true;
    last_round_ = round;

    for (const std::string_view side : {"White", "Black"}) {
        const std::string name{record.tag(side)};
        FirstGame first_game{never, "", 0};
        if (record.tag(first_engine_tag) == name) {
            // Before every other runner's rounds, and in the order of the schedule.
            first_game = {game_number_of(record) - never, "", games_};
        } else if (side == "White" && record.tag(first_engine_tag).empty()) {
            first_game = {round, std::string{record.tag("GameStartTime")}, games_};
        }
        FirstGame& earliest = first_games_.try_emplace(name, first_game).first->second;
        earliest = std::min(earliest, first_game);
    }
}

std::vector<std::string> PlayerOrder::names() const {
    std::vector<std::pair<FirstGame, std::string>> sorted;
    for (const auto& [name, first_game] : first_games_) {
        // A runner that numbers no rounds writes games as they end, so their places say nothing: the names decide.
        const bool place_counts = rounds_differ_ || std::get<0>(first_game) < 0;
        std::get<2>(sorted.emplace_back(first_game, name).first) *= place_counts ? 1 : 0;
    }
    std::sort(sorted.begin(), sorted.end());
    std::vector<std::string> names(sorted.size());
    std::transform(sorted.begin(), sorted.end(), names.begin(), [](const auto& player) { return player.second; });
    return names;
}

class ResultCollector {
public:
    explicit ResultCollector(Console& console) : console_(console) {}

    void read(const std::string& path) {
        try {
            std::ifstream input = open_to_read(path);
            RecordReader reader{input};
            std::vector<std::string> notices;
            bool is_empty = true;
            while (const auto entry = next_entry(reader, path, notices)) {
                is_empty = false;
                const auto fault = entry->record ? add(*entry->record, path) : entry->record.error();
                if (fault) refuse(fmt::format("{}:{}: {}", path, entry->line, fault->message));
            }
            for (const std::string& notice : notices) console_.note(notice + "\n");
            if (is_empty) refuse(fmt::format("there is no game in '{}'", path));
        } catch (const std::runtime_error& error) {
            refuse(error.what());
        }
    }

    bool print(Scoreboard scoreboard, const std::string& first) {
        if (repeats_ > 0) console_.warn(fmt::format("left out {} games that were counted already", repeats_));
        if (replays_ > 0)
            console_.warn(
                fmt::format("{} games were played more than once, with other turns, and count each time", replays_));
        if (unfinished_ > 0) console_.warn(fmt::format("left out {} unfinished games", unfinished_));
        if (standings_.games() == 0) throw std::runtime_error{"there is no finished game to report on"};
        if (scoreboard.sprt && standings_.players().size() != 2) {
            throw std::runtime_error{"-sprt needs the games of exactly two engines"};
        }
        put_in_order(first);
        pairing_.add_pairs_to(standings_);
        const std::int64_t unpaired = standings_.games() - 2 * standings_.pairs();
        if (2 * unpaired > standings_.games()) scoreboard.unit = Unit::game;
        if (scoreboard.unit == Unit::pair && unpaired > 0) {
            console_.warn(fmt::format("{} games lack the other of their pair, and do not count for Elo", unpaired));
        }
        if (numbers_.size() > 1) console_.warn(fmt::format("the games are of {} different matches", numbers_.size()));
        console_.result(scoreboard.summary(standings_));
        return is_sound_;
    }

private:
    void put_in_order(const std::string& first) {
        std::vector<std::string> names = order_.names();
        if (!first.empty()) {
            if (std::erase(names, first) == 0) throw std::runtime_error{"there is no game of " + quote(first)};
            names.insert(names.begin(), first);
        }
        standings_.reorder(names);
    }

    void refuse(const std::string& message) {
        console_.note(fmt::format("merel: {}\n", message));
        is_sound_ = false;
    }

    std::optional<Error> add(const Record& record, const std::string& path) {
        const auto result = result_of(record);
        const bool is_own = !record.tag(match_id_tag).empty();
        // Our own game without its number was cut off in its tags, and resuming plays it again.
        if (!result || (is_own && game_number_of(record) == 0)) {
            ++unfinished_;
            return std::nullopt;
        }
        if (result->white.empty() || result->black.empty() || result->white == result->black) {
            return Error{"the game needs White and Black tags with different names"};
        }
        const std::string run = is_own ? run_of(record) : "";
        if (is_own && !is_new(run, record)) return std::nullopt;
        order_.add(record);
        standings_.add(*result);
        if (is_own) {
            standings_.pair_up(*result, fmt::format("{} {}", run, record.tag("Round")));
        } else {
            pairing_.add(record, *result, path);
        }
        return std::nullopt;
    }

    // A game that Merel 1.0 wrote has no setup, and belongs with those that resumed its match.
    std::string run_of(const Record& record) {
        const std::string id{record.tag(match_id_tag)};
        const std::string_view setup = record.tag(engine_setup_tag);
        std::string& first_setup = first_setups_[id];
        if (first_setup.empty()) first_setup = setup;
        return setup.empty() || setup == first_setup ? id : fmt::format("{} {}", id, setup);
    }

    bool is_new(const std::string& run, const Record& record) {
        std::vector<std::string>& versions = numbers_[run][game_number_of(record)];
        const std::string version = fingerprint(to_text(record.game.moves()) + record.result);
        if (std::find(versions.begin(), versions.end(), version) != versions.end()) {
            ++repeats_;
            return false;
        }
        if (versions.size() == 1) ++replays_;
        versions.push_back(version);
        return true;
    }

    Console& console_;
    Standings standings_;
    Pairing pairing_;
    PlayerOrder order_;
    std::map<std::string, std::string> first_setups_;  // by MatchId
    // The fingerprints of the games counted, by run and number.
    std::map<std::string, std::map<std::int64_t, std::vector<std::string>>> numbers_;
    std::int64_t replays_ = 0;
    std::int64_t repeats_ = 0;
    std::int64_t unfinished_ = 0;
    bool is_sound_ = true;
};

}  // namespace

bool report_on_files(const Config& config, Console& console) {
    ResultCollector collector{console};
    for (const std::string& path : config.report_files) collector.read(path);
    return collector.print(config.scoreboard, config.report_first);
}

}  // namespace merel::match
