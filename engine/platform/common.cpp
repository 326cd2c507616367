// What is the same on every system.
#include <cerrno>
#include <sstream>
#include <system_error>

#include "engine/platform/cores.hpp"
#include "engine/platform/environment.hpp"
#include "engine/platform/file.hpp"

namespace merel::platform {

int core_count() { return static_cast<int>(usable_cores().size()); }

std::vector<std::filesystem::path> folders_in_variable(const char* name, const char* fallback) {
    std::vector<std::filesystem::path> folders;
    std::istringstream list{environment_variable(name, fallback)};
    for (std::string folder; std::getline(list, folder, folder_list_separator);) folders.emplace_back(folder);
    return folders;
}

void File::write(std::string_view bytes) const { require(write_all(number_, bytes)); }

void File::require(bool succeeded) const {
    if (!succeeded) throw_system_error(name_);
}

void throw_system_error(const std::string& failure) {
    throw std::system_error{errno, std::generic_category(), failure};
}

}  // namespace merel::platform
