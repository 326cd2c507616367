#pragma once

#include <iosfwd>
#include <mutex>
#include <optional>
#include <string_view>

#include "tools/match/files.hpp"

namespace merel::match {

// Where a match speaks. Any thread may call it, and everything is flushed at once.
class Console {
public:
    Console(std::ostream& results, std::ostream& progress) : results_(results), progress_(progress) {}

    // Call it before there are other threads.
    void copy_to(const std::string& log_file, bool append);

    // These take whole lines, each with its "\n".
    void result(std::string_view lines) { write(results_, lines); }
    void progress(std::string_view lines) { write(progress_, lines); }

    void warn(std::string_view message);
    // To the log alone.
    void log(std::string_view lines) const;

private:
    void write(std::ostream& stream, std::string_view lines);

    std::ostream& results_;
    std::ostream& progress_;
    std::optional<OutputFile> log_;
    std::mutex mutex_;
};

}  // namespace merel::match
