#include "engine/platform/file.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "engine/platform/windows/win32.hpp"

namespace merel::platform {
namespace {

constexpr std::size_t most_bytes_at_once = std::size_t{1} << 30;

// As on other systems, an open file keeps nobody from reading, writing, renaming or removing it.
HANDLE open_shared(const std::filesystem::path& path, DWORD access, DWORD disposition) {
    return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                       disposition, 0, nullptr);
}

HANDLE open_in_mode(const std::filesystem::path& path, File::Mode mode) {
    switch (mode) {
        case File::Mode::read: return open_shared(path, GENERIC_READ, OPEN_EXISTING);
        case File::Mode::append: return open_shared(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES, OPEN_ALWAYS);
        case File::Mode::create_new: return open_shared(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES, CREATE_NEW);
        case File::Mode::folder: break;
    }
    // A folder cannot be locked, so the lock is a file in it that only one can open.
    return CreateFileW((path / ".lock").c_str(), GENERIC_READ, 0, nullptr, OPEN_ALWAYS,
                       FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
}

OVERLAPPED at_offset(std::uint64_t offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return place;
}

void require_call(const File& file, BOOL succeeded) {
    if (!succeeded) set_errno_from_last_error();
    file.require(succeeded);
}

BY_HANDLE_FILE_INFORMATION information_of(const File& file) {
    BY_HANDLE_FILE_INFORMATION information{};
    require_call(file, GetFileInformationByHandle(handle_of(file), &information));
    return information;
}

bool write_bytes(HANDLE handle, std::string_view bytes, bool at_end) {
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
        OVERLAPPED end = at_offset(~std::uint64_t{0});
        const auto size = static_cast<DWORD>(std::min(bytes.size(), most_bytes_at_once));
        if (!WriteFile(handle, bytes.data(), size, &count, at_end ? &end : nullptr)) {
            set_errno_from_last_error();
            return false;
        }
    }
    return true;
}

}  // namespace

File::File(const std::filesystem::path& path, Mode mode, const std::string& name)
    : name_(name.empty() ? path.string() : name), number_(HandleToLong(open_in_mode(path, mode))) {
    if (number_ >= 0 || (mode == Mode::folder && GetLastError() == ERROR_SHARING_VIOLATION)) return;
    set_errno_from_last_error();
    const int cause = errno;
    std::error_code unknown;
    errno = mode != Mode::folder && std::filesystem::is_directory(path, unknown) ? EISDIR : cause;
    require(false);
}

File::File(int number, std::string name) : name_(std::move(name)), number_(number) { require(number_ >= 0); }

bool File::is_regular() const { return GetFileType(handle_of(*this)) == FILE_TYPE_DISK; }

std::uint64_t File::size() const {
    LARGE_INTEGER bytes{};
    require_call(*this, !is_regular() || GetFileSizeEx(handle_of(*this), &bytes));
    return static_cast<std::uint64_t>(bytes.QuadPart);
}

bool File::is_at(const std::filesystem::path& path) const {
    HANDLE handle = open_shared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (handle == INVALID_HANDLE_VALUE) return false;
    const auto named = information_of(adopt(handle, name_));
    const auto own = information_of(*this);
    return named.dwVolumeSerialNumber == own.dwVolumeSerialNumber && named.nFileIndexHigh == own.nFileIndexHigh &&
           named.nFileIndexLow == own.nFileIndexLow;
}

std::size_t File::read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
    std::size_t done = 0;
    for (DWORD count = 1; done < bytes.size() && count > 0; done += count) {
        OVERLAPPED place = at_offset(offset + done);
        const auto size = static_cast<DWORD>(std::min(bytes.size() - done, most_bytes_at_once));
        require_call(*this, ReadFile(handle_of(*this), &bytes[done], size, &count, &place) ||
                                GetLastError() == ERROR_HANDLE_EOF);
    }
    return done;
}

void File::truncate(std::uint64_t size) const {
    FILE_END_OF_FILE_INFO end{};
    end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
    require_call(*this,
                 !is_regular() || SetFileInformationByHandle(handle_of(*this), FileEndOfFileInfo, &end, sizeof end));
}

void File::sync() const { require_call(*this, !is_regular() || FlushFileBuffers(handle_of(*this))); }

bool File::try_lock() const {
    if (number_ < 0) return false;  // a folder that somebody else has
    // Locked bytes cannot be read by others, so the lock is on one that no file has.
    OVERLAPPED beyond = at_offset(std::uint64_t{1} << 62);
    return !is_regular() ||
           LockFileEx(handle_of(*this), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &beyond) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

void File::close() {
    if (number_ >= 0) CloseHandle(handle_of(std::exchange(number_, -1)));
}

Pipe::Pipe() {
    constexpr DWORD room = 1 << 20;
    const std::string failure = "cannot open a pipe";
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    if (!CreatePipe(&reading, &writing, nullptr, room)) throw_last_error(failure);
    read_end = adopt(reading, failure);
    write_end = adopt(writing, failure);
}

bool write_all(int descriptor, std::string_view bytes, const std::function<bool()>& /*await_room*/) {
    return write_bytes(handle_of(descriptor), bytes, GetFileType(handle_of(descriptor)) == FILE_TYPE_DISK);
}

void allow_many_open_files() {}

}  // namespace merel::platform
