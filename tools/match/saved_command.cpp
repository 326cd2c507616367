#include "tools/match/saved_command.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "engine/platform/atomic_file.hpp"
#include "tools/match/files.hpp"

namespace merel::match {
namespace {

constexpr const char* saved_format = "merel-match";
constexpr int saved_version = 1;

}  // namespace

SavedCommand load_command(const std::string& path) {
    std::ifstream file = open_to_read(path);
    try {
        const auto saved = nlohmann::json::parse(file);
        if (saved.at("format") == saved_format && saved.at("version") == saved_version) {
            return {saved.at("arguments").get<std::vector<std::string>>(), saved.value("run", "")};
        }
    } catch (const nlohmann::json::exception&) {
        // The message below says more than one about JSON would.
    }
    throw std::runtime_error{fmt::format("'{}' is not a match that this version of Merel saved", path)};
}

void save_command(const std::string& path, const SavedCommand& command) {
    // config.json is a common name.
    if (std::filesystem::exists(path)) static_cast<void>(load_command(path));
    const nlohmann::json saved{
        {"format", saved_format}, {"version", saved_version}, {"arguments", command.arguments}, {"run", command.run}};
    platform::replace_file(path, saved.dump(2) + "\n", cannot_write(path));
}

}  // namespace merel::match
