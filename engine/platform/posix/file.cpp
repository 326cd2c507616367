#include "engine/platform/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <system_error>

namespace merel::platform {
namespace {

int open_flags(File::Mode mode) {
    switch (mode) {
        case File::Mode::read: return O_RDONLY | O_NONBLOCK;  // a pipe with no writer must not hang the caller
        case File::Mode::append: return O_WRONLY | O_CREAT | O_APPEND;
        case File::Mode::create_new: return O_WRONLY | O_CREAT | O_EXCL;
        case File::Mode::folder: break;
    }
    return O_RDONLY | O_DIRECTORY;
}

struct stat status_of(const File& file) {
    struct stat status {};
    file.require(::fstat(file.number(), &status) == 0);
    return status;
}

}  // namespace

File::File(const std::filesystem::path& path, Mode mode, const std::string& name)
    : File(::open(path.c_str(), open_flags(mode) | O_CLOEXEC, 0666), name.empty() ? path.string() : name) {}

File::File(int number, std::string name) : name_(std::move(name)), number_(number) {
    // The caller may have closed a standard stream. Its number must stay free, or our output would land in this file.
    if (number >= 0 && number <= STDERR_FILENO) {
        number_ = ::fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        ::close(number);
    }
    require(number_ >= 0);
}

bool File::is_regular() const { return S_ISREG(status_of(*this).st_mode); }

std::uint64_t File::size() const { return static_cast<std::uint64_t>(status_of(*this).st_size); }

bool File::is_at(const std::filesystem::path& path) const {
    const struct stat own = status_of(*this);
    struct stat named {};
    return ::stat(path.c_str(), &named) == 0 && named.st_dev == own.st_dev && named.st_ino == own.st_ino;
}

std::size_t File::read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
    std::size_t done = 0;
    while (done < bytes.size()) {
        const auto count = ::pread(number_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
        if (count == 0) break;
        require(count > 0 || errno == EINTR);
        if (count > 0) done += static_cast<std::size_t>(count);
    }
    return done;
}

void File::truncate(std::uint64_t size) const {
    require(!is_regular() || ::ftruncate(number_, static_cast<off_t>(size)) == 0);
}

void File::sync() const {
    if (!is_regular()) return;
#ifdef F_FULLFSYNC
    // On macOS fsync leaves the data in the drive's cache, but it is all that some file systems offer.
    if (::fcntl(number_, F_FULLFSYNC) == 0) return;
#endif
    require(::fsync(number_) == 0);
}

bool File::try_lock() const {
    const auto mode = status_of(*this).st_mode;
    if (!S_ISREG(mode) && !S_ISDIR(mode)) return true;
    return ::flock(number_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void File::close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
}

Pipe::Pipe() {
    const std::string failure = "cannot open a pipe";
    std::array<int, 2> ends{};
#ifdef __APPLE__
    // Another thread may fork between these calls, which client::Process allows for.
    if (::pipe(ends.data()) != 0) throw_system_error(failure);
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
#else
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error(failure);
#endif
    read_end = File{ends[0], failure};
    write_end = File{ends[1], failure};
}

bool write_all(int descriptor, std::string_view bytes, const std::function<bool()>& await_room) {
    while (!bytes.empty()) {
        const auto count = ::write(descriptor, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(count));
        } else if (errno == EAGAIN && await_room) {
            if (!await_room()) return false;
        } else if (errno == EAGAIN) {
            pollfd wanted{.fd = descriptor, .events = POLLOUT};
            ::poll(&wanted, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

void allow_many_open_files() {
    rlimit limit{};
    if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
#ifdef __APPLE__
    // The hard limit reads as infinite, and asking for that is refused.
    limit.rlim_cur = std::clamp<rlim_t>(OPEN_MAX, limit.rlim_cur, limit.rlim_max);
#else
    limit.rlim_cur = limit.rlim_max;
#endif
    ::setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace merel::platform
