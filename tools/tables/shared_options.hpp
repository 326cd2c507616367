#pragma once

#include <filesystem>

#include "engine/platform/cores.hpp"
#include "protocol/session/table_folder.hpp"
#include "protocol/text/words.hpp"
#include "tools/cli/command_line.hpp"

// What `merel solve` and `merel verify` read alike.
namespace merel {

[[nodiscard]] inline std::optional<int> read_number_option(const boost::program_options::variables_map& values,
                                                           const std::string& name, int min, int max) {
    if (values.count(name) == 0) return std::nullopt;
    return static_cast<int>(value_or_usage_error(parse_integer(values[name].as<std::string>(), "--" + name, min, max)));
}

[[nodiscard]] inline int read_threads_option(const boost::program_options::variables_map& values) {
    return read_number_option(values, "threads", 1, 1024).value_or(platform::core_count());
}

[[nodiscard]] inline std::filesystem::path read_folder_option(const boost::program_options::variables_map& values,
                                                              const std::string& name, std::filesystem::path folder) {
    if (values.count(name) != 0) {
        if (values[name].as<std::string>().empty()) throw UsageError{"the folder's name is empty"};
        return values[name].as<std::string>();
    }
    if (folder.empty()) throw UsageError{"name a folder for the tables: neither XDG_DATA_HOME nor HOME is set"};
    return folder;
}

}  // namespace merel
