#pragma once

#include <mutex>
#include <span>
#include <string>
#include <thread>

#include "engine/platform/file.hpp"
#include "protocol/client/platform/interruption.hpp"

namespace merel::client {

// A child's standard error. A thread keeps reading it, so that the child never waits, and remembers its end.
class ErrorTail {
public:
    // All of it is also appended to `file`, unless that is empty. Throws std::system_error.
    explicit ErrorTail(const std::string& file);
    ~ErrorTail();
    ErrorTail(const ErrorTail&) = delete;
    ErrorTail& operator=(const ErrorTail&) = delete;

    // For the child to write to.
    [[nodiscard]] int descriptor() const { return pipe_.write_end.number(); }
    // The last few lines so far, as Process::last_errors() gives them.
    [[nodiscard]] std::string last_lines();

private:
    void drain();
    // These two are each system's own. The first is false once stop_ has been requested, and the second never waits.
    [[nodiscard]] bool await_bytes() const;
    [[nodiscard]] std::size_t read_waiting(std::span<char> bytes) const;

    platform::File copy_;
    platform::Pipe pipe_;
    Interruption stop_;
    std::mutex mutex_;
    std::string tail_;
    std::thread reader_;
};

}  // namespace merel::client
