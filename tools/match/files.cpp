#include "tools/match/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <thread>

namespace merel::match {
namespace {

std::string cannot_write(const std::string& path) { return fmt::format("cannot write '{}'", path); }

}  // namespace

std::ifstream open_to_read(const std::string& path) {
    if (std::error_code unknown; std::filesystem::is_directory(path, unknown)) {
        throw std::runtime_error{fmt::format("cannot read '{}': it is a folder", path)};
    }
    std::ifstream file{path, std::ios::binary};
    if (!file) client::throw_system_error(fmt::format("cannot read '{}'", path));
    return file;
}

OutputFile::OutputFile(const std::string& path)
    : path_(path), file_(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666), cannot_write(path)) {}

bool OutputFile::is_regular() const {
    struct stat status {};
    return ::fstat(file_.number(), &status) == 0 && S_ISREG(status.st_mode);
}

void OutputFile::lock() const {
    // The lock belongs to this descriptor, so reading the file through another does not drop it.
    const struct flock whole { .l_type = F_WRLCK, .l_whence = SEEK_SET };
    // A match that has just been killed may take a moment to let go.
    for (int tries = 0; tries < 30; ++tries) {
        // Some cluster file systems have no locks, which is no reason not to play.
        if (!is_regular() || ::fcntl(file_.number(), F_OFD_SETLK, &whole) == 0) return;
        if (errno != EAGAIN && errno != EACCES) return;
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
    throw std::runtime_error{fmt::format("another match is writing '{}'; give each its own file", path_)};
}

void OutputFile::truncate(std::size_t size) const {
    if (is_regular() && ::ftruncate(file_.number(), static_cast<off_t>(size)) != 0) {
        client::throw_system_error(cannot_write(path_));
    }
}

void OutputFile::append(std::string_view text) const {
    while (!text.empty()) {
        const auto written = ::write(file_.number(), text.data(), text.size());
        if (written < 0 && errno != EINTR) client::throw_system_error(cannot_write(path_));
        if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
    }
}

}  // namespace merel::match
