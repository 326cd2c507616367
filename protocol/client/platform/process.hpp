#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/client/platform/interruption.hpp"

namespace merel::client {

// No part of this ever passes through a shell.
struct Program {
    std::string path;  // looked for in `directory`, then in the working folder, then on PATH
    std::vector<std::string> arguments;
    std::string directory;   // where it runs; empty for the working folder
    std::string error_file;  // its standard error is appended here; may be empty
};

// The file that `path` stands for; none if there is none.
[[nodiscard]] std::optional<std::string> find_program(const Program& program);

class ErrorTail;

// A child in a process group of its own (a job, on Windows), so that a terminal's Ctrl-C reaches only the parent. The
// whole group is killed with this object, or with the parent process however that ends. Boost.Process offers nothing
// for the latter. Linux also kills the child when the thread that started it ends.
class Process {
public:
    // Throws Fault if the program cannot be run, and std::system_error if the machine has no room for it.
    explicit Process(const Program& program);
    ~Process();

    // These two wait until the deadline at most, and throw Interrupted. `interruption` may be null.
    using Deadline = std::chrono::steady_clock::time_point;
    // False if it has not taken all by then.
    [[nodiscard]] bool write(std::string_view bytes, Deadline deadline, const Interruption* interruption) const;
    // None if nothing has come by then, and empty once its output has ended.
    [[nodiscard]] std::optional<std::string> read(Deadline deadline, const Interruption* interruption) const;
    void close_input();

    // The child and its descendants as they run now. Empty where the system has no /proc.
    [[nodiscard]] std::vector<Program> running_programs() const;
    // As in "exited with status 3", for a child whose output has ended.
    [[nodiscard]] std::string describe_end() const;
    // The end of its standard error, in the form of Fault::clues(); empty if it wrote none.
    [[nodiscard]] std::string last_errors() const;

private:
    struct System;

    // The file to run. Throws Fault if it or its folder is missing.
    static std::string require_program(const Program& program);

    std::unique_ptr<ErrorTail> errors_;  // outlives the child, to take its last words
    std::unique_ptr<System> system_;
};

}  // namespace merel::client
