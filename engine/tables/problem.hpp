#pragma once

#include <cstdint>
#include <filesystem>
#include <system_error>

#include "engine/rules/rules.hpp"

namespace merel {

enum class TableFault : std::uint8_t {
    unreadable,   // the system refused; see `error`
    foreign,      // not a table, or not the one that its name says
    stray,        // it has the extension, but not the name of any table
    newer,        // in a later version of the format
    truncated,    // shorter than its header says
    altered,      // a checksum fails
    other_rules,  // the folder's tables are for `rules`
    other_game,   // they are all for other games than that of `rules`
};

// Why a file, or a whole folder, is not used. protocol/session/table_folder.hpp puts it into words.
struct TableProblem {
    TableFault fault = TableFault::unreadable;
    std::filesystem::path path;
    std::error_code error;
    Rules rules;
};

}  // namespace merel
