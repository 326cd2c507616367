#include "tools/tables/progress.hpp"

#include <fmt/format.h>

#include <cmath>

namespace merel {
namespace {

std::string table_text(tables::TableId table) {
    const std::string stage = slides_early(table.variant)
                                  ? fmt::format(", {} and {} in hand", table.mover_hand(), table.opponent_hand())
                                  : fmt::format(", ply {}", table.ply);
    return fmt::format("{} against {}{}", table.mover, table.opponent, table.is_placing() ? stage : "");
}

}  // namespace

std::string size_text(std::uint64_t bytes) {
    const auto size = static_cast<double>(bytes);
    if (size >= 1e9) return fmt::format("{:.2f} GB", size / 1e9);
    return size >= 1e6 ? fmt::format("{:.1f} MB", size / 1e6) : fmt::format("{:.0f} kB", size / 1e3);
}

std::string duration_text(std::chrono::duration<double> time) {
    const long seconds = std::lround(time.count());
    if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string progress_text(std::optional<tables::TableId> table, double done, std::chrono::duration<double> elapsed) {
    constexpr int width = 20;
    return fmt::format("[{:-<{}}] {:3}%  {} left  {}", std::string(static_cast<int>(done * width), '#'), width,
                       static_cast<int>(done * 100), done > 0 ? duration_text(elapsed * (1 - done) / done) : "-:--",
                       table ? table_text(*table) : "learning");
}

std::function<void(std::optional<tables::TableId>, double)> progress_bar(Console& console) {
    return [&console, start = std::chrono::steady_clock::now()](std::optional<tables::TableId> table, double done) {
        if (!console.progress_is_due(std::chrono::seconds{10})) return;
        console.show_progress(progress_text(table, done, std::chrono::steady_clock::now() - start));
    };
}

}  // namespace merel
