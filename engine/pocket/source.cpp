#include "engine/pocket/source.hpp"

#include <algorithm>

#include "engine/tables/table_file.hpp"

namespace merel::pocket {

Source Source::of_file(const std::filesystem::path& path) {
    try {
        const auto file = std::make_shared<const platform::File>(path, platform::File::Mode::read);
        return {[file](std::uint64_t offset, std::span<std::uint8_t> bytes) { return file->read_at(offset, bytes); },
                path};
    } catch (const std::system_error& error) {
        throw tables::TableError{{.fault = TableFault::unreadable, .path = path, .error = error.code()}};
    }
}

Source Source::of_bytes(std::span<const std::uint8_t> bytes, std::filesystem::path name) {
    const auto read = [bytes](std::uint64_t offset, std::span<std::uint8_t> into) {
        const auto rest = bytes.subspan(std::min<std::uint64_t>(offset, bytes.size()));
        const std::size_t size = std::min(rest.size(), into.size());
        std::copy_n(rest.begin(), size, into.begin());
        return size;
    };
    return {read, std::move(name)};
}

}  // namespace merel::pocket
