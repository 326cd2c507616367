#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "engine/platform/atomic_file.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/cli/console.hpp"

namespace merel::analyse {

// Standard output, or a file that keeps its old contents until commit(), also if a signal ends the program.
// Throws std::system_error if it cannot be written.
class Output {
public:
    // An empty path means standard output. Nothing is opened until there is something to write.
    explicit Output(std::string path) : path_(std::move(path)) {}
    ~Output();
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;

    void write(std::string_view text);
    void flush();
    void commit();

    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
    std::string unfinished_path_;
    std::optional<platform::AtomicFile> file_;
    std::string buffer_;
};

// Writes results to their file or to standard output, and faults and progress to standard error.
// Throws std::system_error if results cannot be written.
class ReviewWriter {
public:
    // An empty path means standard output. A file is replaced by finish(), and only if some entry was analysed.
    ReviewWriter(const Format& format, std::string path, bool quiet);

    void show(const Review& review);
    void show_progress(std::size_t positions);
    void warn(std::string_view message);
    void finish();

    [[nodiscard]] std::size_t refused() const { return refused_; }

private:
    using Clock = std::chrono::steady_clock;

    void write(std::string_view text);
    [[nodiscard]] double seconds() const;

    const Format& format_;
    std::unique_ptr<Document> document_;  // if the format has one
    Output output_;
    bool quiet_;
    Console console_;
    bool shares_terminal_;  // with the progress line
    bool has_written_ = false;
    Clock::time_point start_ = Clock::now();
    std::size_t last_count_ = 0;
    bool after_position_ = false;
    std::size_t positions_ = 0;
    std::size_t exact_ = 0;
    std::size_t games_ = 0;
    std::size_t refused_ = 0;
    std::optional<Rules> estimated_;  // those of a game that was judged by estimates
};

}  // namespace merel::analyse
