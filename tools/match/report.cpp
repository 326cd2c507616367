#include "tools/match/report.hpp"

#include <fmt/core.h>

#include <map>

#include "protocol/notation.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/record/reader.hpp"
#include "tools/match/game_record.hpp"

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

    bool print(Scoreboard scoreboard) {
        if (repeats_ > 0) console_.warn(fmt::format("left out {} games that were counted already", repeats_));
        if (unfinished_ > 0) console_.warn(fmt::format("left out {} unfinished games", unfinished_));
        if (standings_.games() == 0) throw std::runtime_error{"there is no finished game to report on"};
        if (scoreboard.sprt && standings_.players().size() != 2) {
            throw std::runtime_error{"-sprt needs the games of exactly two engines"};
        }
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
    void refuse(const std::string& message) {
        console_.progress(fmt::format("merel: {}\n", message));
        is_sound_ = false;
    }

    std::optional<Error> add(const Record& record, const std::string& path) {
        auto result = result_of(record);
        if (!result) {
            ++unfinished_;
            return std::nullopt;
        }
        if (result->white.empty() || result->black.empty() || result->white == result->black) {
            return Error{"the game needs White and Black tags with different names"};
        }
        const std::string id{record.tag(match_id_tag)};
        const std::int64_t number = game_number_of(record);
        if (!id.empty() && number != 0 && !numbers_[id].insert(number).second) {
            ++repeats_;
            return std::nullopt;
        }
        // Without an id, only the file tells one match's rounds from another's.
        if (id.empty() && !result->round.empty()) result->round += " " + path;
        // Results are for the first player, which must not depend on which game happened to end first.
        if (record.tag(first_engine_tag) == result->black) standings_.enter(result->black);
        standings_.add(*result);
        return std::nullopt;
    }

    Console& console_;
    Standings standings_{true};
    std::map<std::string, std::set<std::int64_t>> numbers_;  // of the games counted, by match
    std::int64_t repeats_ = 0;
    std::int64_t unfinished_ = 0;
    bool is_sound_ = true;
};

}  // namespace

bool report_on_files(const Config& config, Console& console) {
    Survey survey{console};
    for (const std::string& path : config.report_files) survey.read(path);
    return survey.print(config.scoreboard);
}

bool write_openings(const Config& config, Console& console) {
    Openings openings{config.openings, config.rules, config.seed};
    // Before the file is touched, in case there is none.
    static_cast<void>(openings.at(0));
    const OutputFile file{config.openings_output};
    file.truncate(0);
    std::int64_t written = 0;
    for (; written != openings.size(); ++written) {
        const Game& opening = openings.at(written);
        // Only asking for one more shows that a generator has run out.
        if (written == openings.size()) break;
        file.append(config.openings_as_pgn ? to_pgn({.game = opening}) : to_text(opening.current()) + "\n");
    }
    console.progress(fmt::format("Wrote {} openings to {}\n", written, config.openings_output));
    const bool has_all = written == config.openings.count.value_or(written);
    if (!has_all) console.warn("there are no more of that kind");
    return has_all;
}

}  // namespace merel::match
