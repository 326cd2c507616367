#pragma once

#include <cstdint>
#include <filesystem>
#include <system_error>

#include "engine/rules/rules.hpp"

namespace merel {

enum class TableFault : std::uint8_t {
    unreadable,     // the system refused; see `error`
    foreign,        // not a table, or not the one that its name says
    stray,          // it has the extension, but not the name of any table
    newer,          // in a later version of the format
    truncated,      // shorter than its header says
    altered,        // a checksum fails
    other_rules,    // the folder's tables are for `rules`
    other_game,     // they are all for other games than that of `rules`
    shorter_limit,  // they are used, but for a shorter no-mill limit than that of `rules`, and so prove no draw
};

// Why a file, or a whole folder, is not used in full. protocol/session/table_folder.hpp puts it into words.
struct TableProblem {
    TableFault fault = TableFault::unreadable;
    std::filesystem::path path;
    std::error_code error;
    Rules rules;
    bool is_pocket = false;  // `path` is, or should be, a pocket file

    [[nodiscard]] bool is_about_rules() const { return fault >= TableFault::other_rules; }
    bool operator==(const TableProblem&) const = default;
};

}  // namespace merel
