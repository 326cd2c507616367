#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <deque>
#include <filesystem>
#include <sstream>

#include "engine/platform/environment.hpp"
#include "engine/platform/paths.hpp"
#include "protocol/client/fault.hpp"
#include "protocol/client/platform/error_tail.hpp"
#include "protocol/client/platform/process.hpp"
#include "protocol/text/words.hpp"

// What Process and ErrorTail do alike on every system.
namespace merel::client {

// execvp would do the search, but it hands a file that is no program to the shell.
std::optional<std::string> find_program(const Program& program) {
    namespace fs = std::filesystem;
    std::vector<fs::path> folders{program.directory, ""};
    if (!fs::path{program.path}.has_parent_path()) {
        for (fs::path& folder : platform::folders_in_variable("PATH")) folders.push_back(std::move(folder));
    }
    for (const fs::path& folder : folders) {
        for (const std::string& name : {program.path + platform::program_suffix, program.path}) {
            std::error_code unreadable;
            if (fs::is_regular_file(folder / name, unreadable)) return platform::absolute_path(folder / name).string();
        }
    }
    return std::nullopt;
}

std::string Process::require_program(const Program& program) {
    if (std::error_code unreadable;
        !program.directory.empty() && !std::filesystem::is_directory(program.directory, unreadable)) {
        throw Fault{FaultKind::crash, fmt::format("there is no folder '{}' to run it in", program.directory)};
    }
    const auto file = find_program(program);
    if (!file) throw Fault{FaultKind::crash, fmt::format("cannot run '{}': there is no such program", program.path)};
    return *file;
}

ErrorTail::ErrorTail(const std::string& file) {
    if (!file.empty()) copy_ = platform::File{file, platform::File::Mode::append, "cannot write '" + file + "'"};
    reader_ = std::thread{[this] {
        for (bool goes_on = true; goes_on;) {
            goes_on = await_bytes();
            const std::lock_guard lock{mutex_};
            drain();
        }
    }};
}

ErrorTail::~ErrorTail() {
    stop_.request();
    reader_.join();
}

// It takes no more than a pipe can hold, or a child that never stops writing would keep it here.
void ErrorTail::drain() {
    constexpr std::size_t kept_bytes = 2000;
    std::array<char, 16384> chunk;
    for (int reads = 0; reads < 64; ++reads) {
        const std::string_view bytes{chunk.data(), read_waiting(chunk)};
        if (bytes.empty()) return;
        // A full disk is no fault of the engine's.
        if (copy_.number() >= 0) static_cast<void>(platform::write_all(copy_.number(), bytes));
        tail_ += bytes;
        if (tail_.size() > kept_bytes) tail_.erase(0, tail_.size() - kept_bytes);
    }
}

std::string ErrorTail::last_lines() {
    constexpr std::size_t most_lines = 10;
    const std::lock_guard lock{mutex_};
    drain();
    std::deque<std::string> lines;
    std::istringstream text{tail_};
    for (std::string line; std::getline(text, line);) {
        if (line.ends_with('\r')) line.pop_back();
        if (!trimmed(line).empty()) lines.push_back(line);
        if (lines.size() > most_lines) lines.pop_front();
    }
    return lines.empty() ? "" : fmt::format("\nIts standard error ends with:\n  {}", fmt::join(lines, "\n  "));
}

std::string Process::last_errors() const { return errors_->last_lines(); }

}  // namespace merel::client
