#include "tools/match/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "protocol/notation/notation.hpp"
#include "protocol/record/reader.hpp"
#include "tools/match/game_record.hpp"
#include "tools/match/pairing.hpp"
#include "tools/match/player_order.hpp"

namespace merel::match {
namespace {

class Survey {
public:
    explicit Survey(Console& console) : console_(console) {}

    void read(const std::string& path) {
        try {
            std::ifstream input = open_to_read(path);
            RecordReader reader{input};
            while (const auto entry = reader.next()) {
                const auto fault = entry->record ? add(*entry->record, path) : entry->record.error();
                if (fault) refuse(fmt::format("{}:{}: {}", path, entry->line, fault->message));
            }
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
        console_.progress(fmt::format("merel: {}\n", message));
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
    Survey survey{console};
    for (const std::string& path : config.report_files) survey.read(path);
    return survey.print(config.scoreboard, config.report_first);
}

}  // namespace merel::match
