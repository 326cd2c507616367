#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/resumable_output.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/inputs.hpp"

namespace merel::analyse {

// Writes results to the output, and faults, progress and the summary to standard error.
class ReviewWriter {
public:
    ReviewWriter(const Format& format, ResumableOutput& output, bool quiet);

    // A bad entry has no findings.
    void show(InputEntry input, std::vector<Finding> findings, Preceding preceding, const Progress& progress);
    // For an entry that an earlier run has written.
    void count_resumed(const InputEntry& input);
    void show_progress(std::size_t positions);
    void note(std::string_view lines);
    void show_summary();

    [[nodiscard]] std::size_t refused() const { return refused_; }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] double seconds() const;

    const Format& format_;
    ResumableOutput& output_;
    bool quiet_;
    Console console_;
    bool shares_terminal_;  // with the progress line
    Clock::time_point start_ = Clock::now();
    std::size_t positions_ = 0;
    std::size_t exact_ = 0;
    std::size_t games_ = 0;
    std::size_t refused_ = 0;
    std::size_t resumed_ = 0;
    std::optional<Rules> estimated_;  // those of a game that tables could have judged exactly
};

}  // namespace merel::analyse
