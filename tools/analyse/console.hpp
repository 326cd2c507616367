#pragma once

#include <chrono>
#include <string>

#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/output.hpp"

namespace merel::analyse {

// Writes results to their file or to standard output, and faults and progress to standard error.
// Throws std::system_error if results cannot be written.
class Console {
public:
    // An empty path means standard output. A file is replaced by finish(), and only if some entry was analysed.
    Console(const Format& format, std::string path, bool quiet);

    void show(const Review& review);
    void show_progress(std::size_t positions);
    void warn(std::string_view message);
    void finish();

    [[nodiscard]] std::size_t refused() const { return refused_; }

private:
    using Clock = std::chrono::steady_clock;

    void write(std::string_view text);
    void erase_progress();
    [[nodiscard]] double seconds() const;

    const Format& format_;
    Output output_;
    bool quiet_;
    bool on_terminal_;
    bool has_written_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point last_progress_ = start_;
    std::size_t last_count_ = 0;
    bool progress_shown_ = false;
    bool after_position_ = false;
    std::size_t positions_ = 0;
    std::size_t exact_ = 0;
    std::size_t games_ = 0;
    std::size_t refused_ = 0;
};

}  // namespace merel::analyse
