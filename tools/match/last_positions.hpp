#pragma once

#include <map>
#include <optional>
#include <string>

#include "tools/match/config.hpp"
#include "tools/match/files.hpp"

namespace merel::match {

// The file behind -epdout. With no file in the config it keeps nothing.
class LastPositions {
public:
    // Opens the file, and changes nothing yet.
    explicit LastPositions(const OutputPath& output);

    // For each game that was played before the match was resumed.
    void expect(const Setup& last);
    // Adds those of them that the file lacks, as it does after a kill between a game's two writes.
    void catch_up();
    void add(const Setup& last);

private:
    std::optional<OutputFile> file_;
    bool appends_;
    std::map<std::string, std::int64_t> missing_;  // how often, by line
};

}  // namespace merel::match
