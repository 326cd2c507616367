#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "engine/platform/file.hpp"

// Failures throw std::system_error, whose message starts with `name`, or else with the path.
namespace merel::platform {

// New contents for a file, which keeps its old ones until commit(). They are written beside it, to <file>.<tag>.part.
// A symbolic link stays a link, and the file keeps its permissions. A pipe or a device is written to directly.
class AtomicFile {
public:
    explicit AtomicFile(const std::filesystem::path& path, const std::string& name = {});
    // Without a commit, it removes what was written.
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    void write(std::string_view bytes) const { file_.write(bytes); }
    void commit();

    // Empty for a pipe or a device, and after commit().
    [[nodiscard]] const std::filesystem::path& unfinished_path() const { return unfinished_; }

private:
    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path unfinished_;
    File file_;
};

// The same in one step.
void replace_file(const std::filesystem::path& path, std::string_view bytes, const std::string& name = {});

// The end of a chain of symbolic links, which need not exist yet.
[[nodiscard]] std::filesystem::path link_target(std::filesystem::path path);

}  // namespace merel::platform
