#include "tools/match/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <thread>

#include "engine/platform/atomic_file.hpp"

namespace merel::match {

std::ifstream open_to_read(const std::string& path) {
    if (std::error_code unknown; std::filesystem::is_directory(path, unknown)) {
        throw std::runtime_error{fmt::format("cannot read '{}': it is a folder", path)};
    }
    std::ifstream file{path, std::ios::binary};
    if (!file) platform::throw_system_error(fmt::format("cannot read '{}'", path));
    return file;
}

std::string read_tail(const std::string& path, std::size_t most) {
    const platform::File file{path, platform::File::Mode::read, fmt::format("cannot read '{}'", path)};
    const std::uint64_t size = file.size();
    std::string tail(std::min<std::uint64_t>(size, most), '\0');
    tail.resize(file.read_at(size - tail.size(), {reinterpret_cast<std::uint8_t*>(tail.data()), tail.size()}));
    return tail;
}

std::string cannot_write(const std::string& path) { return fmt::format("cannot write '{}'", path); }

OutputFile::OutputFile(std::string path) : path_(std::move(path)) { reopen(); }

void OutputFile::reopen() {
    file_ = platform::File{path_, platform::File::Mode::append, cannot_write(path_)};
    if (is_locked_) lock();
}

void OutputFile::lock() {
    // A match that has just been killed may take a moment to let go.
    for (int tries = 0; !file_.try_lock(); ++tries) {
        if (tries == 30)
            throw std::runtime_error{fmt::format("another match is writing '{}'; give each its own file", path_)};
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
    is_locked_ = true;
}

void OutputFile::follow_path() {
    if (file_.is_regular() && !file_.is_at(path_)) reopen();
}

void OutputFile::replace_with_next_piece() {
    replaces_ = size() > 0;
    // A folder that takes no new file should stop the match now, and not after its first game.
    if (replaces_) static_cast<void>(platform::AtomicFile{path_, cannot_write(path_)});
}

void OutputFile::append(std::string_view piece) {
    if (!replaces_) return file_.write(piece);
    platform::replace_file(path_, piece, cannot_write(path_));
    replaces_ = false;
    follow_path();
}

}  // namespace merel::match
