#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "protocol/record/record.hpp"
#include "tools/match/statistics/standings.hpp"

namespace merel::match {

// Finds the pairs among other runners' games, whatever their order: one opening, with the colours swapped.
// Round alone does not tell, as cutegames writes 1 for every game, and cutechess-cli may give each its own.
class Pairing {
public:
    void add(const Record& record, const GameResult& result, const std::string& path);
    void add_pairs_to(Standings& standings);

private:
    using Games = std::array<std::vector<GameResult>, 2>;  // with the name that sorts first as White, and as Black
    using Meeting = std::array<std::string, 3>;            // both names, and the opening: empty for none

    std::map<Meeting, std::map<std::string, Games>> by_round_;
};

}  // namespace merel::match
