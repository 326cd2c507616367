#pragma once

#include <filesystem>
#include <vector>

#include "engine/platform/file.hpp"
#include "engine/tables/format.hpp"

namespace merel::tables {

// A copy of a whole file.
class MappedFile {
public:
    // Throws std::system_error.
    explicit MappedFile(const std::filesystem::path& path)
        : file_(path, platform::File::Mode::read), bytes_(file_.size()) {
        bytes_.resize(file_.read_at(0, bytes_));
    }

    [[nodiscard]] Bytes bytes() const { return bytes_; }
    [[nodiscard]] bool has_shrunk() const { return file_.size() < bytes_.size(); }

private:
    platform::File file_;
    std::vector<std::uint8_t> bytes_;
};

}  // namespace merel::tables
