#pragma once

#include <iosfwd>
#include <mutex>
#include <optional>
#include <string_view>

#include "tools/match/log_file.hpp"

namespace merel::match {

// Where a match speaks. Any thread may call it, and everything is flushed at once. Much of the text comes from engines
// and files, so control characters are taken out.
class Console {
public:
    Console(std::ostream& results, std::ostream& progress) : results_(results), progress_(progress) {}

    // Call these before there are other threads.
    void copy_to(const std::string& log_file, bool append, bool compress) { log_.emplace(log_file, append, compress); }
    void keep_warnings_on_one_line() { joins_warnings_ = true; }

    // These take whole lines, each with its "\n".
    void result(std::string_view lines) { write(&results_, lines); }
    void progress(std::string_view lines) { write(&progress_, lines); }
    // To the log alone.
    void log(std::string_view lines) { write(nullptr, lines); }

    void warn(std::string message);

private:
    void write(std::ostream* stream, std::string_view lines);

    std::ostream& results_;
    std::ostream& progress_;
    std::optional<LogFile> log_;
    bool joins_warnings_ = false;
    std::mutex mutex_;
};

}  // namespace merel::match
