#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// Failures throw std::system_error, whose message starts with the name of the file.
namespace merel::platform {

// An open file, folder or end of a pipe. Nothing is buffered, so what was written survives the process.
class File {
public:
    enum class Mode : std::uint8_t {
        read,
        append,      // creates the file if need be, and keeps what it holds
        create_new,  // fails if the name is taken
        folder,      // only to lock it
    };

    File() = default;
    // `name` stands in messages in place of the path.
    File(const std::filesystem::path& path, Mode mode, const std::string& name = {});
    // Takes over what a system call has just returned, or throws if that call failed.
    File(int number, std::string name);
    ~File() { close(); }
    File(File&& other) noexcept : name_(std::move(other.name_)), number_(std::exchange(other.number_, -1)) {}
    File& operator=(File&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(number_, other.number_);
        return *this;
    }

    [[nodiscard]] int number() const { return number_; }  // a descriptor, or on Windows a handle; -1 once closed
    [[nodiscard]] bool is_regular() const;
    [[nodiscard]] std::uint64_t size() const;
    // False once it has been removed from there, or another file has taken its place.
    [[nodiscard]] bool is_at(const std::filesystem::path& path) const;

    // Returns how many bytes there were: fewer than asked for only at the end of the file. Threads may read at once.
    [[nodiscard]] std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) const;
    void write(std::string_view bytes) const;
    // Does nothing to a pipe or a device.
    void truncate(std::uint64_t size) const;
    // Waits until what was written is on the disk.
    void sync() const;
    // False if somebody else holds the lock. It ends with this File or with the process, however that ends.
    // Some network file systems have no locks; there it is always granted.
    [[nodiscard]] bool try_lock() const;
    void close();

    // For the result of a call that sets errno.
    void require(bool succeeded) const;

private:
    std::string name_;
    int number_ = -1;
};

// Neither end is passed on to a program that this process starts.
struct Pipe {
    Pipe();
    File read_end;
    File write_end;
};

// Writes everything; false, with errno set, if that fails. While a non-blocking descriptor is full it waits, by calling
// `await_room` if there is one, which may return false to give up.
[[nodiscard]] bool write_all(int descriptor, std::string_view bytes, const std::function<bool()>& await_room = {});

// Lifts the limit on open files, usually 1024 for the sake of select() and 256 on macOS, as far as it goes.
void allow_many_open_files();

// Throws std::system_error for errno.
[[noreturn]] void throw_system_error(const std::string& failure);

}  // namespace merel::platform
