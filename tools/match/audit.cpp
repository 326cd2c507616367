#include "tools/match/audit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace merel::match {
namespace {

// The numbers from 1 to `last` that are not among `present`, as in "2, 5-7". Empty if there is none.
std::string gaps_in(std::set<std::int64_t> present, std::int64_t last) {
    constexpr std::size_t most_shown = 8;
    std::vector<std::string> gaps;
    present.insert(last + 1);
    std::int64_t next = 1;
    for (const std::int64_t number : present) {
        if (number > next)
            gaps.push_back(number == next + 1 ? fmt::to_string(next) : fmt::format("{}-{}", next, number - 1));
        next = number + 1;
    }
    if (gaps.size() > most_shown) {
        gaps.resize(most_shown);
        gaps.emplace_back("...");
    }
    return fmt::to_string(fmt::join(gaps, ", "));
}

}  // namespace

void Audit::check_engine(const std::string& name, const Sighting& sighting) {
    const EngineId& now = sighting.engine;
    const int detail = !now.build.empty() ? 2 : !sighting.setup.empty() ? 1 : 0;
    std::map<int, Sighting>& firsts = first_sightings_[name];
    firsts.try_emplace(detail, sighting);
    for (const auto& [first_detail, first] : firsts) {
        const EngineId& then = first.engine;
        std::string difference;
        if (!then.build.empty() && !now.build.empty()) {
            if (then.settings != now.settings) difference = "their options, limits or arguments differ";
            if (then.build != now.build) difference = "their builds differ";
        } else if (first.match == sighting.match && !first.setup.empty() && detail > 0 &&
                   first.setup != sighting.setup) {
            difference = "their EngineSetup differs";
        } else if (!then.id_name.empty() && !now.id_name.empty() && then.id_name != now.id_name) {
            // A later release has resumed the match, as it may.
            if (first_detail != detail && first.match == sighting.match) {
                upgraded_.insert(name);
            } else {
                difference = fmt::format("one is {} and the other {}", quote(then.id_name), quote(now.id_name));
            }
        }
        if (difference.empty() || !mix_up_.empty()) continue;
        mix_up_ = fmt::format("different engines play as {} at {} and at {}: {}", name, first.place, sighting.place,
                              difference);
    }
}

bool Audit::add(const MatchTags& tags, const GameResult& result, const Rules& rules, const std::string& place) {
    if (!first_rules_) first_rules_ = {rules.normalised(), place};
    if (first_rules_->first != rules.normalised() && mix_up_.empty()) {
        mix_up_ = fmt::format("the games at {} and at {} have different rules", first_rules_->second, place);
    }
    Sighting sighting{tags.engines[0], tags.run.substr(0, tags.run.find('.')), tags.setup, place};
    check_engine(result.white, sighting);
    sighting.engine = tags.engines[1];
    check_engine(result.black, sighting);
    if (tags.run.empty()) return true;

    Run& run = runs_[tags.run];
    run.scheduled = std::max(run.scheduled, tags.scheduled);
    run.shards[tags.shard.count].insert(tags.shard.number);
    std::set<std::uint64_t>& versions = run.versions[tags.number];
    if (!versions.insert(result.course + result.white_half_points).second) {
        ++copies_;
        return false;
    }
    if (versions.size() == 2) ++replays_;
    return true;
}

std::vector<std::string> Audit::warnings() const {
    std::vector<std::string> warnings;
    if (copies_ > 0) warnings.push_back(fmt::format("left out {} games that were counted already", copies_));
    if (replays_ > 0)
        warnings.push_back(
            fmt::format("{} games were played more than once, with other turns, and count each time", replays_));
    if (runs_.size() > 1) warnings.push_back(fmt::format("the games are of {} different matches", runs_.size()));
    for (const std::string& name : upgraded_)
        warnings.push_back("the match was resumed with another version of " + name);
    for (const auto& [id, run] : runs_) {
        std::set<std::int64_t> numbers;
        for (const auto& game : run.versions) numbers.insert(numbers.end(), game.first);
        const std::int64_t games = std::max(run.scheduled, *numbers.rbegin());
        if (std::ssize(numbers) == games) continue;
        for (const auto& [count, seen] : run.shards) {
            if (std::ssize(seen) < count)
                warnings.push_back(
                    fmt::format("missing from match {}: shard {} of {}", id, gaps_in(seen, count), count));
        }
        warnings.push_back(fmt::format("missing from match {}: {} of {}{} games, numbered {}", id,
                                       games - std::ssize(numbers), run.scheduled < games ? "at least " : "", games,
                                       gaps_in(numbers, games)));
    }
    return warnings;
}

}  // namespace merel::match
