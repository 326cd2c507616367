#include "tools/match/saved_command.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "tools/match/files.hpp"

namespace merel::match {
namespace {

constexpr const char* saved_format = "merel-match";
constexpr int saved_version = 1;

}  // namespace

std::vector<std::string> load_command(const std::string& path) {
    std::ifstream file = open_to_read(path);
    try {
        const auto saved = nlohmann::json::parse(file);
        if (saved.at("format") == saved_format && saved.at("version") == saved_version) return saved.at("arguments");
    } catch (const nlohmann::json::exception&) {
        // The message below says more than one about JSON would.
    }
    throw std::runtime_error{fmt::format("'{}' is not a match that this version of Merel saved", path)};
}

void save_command(const std::string& path, const std::vector<std::string>& arguments) {
    // config.json is a common name.
    if (std::filesystem::exists(path)) static_cast<void>(load_command(path));
    const nlohmann::json saved{{"format", saved_format}, {"version", saved_version}, {"arguments", arguments}};
    const std::string text = saved.dump(2) + "\n";
    const OutputFile draft{fmt::format("{}.{}.part", path, ::getpid())};
    draft.truncate(0);
    draft.append(text);
    std::filesystem::rename(draft.path(), path);
}

}  // namespace merel::match
