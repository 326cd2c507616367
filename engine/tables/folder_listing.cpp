#include "engine/tables/folder_listing.hpp"

#include <algorithm>

#include "engine/pocket/pocket_file.hpp"

namespace merel::tables {

FolderListing::FolderListing(const std::filesystem::path& listed) : folder(listed) {
    std::vector<std::string> names;
    std::error_code error;
    if (std::filesystem::is_regular_file(folder, error)) {
        try {
            static_cast<void>(pocket::read_header(pocket::Source::of_file(folder)));
            is_pocket = true;
        } catch (const TableError& refusal) {
            problems.push_back(refusal.problem);
        }
        return;
    }
    for (std::filesystem::directory_iterator file{folder, error}; !error && file != end(file); file.increment(error)) {
        // Hidden files include the "._" companions that macOS leaves beside copies.
        std::string name = file->path().filename().string();
        const bool has_extension = name.ends_with(file_extension) || name.ends_with(distance_extension);
        if (has_extension && !name.starts_with('.')) names.push_back(std::move(name));
    }
    if (error && error != std::errc::no_such_file_or_directory) {
        problems.push_back({.fault = TableFault::unreadable, .path = folder, .error = error});
        return;
    }
    std::ranges::sort(names);
    for (const std::string& name : names) {
        if (const auto table = TableName::from_file_name(name)) {
            (table->metric == Metric::mill ? tables : distances).push_back(*table);
        } else {
            problems.push_back({.fault = TableFault::stray, .path = folder / name});
        }
    }
}

std::vector<TableName> FolderListing::all() const {
    std::vector<TableName> both = tables;
    both.insert(both.end(), distances.begin(), distances.end());
    return both;
}

std::uint64_t FolderListing::stamp() const {
    std::uint64_t stamp = is_pocket ? stamp_of(folder) : 0;
    for (const TableName& name : all()) stamp = stamp * 31 + stamp_of(folder / name.file_name());
    return stamp;
}

std::uint64_t stamp_of(const std::filesystem::path& file) {
    std::error_code unknown;
    const auto changed = std::filesystem::last_write_time(file, unknown).time_since_epoch().count();
    return static_cast<std::uint64_t>(changed) * 31 + std::filesystem::file_size(file, unknown);
}

}  // namespace merel::tables
