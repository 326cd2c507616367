#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/platform/file.hpp"
#include "tools/cli/output.hpp"

namespace merel::analyse {

// How much of the input an output stands for.
struct Progress {
    std::size_t entries = 0;
    std::uint64_t input_hash = 0;  // of those entries

    bool operator==(const Progress&) const = default;
};

// An output whose finished entries outlive the program, however it ends. They go to FILE.part, which becomes FILE at
// commit(). The log, .FILE.resume, holds the settings, an empty line, and then a checkpoint after each write: the
// Progress, the bytes written and their hash. Only what a checkpoint vouches for is believed.
//
// Standard output, a pipe or a device is only written to. Throws std::runtime_error.
class ResumableOutput {
public:
    // `settings` has a line for all that the text depends on, such as "--depth 8". With `resumes`, it goes on from
    // where a run with the same settings stopped. Otherwise that run's text is moved out of the way.
    ResumableOutput(std::string path, std::string settings, bool resumes);
    ~ResumableOutput();
    ResumableOutput(const ResumableOutput&) = delete;
    ResumableOutput& operator=(const ResumableOutput&) = delete;

    [[nodiscard]] static std::filesystem::path part_path_of(const std::filesystem::path& path);

    [[nodiscard]] const std::string& path() const { return path_; }
    // What the earlier run had done.
    [[nodiscard]] const Progress& resumed() const { return resumed_; }
    // For a run that cannot go on from that one.
    [[noreturn]] void refuse(std::string_view begun_with) const;

    // The text of whole entries, and the progress after them.
    void write(std::string_view text, const Progress& progress);
    void flush();
    // With `keeps_log`, resuming the finished file will cost nothing.
    void commit(std::string_view ending, bool keeps_log);
    // Leaves FILE as it was, and no other.
    void discard();

private:
    void open_part();
    [[nodiscard]] bool resume();
    void set_aside();
    void mark_worth_keeping();

    std::string path_;
    std::string settings_;
    std::optional<Output> direct_;
    std::filesystem::path target_;  // where the path's links lead
    std::string part_path_;
    platform::File part_;
    platform::File log_;
    std::uint64_t checked_bytes_ = 0;  // of the part
    Progress resumed_;
    Progress progress_;
    std::string buffer_;
    std::string advice_;  // how to go on; empty while the part holds nothing of worth
    bool has_written_ = false;
};

}  // namespace merel::analyse
