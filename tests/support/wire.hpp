#pragma once

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

// The far end of a transport, in plain system calls, for tests and benchmarks.
namespace merel::test {

inline int checked(int result, const char* action) {
    if (result < 0) throw std::system_error{errno, std::generic_category(), action};
    return result;
}

// Owns a descriptor and speaks in lines. A wait that takes far too long throws, so that no test hangs.
class Wire {
public:
    explicit Wire(int descriptor) : descriptor_(checked(descriptor, "cannot open")) {}
    Wire(Wire&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)), read_(std::move(other.read_)) {}
    ~Wire() { close(); }

    [[nodiscard]] int descriptor() const { return descriptor_; }
    void close() {
        if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
    }

    // False if the other end has gone.
    bool send(std::string_view bytes) const {
        std::signal(SIGPIPE, SIG_IGN);
        while (!bytes.empty()) {
            const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
            if (written < 0) return false;
            bytes.remove_prefix(written);
        }
        return true;
    }

    // None at the end.
    std::optional<std::string> next_line() {
        constexpr int patience_ms = 60'000;
        while (read_.find('\n') == std::string::npos) {
            pollfd wanted{descriptor_, POLLIN, 0};
            if (::poll(&wanted, 1, patience_ms) == 0) throw std::runtime_error{"no line came"};
            std::array<char, 4096> chunk{};
            const ssize_t got = ::read(descriptor_, chunk.data(), chunk.size());
            if (got <= 0) return std::nullopt;
            read_.append(chunk.data(), got);
        }
        std::string line = read_.substr(0, read_.find('\n'));
        read_.erase(0, line.size() + 1);
        return line;
    }

    // Skips to the next line that starts so.
    std::string await(std::string_view start) {
        while (auto line = next_line()) {
            if (line->starts_with(start)) return *line;
        }
        throw std::runtime_error{"the output ended before " + std::string{start}};
    }

    // Empty if nothing more comes.
    std::string last_line() {
        std::string last;
        while (auto line = next_line()) last = std::move(*line);
        return last;
    }

private:
    int descriptor_;
    std::string read_;
};

inline Wire connect_to_loopback(std::uint16_t port) {
    Wire wire{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    checked(::connect(wire.descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
    return wire;
}

struct WirePipe {
    Wire read_end;
    Wire write_end;
};

inline WirePipe make_pipe() {
    std::array<int, 2> ends{};
    checked(::pipe2(ends.data(), O_CLOEXEC), "pipe");
    return {Wire{ends[0]}, Wire{ends[1]}};
}

// A program with the given standard input, and its output and errors on one pipe. Killed with this object.
class Spawned {
public:
    Spawned(std::vector<std::string> command, const Wire& input) {
        std::vector<char*> arguments;
        arguments.reserve(command.size() + 1);
        for (std::string& word : command) arguments.push_back(word.data());
        arguments.push_back(nullptr);
        posix_spawn_file_actions_t actions;
        ::posix_spawn_file_actions_init(&actions);
        ::posix_spawn_file_actions_adddup2(&actions, input.descriptor(), STDIN_FILENO);
        ::posix_spawn_file_actions_adddup2(&actions, output_.write_end.descriptor(), STDOUT_FILENO);
        ::posix_spawn_file_actions_adddup2(&actions, output_.write_end.descriptor(), STDERR_FILENO);
        // The child must not inherit what Wire::send() ignores.
        const auto before = std::signal(SIGPIPE, SIG_DFL);
        const int error = ::posix_spawn(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
        std::signal(SIGPIPE, before);
        ::posix_spawn_file_actions_destroy(&actions);
        if (error != 0) throw std::system_error{error, std::generic_category(), command[0]};
        output_.write_end.close();
    }
    ~Spawned() {
        if (id_ == 0) return;
        signal(SIGKILL);
        wait();
    }
    Spawned(const Spawned&) = delete;
    Spawned& operator=(const Spawned&) = delete;

    Wire& output() { return output_.read_end; }
    void signal(int number) const {
        if (id_ != 0) ::kill(id_, number);
    }

    // The exit status, or -1 after a signal.
    int wait() {
        int status = 0;
        ::waitpid(std::exchange(id_, 0), &status, 0);
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    // A number from Linux's /proc/<id>/status, such as "VmRSS:" in kB or "Threads:".
    [[nodiscard]] long status_figure(std::string_view name) const {
        std::ifstream status{"/proc/" + std::to_string(id_) + "/status"};
        for (std::string line; std::getline(status, line);) {
            if (line.starts_with(name)) return std::stol(line.substr(name.size()));
        }
        throw std::runtime_error{"the system does not tell " + std::string{name}};
    }

private:
    WirePipe output_ = make_pipe();
    pid_t id_ = 0;
};

// Reads it from the first line of `merel serve`.
inline std::uint16_t await_port(Spawned& server) {
    const std::string line = server.output().await("Listening on ");
    return static_cast<std::uint16_t>(std::stoi(line.substr(line.rfind(':') + 1)));
}

}  // namespace merel::test
