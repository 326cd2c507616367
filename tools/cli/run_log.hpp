#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

#include "engine/tables/tablebase_cache.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/inputs.hpp"

namespace merel {

// What a run through the entries of an input says on standard error. For one thread at a time.
class RunLog {
public:
    // `flush` sends out the results so far, so that a note comes after them.
    RunLog(const Flags& flags, tables::TablebaseCache& tables, std::function<void()> flush);

    // These take whole lines. --quiet leaves out the remarks.
    void note(std::string_view lines);
    void remark(std::string_view lines) { note(quiet_ ? "" : lines); }
    // The reader's notes on the entry, and its error if it is a bad one.
    void note_entry(const InputEntry& input);
    void note_damaged_tables();
    // Takes the progress line out of their way.
    void begin_results();
    // For when no further result is ready. It flushes, as a script may be waiting for the last one, names damaged
    // tables and shows the progress.
    void catch_up(std::size_t positions);

    // "3 positions in 0.2 s<details>; refused 1 entry"
    [[nodiscard]] std::string tally(std::string_view details = {}) const;
    [[nodiscard]] int exit_status() const { return refused_ == 0 ? exit_done : exit_failed; }

private:
    tables::TablebaseCache& tables_;
    std::function<void()> flush_;
    bool quiet_;
    bool shares_terminal_;  // the results and the progress line do
    Console console_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::size_t positions_ = 0;
    std::size_t refused_ = 0;
};

}  // namespace merel
