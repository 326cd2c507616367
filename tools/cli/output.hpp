#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "engine/platform/atomic_file.hpp"
#include "tools/cli/flags.hpp"

namespace merel {

// What --output names; empty for standard output. Unless there is a --format, it throws UsageError for the extension
// of a format that is not among `written`, such as {"jsonl", "csv"}.
[[nodiscard]] std::string read_output_path(const Flags& flags, std::initializer_list<std::string_view> written);

// Standard output, or a file that keeps its old contents until commit(), also if a signal ends the program.
// Throws std::system_error if it cannot be written, and so should be made before the work.
class Output {
public:
    // An empty path means standard output.
    explicit Output(std::string path);
    ~Output();
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;

    void write(std::string_view text);
    void flush();
    void commit();
    // From now on a signal leaves what has been flushed, and says where. `what` is a plural, such as "rows".
    void keep_if_stopped(std::string_view what);

    [[nodiscard]] const std::string& path() const { return path_; }
    // Where the text is until commit(); empty for standard output, a pipe or a device.
    [[nodiscard]] const std::string& unfinished_path() const { return unfinished_path_; }

private:
    std::string path_;
    std::string unfinished_path_;
    std::optional<platform::AtomicFile> file_;
    std::string buffer_;
    std::string last_words_;
};

}  // namespace merel
