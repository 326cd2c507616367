#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/match/stored_game.hpp"

namespace merel::match {

// Checks that the games of a report belong together, and that they are all there, each once.
class Audit {
public:
    // False if the game has been added before. `place` is its file and line.
    [[nodiscard]] bool add(const MatchTags& tags, const GameResult& result, const Rules& rules,
                           const std::string& place);

    // The first sign that one name stands for different engines, or that the rules differ; empty if there is none.
    [[nodiscard]] const std::string& mix_up() const { return mix_up_; }
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    struct Run {
        std::map<std::int64_t, std::set<std::uint64_t>> versions;  // of each game, by its number
        std::int64_t scheduled = 0;
        std::map<int, std::set<std::int64_t>> shards;  // those that were seen, by how many there are
    };
    struct Sighting {
        EngineId engine;
        std::string match;
        std::string setup;
        std::string place;
    };

    void check_engine(const std::string& name, const Sighting& sighting);

    std::map<std::string, Run> runs_;
    // By name, and then by how much the release that wrote the game recorded.
    std::map<std::string, std::map<int, Sighting>> first_sightings_;
    std::set<std::string> upgraded_;
    std::optional<std::pair<Rules, std::string>> first_rules_;  // and their place
    std::string mix_up_;
    std::int64_t copies_ = 0;
    std::int64_t replays_ = 0;
};

}  // namespace merel::match
