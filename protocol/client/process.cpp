#include "protocol/client/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <system_error>
#include <thread>

#include "protocol/client/fault.hpp"

namespace merel::client {
namespace {

// execvp would do the search, but it hands a file that is no program to the shell.
std::string locate(const Program& program) {
    namespace fs = std::filesystem;
    std::vector<fs::path> folders{program.directory, ""};
    const char* const search_path = std::getenv("PATH");
    if (search_path != nullptr && program.path.find('/') == std::string::npos) {
        std::istringstream list{search_path};
        for (std::string folder; std::getline(list, folder, ':');) folders.emplace_back(folder);
    }
    for (const fs::path& folder : folders) {
        std::error_code unreadable;
        if (fs::is_regular_file(folder / program.path, unreadable)) return fs::absolute(folder / program.path);
    }
    throw Fault{FaultKind::crash, fmt::format("cannot run '{}': there is no such program", program.path)};
}

pid_t fork_or_throw() {
    const pid_t id = ::fork();
    if (id < 0) throw_system_error("cannot start a process");
    return id;
}

// Other threads may hold locks at a fork, so its child makes system calls only.
[[noreturn]] void guard_group(int lifeline) {
    sigset_t all;
    ::sigfillset(&all);
    ::sigprocmask(SIG_SETMASK, &all, nullptr);
    if (::setpgid(0, 0) != 0) ::_exit(1);
    ::prctl(PR_SET_NAME, "engine-guard");
    ::dup2(lifeline, STDIN_FILENO);
    ::closefrom(STDOUT_FILENO);
    char nothing = 0;
    while (::read(STDIN_FILENO, &nothing, 1) < 0 && errno == EINTR) {
    }
    ::kill(0, SIGKILL);
    ::_exit(1);
}

// What is blocked or ignored here would stay so across an exec.
void reset_signals() {
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    ::signal(SIGPIPE, SIG_DFL);
}

}  // namespace

Process::Child::~Child() {
    if (id <= 0) return;
    // Until it is reaped, its id can be no other process's or group's.
    ::kill(-id, SIGKILL);
    ::kill(id, SIGKILL);
    while (::waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void Process::start_guard() {
    guard_.id = fork_or_throw();
    if (guard_.id == 0) guard_group(lifeline_.read_end.number());
    // Both sides make the group, so that it exists whichever runs first.
    ::setpgid(guard_.id, guard_.id);
    lifeline_.read_end.close();
}

Process::Process(const Program& program) {
    if (std::error_code unreadable;
        !program.directory.empty() && !std::filesystem::is_directory(program.directory, unreadable)) {
        throw Fault{FaultKind::crash, fmt::format("there is no folder '{}' to run it in", program.directory)};
    }
    std::vector<std::string> words{locate(program)};
    words.insert(words.end(), program.arguments.begin(), program.arguments.end());
    std::vector<char*> argv(words.size() + 1, nullptr);
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
    const std::string error_file = program.error_file.empty() ? "/dev/null" : program.error_file;
    const Descriptor errors{::open(error_file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666),
                            fmt::format("cannot write '{}'", error_file)};
    start_guard();

    Pipe failure;
    child_.id = fork_or_throw();
    if (child_.id == 0) {
        reset_signals();
        // For when the guard is killed together with the parent.
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (::setpgid(0, guard_.id) == 0 && ::dup2(input_.read_end.number(), STDIN_FILENO) >= 0 &&
            ::dup2(output_.write_end.number(), STDOUT_FILENO) >= 0 && ::dup2(errors.number(), STDERR_FILENO) >= 0 &&
            (program.directory.empty() || ::chdir(program.directory.c_str()) == 0)) {
            ::execv(argv.front(), argv.data());
        }
        const int cause = errno;
        [[maybe_unused]] const auto written = ::write(failure.write_end.number(), &cause, sizeof cause);
        ::_exit(127);
    }
    output_.write_end.close();
    failure.write_end.close();
    int cause = 0;
    while (::read(failure.read_end.number(), &cause, sizeof cause) < 0 && errno == EINTR) {
    }
    if (cause != 0) {
        throw Fault{FaultKind::crash,
                    fmt::format("cannot run '{}': {}", program.path, std::generic_category().message(cause))};
    }
    ::fcntl(input(), F_SETFL, O_NONBLOCK);
    ::fcntl(output(), F_SETFL, O_NONBLOCK);
}

std::string Process::describe_end() const {
    // A dying process closes its files a moment before its status is known.
    for (int tries = 0; tries < 500; ++tries) {
        siginfo_t end{};
        if (::waitid(P_PID, child_.id, &end, WEXITED | WNOHANG | WNOWAIT) != 0) break;
        if (end.si_pid != 0) {
            return fmt::format("{} {}", end.si_code == CLD_EXITED ? "exited with status" : "killed by signal",
                               end.si_status);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    return "closed its output";
}

}  // namespace merel::client
