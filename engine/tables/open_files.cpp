#include "engine/tables/open_files.hpp"

#include <algorithm>
#include <system_error>

namespace merel::tables {

std::shared_ptr<const platform::File> OpenFiles::open(const std::filesystem::path& path) {
    const std::lock_guard lock{mutex_};
    if (const auto found = std::ranges::find(open_, path.native(), &Open::path); found != open_.end()) {
        std::rotate(open_.begin(), found, found + 1);
        return open_.front().file;
    }
    if (open_.size() == most_open) open_.pop_back();
    while (true) {
        try {
            open_.insert(open_.begin(),
                         {path.native(), std::make_shared<platform::File>(path, platform::File::Mode::read)});
            return open_.front().file;
        } catch (const std::system_error& error) {
            if (error.code() != std::errc::too_many_files_open || open_.empty()) throw;
            open_.pop_back();
        }
    }
}

void OpenFiles::close(const std::filesystem::path& path) {
    const std::lock_guard lock{mutex_};
    std::erase_if(open_, [&](const Open& one) { return one.path == path.native(); });
}

}  // namespace merel::tables
