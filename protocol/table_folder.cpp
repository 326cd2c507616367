#include "protocol/table_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace merel {

std::filesystem::path default_table_folder() {
    const auto from_environment = [](const char* name) {
        const char* value = std::getenv(name);
        return std::filesystem::path{value != nullptr ? value : ""};
    };
    // The XDG specification says to ignore a relative path.
    if (const auto data = from_environment("XDG_DATA_HOME"); data.is_absolute()) return data / "merel/tables";
    if (const auto home = from_environment("HOME"); !home.empty()) return home / ".local/share/merel/tables";
    return {};
}

std::string describe_table_rules(const Rules& rules) {
    return fmt::format("flying {}, no-mill limit {}{}", rules.flying ? "on" : "off", rules.no_mill_limit,
                       rules.count_placements ? "" : ", placements not counted");
}

std::string to_text(const TableProblem& problem) {
    // Not quote(), which would cut a long path short of the file's name.
    std::string path = problem.path.string();
    std::ranges::replace_if(
        path, [](unsigned char letter) { return letter < ' '; }, '?');
    const auto unused = [&](std::string_view cause, std::string_view cure = "merel solve writes it again") {
        return fmt::format("table {} {} and is not used; {}", path, cause, cure);
    };
    switch (problem.fault) {
        case TableFault::unreadable: return fmt::format("cannot read {}: {}", path, problem.error.message());
        case TableFault::foreign: return unused("is foreign (not the table that its name says)");
        case TableFault::stray: return unused("has a foreign name", "rename or remove it");
        case TableFault::newer: return unused("is in a newer format", "update Merel, or let merel solve replace it");
        case TableFault::truncated: return unused("is truncated");
        case TableFault::altered: return unused("is damaged (a checksum fails)");
        case TableFault::other_rules: break;
    }
    return fmt::format("tables in {} are for other rules ({}) and are not used; merel solve can add these rules", path,
                       describe_table_rules(problem.rules));
}

}  // namespace merel
