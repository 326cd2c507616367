#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

#include "engine/platform/dice.hpp"
#include "protocol/notation/notation.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/match/audit.hpp"
#include "tools/match/match.hpp"

namespace merel::match {
namespace {

// Results are for the engine that came first on the command line, which a report has to work out from the games.
// Merel's own say so. Other runners begin with that engine as White, so theirs go by round and time of start.
class PlayerOrder {
public:
    void add(const Record& record, const MatchTags& tags) {
        const std::string_view text = record.tag("Round");
        const auto number =
            parse_integer(text.substr(0, text.find('.')), "", 0, std::numeric_limits<std::int64_t>::max());
        const std::int64_t round = number ? *number : 0;
        if (std::exchange(last_round_, round) != round && games_ > 0) rounds_differ_ = true;
        ++games_;
        const bool is_own = !tags.first_engine.empty();
        const Rank rank = is_own ? Rank{Role::first_engine, tags.number, "", games_}
                                 : Rank{Role::white, round, record.tag("GameStartTime"), games_};
        Rank& earliest =
            earliest_.try_emplace(is_own ? tags.first_engine : std::string{record.tag("White")}, rank).first->second;
        earliest = std::min(earliest, rank);
    }

    // `first` may be empty.
    void sort(Standings& standings, const std::string& first) const {
        standings.sort_by([&](const std::string& name) {
            Rank rank = earliest_.contains(name) ? earliest_.at(name) : Rank{Role::other, 0, "", 0};
            // A runner that numbers no rounds writes games as they end, so their places say nothing: the names decide.
            if (!rounds_differ_ && std::get<Role>(rank) == Role::white) std::get<3>(rank) = 0;
            return std::tuple{name != first, rank, name};
        });
    }

private:
    enum class Role : std::uint8_t { first_engine, white, other };
    // After the role: the game's number or round, its time of start, and its place among all games.
    using Rank = std::tuple<Role, std::int64_t, std::string, std::int64_t>;

    std::map<std::string, Rank> earliest_;
    std::int64_t games_ = 0;
    std::int64_t last_round_ = 0;
    bool rounds_differ_ = false;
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

// Finds the pairs among other runners' games, whatever their order: one opening, with the colours swapped.
// Round alone does not tell, as cutegames writes 1 for every game, and cutechess-cli may give each its own.
class Pairing {
public:
    void add(const Record& record, const GameResult& result, const std::string& path) {
        const auto [first, second] = std::minmax(result.white, result.black);
        const std::string round{record.tag("Round")};
        const bool has_round = !round.empty() && round != "?" && round != "-";
        // Only the file tells one match's rounds from another's.
        Games& games = by_round_[{first, second, opening_text(record)}][has_round ? round + " " + path : ""];
        games[first == result.white ? 0 : 1].push_back(result);
    }

    void add_pairs_to(Standings& standings) {
        Dice dice{1};
        const auto take_pairs = [&](Games& games) {
            // Where several games fit, any partner is as good as another, if neither its result nor its place decides.
            for (std::vector<GameResult>& results : games) {
                std::ranges::sort(results, {}, [](const GameResult& game) {
                    return std::pair{game.white_half_points, game.course};
                });
                shuffle_portably(results, dice);
            }
            for (; !games[0].empty() && !games[1].empty(); games[0].pop_back(), games[1].pop_back()) {
                standings.add_pair(games[0].back(), games[1].back());
            }
        };
        for (auto& [meeting, rounds] : by_round_) {
            Games left;
            for (auto& [round, games] : rounds) {
                if (!round.empty()) take_pairs(games);
                for (const std::size_t side : {0U, 1U})
                    left[side].insert(left[side].end(), games[side].begin(), games[side].end());
            }
            // Games from the start have nothing in common but a round.
            if (!meeting[2].empty()) take_pairs(left);
        }
    }

private:
    using Games = std::array<std::vector<GameResult>, 2>;  // with the name that sorts first as White, and as Black
    using Meeting = std::array<std::string, 3>;            // both names, and the opening: empty for none

    std::map<Meeting, std::map<std::string, Games>> by_round_;
};

void print_report(const Config& config, const Standings& standings, Console& console) {
    if (standings.games() == 0) throw std::runtime_error{"there is no finished game to report on"};
    if (!config.report_first.empty() && standings.players()[0].name != config.report_first)
        throw std::runtime_error{"there is no game of " + quote(config.report_first)};
    Scoreboard scoreboard = config.scoreboard;
    if (scoreboard.sprt && standings.players().size() != 2)
        throw std::runtime_error{"-sprt needs the games of exactly two engines"};
    const std::int64_t unpaired = standings.games() - 2 * standings.count(Unit::pair);
    if (2 * unpaired > standings.games()) scoreboard.unit = Unit::game;
    if (scoreboard.unit == Unit::pair && unpaired > 0)
        console.warn(fmt::format("{} games lack the other of their pair, and do not count for Elo", unpaired));
    console.result(scoreboard.summary(standings));
}

}  // namespace

bool report_on_files(const Config& config, Console& console) {
    std::vector<Source> sources;
    sources.reserve(config.report_files.size());
    for (const std::string& path : config.report_files) sources.push_back({path});
    Inputs inputs{std::move(sources), config.reading};
    Standings standings;
    Audit audit;
    Pairing pairing;
    PlayerOrder order;
    std::int64_t unfinished = 0;
    bool is_sound = true;
    while (auto input = inputs.next()) {
        Result<Record>& record = input->entry.record;
        const MatchTags tags = record ? read_match_tags(*record) : MatchTags{};
        const auto result = record ? result_of(input->entry, tags) : std::nullopt;
        if (!result) {
            if (record) ++unfinished;
        } else if (result->white.empty() || result->black.empty() || result->white == result->black) {
            record = Error{"the game needs White and Black tags with different names"};
        } else if (audit.add(tags, *result, record->game.rules(),
                             fmt::format("{}:{}", input->file, input->entry.line))) {
            order.add(*record, tags);
            standings.add(*result);
            if (tags.run.empty()) {
                pairing.add(*record, *result, input->file);
            } else {
                standings.pair_up(*result, fmt::format("{} {}", tags.run, record->tag("Round")));
            }
        }
        if (!record) is_sound = false;
        console.note(input->notes(false));
    }
    console.note(inputs.last_notices());

    if (!audit.mix_up().empty() && !config.report_merges)
        throw std::runtime_error{audit.mix_up() + "; report on them apart, or add merge=true to -report"};
    for (const std::string& warning : audit.warnings()) console.warn(warning);
    if (unfinished > 0) console.warn(fmt::format("left out {} unfinished games", unfinished));
    order.sort(standings, config.report_first);
    pairing.add_pairs_to(standings);
    print_report(config, standings, console);
    return is_sound;
}

}  // namespace merel::match
