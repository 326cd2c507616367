#include "engine/platform/atomic_file.hpp"

#include <random>
#include <system_error>

#include "engine/platform/paths.hpp"

namespace merel::platform {

namespace fs = std::filesystem;

fs::path link_target(fs::path path) {
    constexpr int most_links = 40;
    std::error_code unknown;
    for (int links = 0; links < most_links && fs::is_symlink(path, unknown); ++links) {
        path = path.parent_path() / fs::read_symlink(path);
    }
    return path;
}

AtomicFile::AtomicFile(const fs::path& path, const std::string& name) : name_(name.empty() ? path.string() : name) {
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    // A rename would also replace a file that its owner has made read-only. Opening it finds that out.
    if (old.type() != fs::file_type::not_found || is_device_name(path)) file_ = File{path, File::Mode::append, name_};
    if (file_.number() >= 0 && !file_.is_regular()) return;

    target_ = link_target(path);
    fs::path unfinished = target_;
    unfinished += "." + std::to_string(std::random_device{}()) + ".part";
    file_ = File{unfinished, File::Mode::create_new, name_};
    unfinished_ = unfinished;
    if (fs::exists(old)) fs::permissions(unfinished_, old.permissions(), error);
}

AtomicFile::~AtomicFile() {
    file_.close();
    if (std::error_code ignored; !unfinished_.empty()) fs::remove(unfinished_, ignored);
}

void AtomicFile::commit() {
    file_.sync();
    file_.close();
    if (unfinished_.empty()) return;
    if (const std::error_code error = rename_over(unfinished_, target_)) throw std::system_error{error, name_};
    unfinished_.clear();
}

void replace_file(const fs::path& path, std::string_view bytes, const std::string& name) {
    AtomicFile file{path, name};
    file.write(bytes);
    file.commit();
}

}  // namespace merel::platform
