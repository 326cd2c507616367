#include "protocol/client/platform/process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <random>
#include <system_error>

#include "engine/platform/windows/win32.hpp"
#include "protocol/client/fault.hpp"
#include "protocol/client/platform/error_tail.hpp"
#include "protocol/text/words.hpp"

namespace merel::client {
namespace {

using platform::adopt;
using platform::File;
using platform::handle_of;

constexpr DWORD job_list_attribute = 0x2000D;  // PROC_THREAD_ATTRIBUTE_JOB_LIST, which MinGW's headers lack

struct Transfer {
    DWORD size = 0;
    DWORD error = ERROR_SUCCESS;  // ERROR_OPERATION_ABORTED at the deadline
};

template <typename Start>
Transfer transfer(const File& pipe, Process::Deadline deadline, const Interruption* interruption, Start start) {
    const File done = adopt(CreateEventW(nullptr, TRUE, FALSE, nullptr), "cannot wait for an engine");
    OVERLAPPED operation{.hEvent = handle_of(done)};
    if (!start(&operation) && GetLastError() != ERROR_IO_PENDING) return {.error = GetLastError()};

    std::vector<HANDLE> events{operation.hEvent};
    if (interruption != nullptr) events.push_back(handle_of(interruption->descriptor()));
    // A wait may end a little early, and the longest is 49 days.
    for (DWORD woken = WAIT_TIMEOUT; woken == WAIT_TIMEOUT;) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Process::Deadline::clock::now());
        woken = WaitForMultipleObjects(static_cast<DWORD>(events.size()), events.data(), FALSE,
                                       static_cast<DWORD>(std::clamp<std::int64_t>(left.count(), 0, 60'000)));
        if (left.count() <= 0) break;
    }
    CancelIoEx(handle_of(pipe), &operation);
    Transfer result;
    if (!GetOverlappedResult(handle_of(pipe), &operation, &result.size, TRUE)) result.error = GetLastError();
    if (interruption != nullptr) interruption->sleep({});
    return result;
}

// The reverse of what the C library does to a command line: backslashes are special only before a quote.
std::string quoted_argument(std::string_view word) {
    if (!word.empty() && word.find_first_of(" \t\n\v\"*?") == std::string_view::npos) return std::string{word};
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        if (letter == '"') text.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + '"';
}

// All that runs in it ends when its last handle is closed, as it is when this process ends in any way.
File create_job() {
    const std::string failure = "cannot start a process";
    File job = adopt(CreateJobObjectW(nullptr, nullptr), failure);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    // A crashed engine would otherwise wait behind a dialog box.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    if (!SetInformationJobObject(handle_of(job), JobObjectExtendedLimitInformation, &limits, sizeof limits))
        platform::throw_last_error(failure);
    return job;
}

// The child is in the job from its first moment, and inherits these three handles and no other engine's.
File start_child(const Program& program, const std::string& file, HANDLE job, std::array<HANDLE, 3> streams) {
    std::string command = quoted_argument(file);
    for (const std::string& argument : program.arguments) command += ' ' + quoted_argument(argument);

    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
    std::vector<std::byte> attributes(size);
    STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof start,
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = streams[0],
                                         .hStdOutput = streams[1],
                                         .hStdError = streams[2]},
                         .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
    for (HANDLE stream : streams) SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    const std::wstring folder = platform::widen(program.directory);
    PROCESS_INFORMATION child{};
    // The child inherits this, and then ends where a DLL is missing and shows no dialog box.
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
    // With a hidden console of its own, it gets neither our Ctrl-C nor the closing of our window.
    const bool started =
        InitializeProcThreadAttributeList(start.lpAttributeList, 2, 0, &size) &&
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(),
                                  sizeof streams, nullptr, nullptr) &&
        UpdateProcThreadAttribute(start.lpAttributeList, 0, job_list_attribute, &job, sizeof job, nullptr, nullptr) &&
        CreateProcessW(platform::widen(file).c_str(), platform::widen(command).data(), nullptr, nullptr, TRUE,
                       EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW | CREATE_SUSPENDED, nullptr,
                       folder.empty() ? nullptr : folder.c_str(), &start.StartupInfo, &child);
    platform::set_errno_from_last_error();
    DeleteProcThreadAttributeList(start.lpAttributeList);
    if (!started) {
        throw Fault{FaultKind::crash,
                    fmt::format("cannot run '{}': {}", program.path, std::generic_category().message(errno))};
    }
    const File thread = adopt(child.hThread, program.path);
    // Here a child inherits the cores of the process, not those of the thread that starts it.
    if (GROUP_AFFINITY cores{}; GetThreadGroupAffinity(GetCurrentThread(), &cores))
        SetProcessAffinityMask(child.hProcess, cores.Mask);
    ResumeThread(child.hThread);
    return adopt(child.hProcess, program.path);
}

}  // namespace

Interruption::Interruption() : event_(adopt(CreateEventW(nullptr, TRUE, FALSE, nullptr), "cannot open an event")) {}

void Interruption::request() const { SetEvent(handle_of(event_)); }

int Interruption::descriptor() const { return event_.number(); }

void Interruption::sleep(std::chrono::milliseconds time) const {
    if (WaitForSingleObject(handle_of(event_), static_cast<DWORD>(time.count())) == WAIT_OBJECT_0) throw Interrupted{};
}

// A plain pipe cannot be waited for. It has room for all that an engine writes in this time.
bool ErrorTail::await_bytes() const { return WaitForSingleObject(handle_of(stop_.descriptor()), 20) == WAIT_TIMEOUT; }

std::size_t ErrorTail::read_waiting(std::span<char> bytes) const {
    HANDLE pipe = handle_of(pipe_.read_end);
    DWORD size = 0;
    if (!PeekNamedPipe(pipe, nullptr, 0, nullptr, &size, nullptr) || size == 0) return 0;
    return ReadFile(pipe, bytes.data(), static_cast<DWORD>(bytes.size()), &size, nullptr) ? size : 0;
}

struct Process::System {
    // Only a named pipe can be waited for with a deadline. The child's end is an ordinary one.
    struct NamedPipe {
        explicit NamedPipe(DWORD direction) {
            const std::string failure = "cannot open a pipe";
            const std::wstring name =
                platform::widen(fmt::format(R"(\\.\pipe\merel-{}-{})", GetCurrentProcessId(), std::random_device{}()));
            constexpr DWORD room = 64 << 10;
            ours =
                adopt(CreateNamedPipeW(name.c_str(), direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                       PIPE_REJECT_REMOTE_CLIENTS, 1, room, room, 0, nullptr),
                      failure);
            const DWORD access = direction == PIPE_ACCESS_INBOUND ? GENERIC_WRITE | FILE_READ_ATTRIBUTES
                                                                  : GENERIC_READ | FILE_WRITE_ATTRIBUTES;
            theirs = adopt(CreateFileW(name.c_str(), access, 0, nullptr, OPEN_EXISTING, 0, nullptr), failure);
        }

        File ours;
        File theirs;
    };

    // Waits, since a program that is still ending keeps its files from being removed.
    ~System() {
        TerminateJobObject(handle_of(job), 1);
        if (child.number() >= 0) WaitForSingleObject(handle_of(child), INFINITE);
    }

    // The child's end of `input` stays open here too, so that a dead child shows in its output, as elsewhere.
    NamedPipe input{PIPE_ACCESS_OUTBOUND};
    NamedPipe output{PIPE_ACCESS_INBOUND};
    File job = create_job();
    File child;
};

Process::Process(const Program& program) : system_(std::make_unique<System>()) {
    const std::string file = require_program(program);
    // Windows would hand it to cmd.exe, which reads & and % in the arguments as commands.
    if (const std::string name = to_lower(file); name.ends_with(".bat") || name.ends_with(".cmd")) {
        throw Fault{FaultKind::crash,
                    fmt::format("cannot run '{}': it is a batch file; name cmd as the program, with /c and this file "
                                "as its arguments",
                                program.path)};
    }
    errors_ = std::make_unique<ErrorTail>(program.error_file);
    system_->child = start_child(
        program, file, handle_of(system_->job),
        {handle_of(system_->input.theirs), handle_of(system_->output.theirs), handle_of(errors_->descriptor())});
    system_->output.theirs.close();
}

Process::~Process() = default;

std::vector<Program> Process::running_programs() const { return {}; }

void Process::close_input() { system_->input.ours.close(); }

bool Process::write(std::string_view bytes, Deadline deadline, const Interruption* interruption) const {
    const File& pipe = system_->input.ours;
    const Transfer written = transfer(pipe, deadline, interruption, [&](OVERLAPPED* operation) {
        return WriteFile(handle_of(pipe), bytes.data(), static_cast<DWORD>(bytes.size()), nullptr, operation);
    });
    return written.size == bytes.size();
}

std::optional<std::string> Process::read(Deadline deadline, const Interruption* interruption) const {
    const File& pipe = system_->output.ours;
    for (std::array<char, 16384> chunk;;) {
        const Transfer got = transfer(pipe, deadline, interruption, [&](OVERLAPPED* operation) {
            return ReadFile(handle_of(pipe), chunk.data(), chunk.size(), nullptr, operation);
        });
        if (got.size > 0 || got.error == ERROR_BROKEN_PIPE) return std::string{chunk.data(), got.size};
        if (got.error == ERROR_OPERATION_ABORTED) return std::nullopt;
        SetLastError(got.error);
        if (got.error != ERROR_SUCCESS) platform::throw_last_error("cannot read from an engine");
    }
}

std::string Process::describe_end() const {
    // A dying process closes its files a moment before its status is known.
    DWORD status = 0;
    HANDLE child = handle_of(system_->child);
    if (WaitForSingleObject(child, 500) != WAIT_OBJECT_0 || !GetExitCodeProcess(child, &status))
        return "closed its output";
    // Such as 0xC0000005 for a bad address, or 0xC0000135 for a missing DLL.
    if (status >> 30 == 3) return fmt::format("ended by exception 0x{:X}", status);
    return fmt::format("exited with status {}", status);
}

}  // namespace merel::client
