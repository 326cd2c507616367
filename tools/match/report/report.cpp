#include "tools/match/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "tools/cli/inputs.hpp"
#include "tools/match/report/audit.hpp"
#include "tools/match/report/pairing.hpp"

namespace merel::match {
namespace {

// Results are for the engine that came first on the command line, which a report has to work out from the games.
// Merel's own say so. Other runners begin with that engine as White, so theirs go by round and time of start.
class PlayerOrder {
public:
    void add(const Record& record, const MatchTags& tags);
    // `first` may be empty.
    [[nodiscard]] std::vector<std::string> names(const std::string& first) const;

private:
    struct Appearance {
        enum Role : std::uint8_t { first_engine, white, other } role = other;
        std::int64_t round = 0;  // for a first engine, the game's number
        std::string start_time;
        std::int64_t place = 0;  // among all games that were added

        [[nodiscard]] auto rank() const { return std::tie(role, round, start_time, place); }
    };

    std::map<std::string, Appearance> earliest_;
    std::int64_t games_ = 0;
    std::int64_t last_round_ = 0;
    bool rounds_differ_ = false;
};

void PlayerOrder::add(const Record& record, const MatchTags& tags) {
    const std::string_view round_text = record.tag("Round");
    const auto number =
        parse_integer(round_text.substr(0, round_text.find('.')), "", 0, std::numeric_limits<std::int64_t>::max());
    const std::int64_t round = number ? *number : 0;
    if (games_++ > 0 && round != last_round_) rounds_differ_ = true;
    last_round_ = round;

    for (const std::string_view side : {"White", "Black"}) {
        const std::string name{record.tag(side)};
        Appearance appearance;
        if (tags.first_engine == name) {
            appearance = {Appearance::first_engine, tags.number, "", games_};
        } else if (side == "White" && tags.first_engine.empty()) {
            appearance = {Appearance::white, round, std::string{record.tag("GameStartTime")}, games_};
        }
        if (Appearance& earliest = earliest_[name]; appearance.rank() < earliest.rank()) earliest = appearance;
    }
}

std::vector<std::string> PlayerOrder::names(const std::string& first) const {
    if (!first.empty() && !earliest_.contains(first)) throw std::runtime_error{"there is no game of " + quote(first)};
    std::vector<std::string> names;
    names.reserve(earliest_.size());
    for (const auto& player : earliest_) names.push_back(player.first);
    std::ranges::stable_sort(names, {}, [&](const std::string& name) {
        const auto& [role, round, start_time, place] = earliest_.at(name);
        // A runner that numbers no rounds writes games as they end, so their places say nothing: the names decide.
        return std::tuple{name != first, role, round, start_time,
                          rounds_differ_ || role != Appearance::white ? place : 0};
    });
    return names;
}

class ResultCollector {
public:
    ResultCollector(const Config& config, Console& console) : config_(config), console_(console) {}

    void read() {
        std::vector<Source> sources;
        sources.reserve(config_.report_files.size());
        for (const std::string& path : config_.report_files) sources.push_back({path});
        Inputs inputs{std::move(sources), config_.reading};
        while (auto input = inputs.next()) {
            if (input->entry.record) {
                if (auto fault = add(input->entry, input->file)) input->entry.record = std::move(*fault);
            }
            if (!input->entry.record) is_sound_ = false;
            console_.note(input->notes(false));
        }
        console_.note(inputs.last_notices());
    }

    bool print() {
        if (!audit_.mix_up().empty() && !config_.report_merges) {
            throw std::runtime_error{audit_.mix_up() + "; report on them apart, or add merge=true to -report"};
        }
        for (const std::string& warning : audit_.warnings()) console_.warn(warning);
        if (unfinished_ > 0) console_.warn(fmt::format("left out {} unfinished games", unfinished_));
        if (standings_.games() == 0) throw std::runtime_error{"there is no finished game to report on"};
        Scoreboard scoreboard = config_.scoreboard;
        if (scoreboard.sprt && standings_.players().size() != 2) {
            throw std::runtime_error{"-sprt needs the games of exactly two engines"};
        }
        standings_.reorder(order_.names(config_.report_first));
        pairing_.add_pairs_to(standings_);
        const std::int64_t unpaired = standings_.games() - 2 * standings_.count(Unit::pair);
        if (2 * unpaired > standings_.games()) scoreboard.unit = Unit::game;
        if (scoreboard.unit == Unit::pair && unpaired > 0) {
            console_.warn(fmt::format("{} games lack the other of their pair, and do not count for Elo", unpaired));
        }
        console_.result(scoreboard.summary(standings_));
        return is_sound_;
    }

private:
    std::optional<Error> add(const Entry& entry, const std::string& path) {
        const Record& record = *entry.record;
        const MatchTags tags = read_match_tags(record);
        const auto result = result_of(entry, tags);
        if (!result) {
            ++unfinished_;
            return std::nullopt;
        }
        if (result->white.empty() || result->black.empty() || result->white == result->black) {
            return Error{"the game needs White and Black tags with different names"};
        }
        if (!audit_.add(tags, *result, fmt::format("{}:{}", path, entry.line))) return std::nullopt;
        order_.add(record, tags);
        standings_.add(*result);
        if (tags.run.empty()) {
            pairing_.add(record, *result, path);
        } else {
            standings_.pair_up(*result, fmt::format("{} {}", tags.run, record.tag("Round")));
        }
        return std::nullopt;
    }

    const Config& config_;
    Console& console_;
    Standings standings_;
    Audit audit_;
    Pairing pairing_;
    PlayerOrder order_;
    std::int64_t unfinished_ = 0;
    bool is_sound_ = true;
};

}  // namespace

bool report_on_files(const Config& config, Console& console) {
    ResultCollector collector{config, console};
    collector.read();
    return collector.print();
}

}  // namespace merel::match
