#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "engine/tables/table_id.hpp"
#include "tools/cli/console.hpp"

// How `merel solve` and `merel verify` tell of their work.
namespace merel {

// As in "1.72 GB".
[[nodiscard]] std::string size_text(std::uint64_t bytes);
// As in "4:07" or "1:02:03".
[[nodiscard]] std::string duration_text(std::chrono::duration<double> time);
// As in "[#####---------------]  25%  3:00 left  8 against 7, ply 15". Without a table, a network learns.
[[nodiscard]] std::string progress_text(std::optional<tables::TableId> table, double done,
                                        std::chrono::duration<double> elapsed);
// A callback that shows such lines, for work that begins now.
[[nodiscard]] std::function<void(std::optional<tables::TableId>, double)> progress_bar(Console& console);

}  // namespace merel
