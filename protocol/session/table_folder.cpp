#include "protocol/session/table_folder.hpp"

#include <fmt/format.h>

#include "engine/platform/folders.hpp"
#include "engine/tables/folder_listing.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

std::filesystem::path tables_below(const std::filesystem::path& data) {
    return data.empty() ? data : data / "merel" / "tables";
}

std::string pocket_text(const TableProblem& problem, const std::string& path) {
    const auto cut = [&](std::string_view cause) {
        return fmt::format("the pocket file {} is {}; fetch it again, or write it with merel solve --pocket", path,
                           cause);
    };
    switch (problem.fault) {
        case TableFault::truncated: return cut("truncated and is not used");
        case TableFault::altered: return cut("damaged (a checksum fails)");
        case TableFault::newer:
            return fmt::format("the pocket file {} is in a newer format and is not used; update Merel", path);
        case TableFault::shorter_limit:
            return fmt::format(
                "the pocket file {} is for a shorter no-mill limit, so it proves wins and losses but no draw", path);
        case TableFault::other_rules:
            return fmt::format("the pocket file {} is for other rules ({}, {}) and is not used", path,
                               title_of(problem.rules.variant), describe_table_rules(problem.rules));
        default: return fmt::format("{} is not a folder of tables, nor a pocket file", path);
    }
}

}  // namespace

std::optional<std::string> refusal_of_tables(const std::filesystem::path& path, std::string_view shown) {
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown)) return std::nullopt;
    if (!std::filesystem::is_regular_file(path, unknown)) return fmt::format("{} is not a folder or a file", shown);
    const tables::FolderListing listing{path};
    return listing.is_pocket ? std::nullopt : std::optional{to_text(listing.problems.at(0))};
}

std::filesystem::path default_table_folder() { return tables_below(platform::user_data_folder()); }

std::filesystem::path find_table_folder() {
    std::vector folders = platform::system_data_folders();
    folders.insert(folders.begin(), platform::user_data_folder());
    return find_table_folder(folders);
}

std::filesystem::path find_table_folder(std::span<const std::filesystem::path> data_folders) {
    for (const std::filesystem::path& data : data_folders) {
        if (!tables::FolderListing{tables_below(data)}.tables.empty()) return tables_below(data);
    }
    return data_folders.empty() ? std::filesystem::path{} : tables_below(data_folders.front());
}

std::string describe_table_rules(const Rules& rules) {
    constexpr std::array<std::string_view, 3> taking{"", ", stones in mills are never taken",
                                                     ", mills protect nothing"};
    return fmt::format("{}flying {}, no-mill limit {}{}{}{}{}{}",
                       rules.variant == Variant::nine ? "" : fmt::format("{}, ", title_of(rules.variant)),
                       rules.flying ? "on" : "off", rules.no_mill_limit,
                       rules.has_endgame_limit() ? fmt::format(" ({} with three stones)", rules.shortest_limit()) : "",
                       rules.count_placements ? "" : ", placements not counted",
                       rules.normalised().full_board_draws ? ", a full board draws" : "",
                       rules.double_mill_takes_two ? ", a double mill takes two" : "",
                       taking[static_cast<std::size_t>(rules.take_from_mills)]);
}

std::string solve_command_for(const std::filesystem::path& table) {
    const auto name = tables::TableName::from_file_name(table.filename().string());
    Rules rules = name ? name->rules : Rules{};
    if (table.extension() != tables::distance_extension) return solve_command_for(rules);
    rules.no_mill_limit = Rules{}.no_mill_limit;  // one set serves every limit
    return solve_command_for(rules) + " --distances";
}

std::string to_text(const TableProblem& problem) {
    // Not quote(), which would cut a long path short of the file's name.
    const std::string path = printable(problem.path.string());
    if (problem.is_pocket) return pocket_text(problem, path);
    const std::string again = solve_command_for(problem.path) + " writes it again";
    const auto unused = [&](std::string_view cause, std::string_view cure = {}) {
        return fmt::format("table {} {} and is not used; {}", path, cause, cure.empty() ? again : cure);
    };
    switch (problem.fault) {
        case TableFault::unreadable: return fmt::format("cannot read {}: {}", path, problem.error.message());
        case TableFault::foreign: return unused("is foreign (not the table that its name says)");
        case TableFault::stray: return unused("has a foreign name", "rename or remove it");
        case TableFault::newer: return unused("is in a newer format", "update Merel, or let merel solve replace it");
        case TableFault::truncated: return unused("is truncated");
        case TableFault::altered: return unused("is damaged (a checksum fails)");
        case TableFault::other_game:
            return fmt::format("tables in {} are for another game and are not used; {} adds {}", path,
                               solve_command_for(problem.rules), title_of(problem.rules.variant));
        case TableFault::shorter_limit:
            return fmt::format(
                "tables in {} are for a shorter no-mill limit, so they prove wins and losses but no draw; {} adds "
                "these rules",
                path, solve_command_for(problem.rules));
        case TableFault::other_rules: break;
    }
    return fmt::format("tables in {} are for other rules ({}) and are not used; merel solve can add these rules", path,
                       describe_table_rules(problem.rules));
}

}  // namespace merel
