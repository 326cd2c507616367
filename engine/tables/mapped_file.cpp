#include "engine/tables/mapped_file.hpp"

#include <sys/mman.h>
#include <sys/stat.h>

#include "engine/tables/descriptor.hpp"

namespace merel::tables {

MappedFile::MappedFile(std::filesystem::path path) : path_(std::move(path)) {
    const Descriptor file{path_, O_RDONLY | O_NONBLOCK};  // a pipe under a table's name must not hang the engine
    struct stat status {};
    file.require(fstat(file.number(), &status) == 0);
    inode_ = status.st_ino;
    if (S_ISDIR(status.st_mode)) throw std::system_error{std::make_error_code(std::errc::is_a_directory)};
    if (status.st_size == 0) return;
    const auto size = static_cast<std::size_t>(status.st_size);
    void* memory = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.number(), 0);
    file.require(memory != MAP_FAILED);
    bytes_ = {static_cast<const std::uint8_t*>(memory), size};
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) munmap(const_cast<std::uint8_t*>(bytes_.data()), bytes_.size());
}

bool MappedFile::has_shrunk() const {
    const auto now = std::chrono::steady_clock::now();
    if (now - seen_whole_.load(std::memory_order_relaxed) < std::chrono::milliseconds{1}) return false;
    struct stat status {};
    if (stat(path_.c_str(), &status) == 0 && status.st_ino == inode_ &&
        static_cast<std::size_t>(status.st_size) < bytes_.size()) {
        return true;
    }
    seen_whole_.store(now, std::memory_order_relaxed);
    return false;
}

}  // namespace merel::tables
