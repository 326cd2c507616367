#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "tools/match/identity.hpp"

// Playing a match into one file several times makes several runs. The games of the Nth have ".N" after their MatchId.
namespace merel::match {

struct Run {
    std::string setup;  // empty if only Merel 1.0 has written to it
    bool is_announced = false;
    bool has_games = false;
};

struct Runs {
    std::map<std::int64_t, Run> by_number;  // of one match
    bool has_records = false;               // the file holds more than remarks, be it of this match or not
};

[[nodiscard]] std::string run_id(const std::string& match, std::int64_t number);

// A line that PGN readers skip. It shows that a run has begun, even if none of its games ever ends.
[[nodiscard]] std::string announcement(const Identity& run);

// Looks at tags and announcements alone, which is quick enough to do before every match. Reads up to `size` bytes.
[[nodiscard]] Runs find_runs(const std::string& path, const std::string& match, std::uint64_t size);

}  // namespace merel::match
