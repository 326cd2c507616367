#include "protocol/client/platform/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <limits>
#include <system_error>
#include <thread>

#include "protocol/client/fault.hpp"
#include "protocol/client/platform/error_tail.hpp"
#include "protocol/text/words.hpp"

namespace merel::client {
namespace {

pid_t fork_or_throw() {
    const pid_t id = ::fork();
    if (id < 0) platform::throw_system_error("cannot start a process");
    return id;
}

// Other threads may hold locks at a fork, so its child makes system calls only.
[[noreturn]] void guard_group(int lifeline) {
    sigset_t all;
    sigfillset(&all);
    ::sigprocmask(SIG_SETMASK, &all, nullptr);
    if (::setpgid(0, 0) != 0) ::_exit(1);
#ifdef __linux__
    ::prctl(PR_SET_NAME, "engine-guard");
#endif
    ::dup2(lifeline, STDIN_FILENO);
#ifdef __GLIBC__
    ::closefrom(STDOUT_FILENO);
#else
    for (int number = ::getdtablesize() - 1; number >= STDOUT_FILENO; --number) ::close(number);
#endif
    char nothing = 0;
    while (::read(STDIN_FILENO, &nothing, 1) < 0 && errno == EINTR) {
    }
    ::kill(0, SIGKILL);
    ::_exit(1);
}

bool await_ready(int descriptor, short event, Process::Deadline deadline, const Interruption* interruption) {
    std::array<pollfd, 2> watched{
        pollfd{.fd = descriptor, .events = event},
        pollfd{.fd = interruption != nullptr ? interruption->descriptor() : -1, .events = POLLIN}};
    while (true) {
        const auto now = Process::Deadline::clock::now();
        const auto wait = std::clamp(deadline, now, now + std::chrono::hours{1}) - now;
        const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(wait);
        const int ready = ::poll(watched.data(), watched.size(), static_cast<int>(timeout.count()));
        if (ready < 0 && errno == EINTR) continue;
        if (ready < 0) platform::throw_system_error("cannot wait for an engine");
        if (watched[1].revents != 0) throw Interrupted{};
        if (ready > 0 || now + wait >= deadline) return ready > 0;
    }
}

}  // namespace

Interruption::Interruption() { ::fcntl(event_.write_end.number(), F_SETFL, O_NONBLOCK); }

// The pipe is never read. If it is full, it is readable already.
void Interruption::request() const { [[maybe_unused]] const auto written = ::write(event_.write_end.number(), "!", 1); }

int Interruption::descriptor() const { return event_.read_end.number(); }

void Interruption::sleep(std::chrono::milliseconds time) const {
    await_ready(-1, 0, Process::Deadline::clock::now() + time, this);
}

bool ErrorTail::await_bytes() const {
    std::array<pollfd, 2> watched{pollfd{.fd = pipe_.read_end.number(), .events = POLLIN},
                                  pollfd{.fd = stop_.descriptor(), .events = POLLIN}};
    ::poll(watched.data(), watched.size(), -1);
    return watched[1].revents == 0;
}

std::size_t ErrorTail::read_waiting(std::span<char> bytes) const {
    pollfd waiting{.fd = pipe_.read_end.number(), .events = POLLIN};
    if (::poll(&waiting, 1, 0) <= 0) return 0;
    return static_cast<std::size_t>(std::max<ssize_t>(0, ::read(waiting.fd, bytes.data(), bytes.size())));
}

struct Process::System {
    // Kills and reaps a child, and the group that it leads, if any.
    struct Child {
        Child() = default;
        ~Child() {
            if (id <= 0) return;
            // Until it is reaped, its id can be no other process's or group's.
            ::kill(-id, SIGKILL);
            ::kill(id, SIGKILL);
            while (::waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
            }
        }
        Child(const Child&) = delete;
        Child& operator=(const Child&) = delete;
        pid_t id = 0;
    };

    System() {
        guard.id = fork_or_throw();
        if (guard.id == 0) guard_group(lifeline.read_end.number());
        // Both sides make the group, so that it exists whichever runs first.
        ::setpgid(guard.id, guard.id);
        lifeline.read_end.close();
    }

    // The parent keeps the read end of `input` too, so that writing to a dead child raises no SIGPIPE.
    platform::Pipe input;
    platform::Pipe output;
    platform::Pipe lifeline;
    Child guard;  // leads the group, and kills it when the lifeline closes
    Child child;
};

Process::Process(const Program& program) {
    std::vector<std::string> words{require_program(program)};
    words.insert(words.end(), program.arguments.begin(), program.arguments.end());
    std::vector<char*> argv(words.size() + 1, nullptr);
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
    errors_ = std::make_unique<ErrorTail>(program.error_file);
    system_ = std::make_unique<System>();

    platform::Pipe failure;
    system_->child.id = fork_or_throw();
    if (system_->child.id == 0) {
        // What is blocked or ignored here would stay so across an exec.
        sigset_t none;
        sigemptyset(&none);
        ::sigprocmask(SIG_SETMASK, &none, nullptr);
        ::signal(SIGPIPE, SIG_DFL);
#ifdef __linux__
        // For when the guard is killed together with the parent.
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
#elif defined(__APPLE__)
        // Another thread may have opened a pipe, and not yet marked it so.
        for (int number = ::getdtablesize() - 1; number > STDERR_FILENO; --number) ::fcntl(number, F_SETFD, FD_CLOEXEC);
#endif
        if (::setpgid(0, system_->guard.id) == 0 && ::dup2(system_->input.read_end.number(), STDIN_FILENO) >= 0 &&
            ::dup2(system_->output.write_end.number(), STDOUT_FILENO) >= 0 &&
            ::dup2(errors_->descriptor(), STDERR_FILENO) >= 0 &&
            (program.directory.empty() || ::chdir(program.directory.c_str()) == 0)) {
            ::execv(argv.front(), argv.data());
        }
        const int cause = errno;
        [[maybe_unused]] const auto written = ::write(failure.write_end.number(), &cause, sizeof cause);
        ::_exit(127);
    }
    system_->output.write_end.close();
    failure.write_end.close();
    int cause = 0;
    while (::read(failure.read_end.number(), &cause, sizeof cause) < 0 && errno == EINTR) {
    }
    if (cause != 0) {
        throw Fault{FaultKind::crash,
                    fmt::format("cannot run '{}': {}", program.path, std::generic_category().message(cause))};
    }
    ::fcntl(system_->input.write_end.number(), F_SETFL, O_NONBLOCK);
    ::fcntl(system_->output.read_end.number(), F_SETFL, O_NONBLOCK);
}

Process::~Process() = default;

void Process::close_input() { system_->input.write_end.close(); }

bool Process::write(std::string_view bytes, Deadline deadline, const Interruption* interruption) const {
    const int input = system_->input.write_end.number();
    return platform::write_all(input, bytes, [&] { return await_ready(input, POLLOUT, deadline, interruption); });
}

std::optional<std::string> Process::read(Deadline deadline, const Interruption* interruption) const {
    const int output = system_->output.read_end.number();
    std::array<char, 16384> chunk;
    while (await_ready(output, POLLIN, deadline, interruption)) {
        const auto size = ::read(output, chunk.data(), chunk.size());
        if (size >= 0) return std::string{chunk.data(), static_cast<std::size_t>(size)};
        if (errno != EAGAIN && errno != EINTR) platform::throw_system_error("cannot read from an engine");
    }
    return std::nullopt;
}

std::vector<Program> Process::running_programs() const {
    std::vector<Program> programs;
    std::error_code absent;
    for (std::filesystem::directory_iterator entry{"/proc", absent}, end; entry != end; entry.increment(absent)) {
        const std::filesystem::path& folder = entry->path();
        const auto id = parse_integer(folder.filename().string(), "", 1, std::numeric_limits<pid_t>::max());
        if (!id || *id == system_->guard.id || ::getpgid(static_cast<pid_t>(*id)) != system_->guard.id) continue;
        Program& program = programs.emplace_back(Program{.path = folder / "exe", .directory = folder / "cwd"});
        std::ifstream words{folder / "cmdline"};
        words.ignore(std::numeric_limits<std::streamsize>::max(), '\0');
        for (std::string word; std::getline(words, word, '\0');) program.arguments.push_back(word);
    }
    return programs;
}

std::string Process::describe_end() const {
    // A dying process closes its files a moment before its status is known.
    for (int tries = 0; tries < 500; ++tries) {
        siginfo_t end{};
        if (::waitid(P_PID, system_->child.id, &end, WEXITED | WNOHANG | WNOWAIT) != 0) break;
        if (end.si_pid != 0) {
            return fmt::format("{} {}", end.si_code == CLD_EXITED ? "exited with status" : "killed by signal",
                               end.si_status);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    return "closed its output";
}

}  // namespace merel::client
