#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "protocol/record/record.hpp"

namespace merel::match {

// Results are for the engine that came first on the command line, which a report has to work out from the games.
// Merel's own say so. Other runners begin with that engine as White, so theirs go by round and time of start.
class PlayerOrder {
public:
    void add(const Record& record);
    [[nodiscard]] std::vector<std::string> names() const;

private:
    // The round, the time of start, and the game's place among all that were added.
    using Debut = std::tuple<std::int64_t, std::string, std::int64_t>;

    std::map<std::string, Debut> debuts_;
    std::int64_t games_ = 0;
    std::int64_t last_round_ = 0;
    bool rounds_differ_ = false;
};

}  // namespace merel::match
