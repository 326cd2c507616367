#pragma once

#include <functional>
#include <optional>
#include <string>

#include "protocol/record/record.hpp"
#include "tools/match/config.hpp"
#include "tools/match/console.hpp"
#include "tools/match/files.hpp"

namespace merel::match {

// A match's PGN file. It is also the match's only saved state, so the two cannot disagree after a crash.
class Archive {
public:
    // Locks the file, and removes a game that was cut off at its end. With no file in the config it keeps nothing.
    // On resuming, calls `on_game` for each game of this match that the file holds.
    Archive(const Config& config, std::string id, Console& console, const std::function<void(const Record&)>& on_game);

    // The match's own id, with a number added if the file holds earlier runs of the same match.
    [[nodiscard]] const std::string& id() const { return id_; }
    void add(const Record& record);

private:
    std::string id_;
    std::optional<OutputFile> file_;
    bool replaces_ = false;  // the old games stay until there is a new one
};

}  // namespace merel::match
