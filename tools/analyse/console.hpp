#pragma once

#include <chrono>
#include <cstdio>
#include <string>

#include "tools/analyse/formats/formats.hpp"

namespace merel::analyse {

// Writes results to their file or to standard output, and faults and progress to standard error.
// Throws std::system_error if results cannot be written.
class Console {
public:
    // An empty path means standard output. The file is not touched until there is something to write.
    Console(const Format& format, std::string path, bool quiet);
    ~Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    void show(const Review& review);
    void show_progress(std::size_t positions);
    void warn(std::string_view message);
    void finish();

    [[nodiscard]] std::size_t refused() const { return refused_; }

private:
    using Clock = std::chrono::steady_clock;

    void write(std::string_view text);
    void flush();
    void erase_progress();
    [[noreturn]] void fail() const;
    [[nodiscard]] double seconds() const;

    const Format& format_;
    std::string path_;
    bool quiet_;
    bool on_terminal_;
    std::FILE* file_ = nullptr;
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
