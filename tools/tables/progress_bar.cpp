#include "tools/tables/progress_bar.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>

#include "engine/platform/standard_streams.hpp"

namespace merel {

std::string duration_text(std::chrono::duration<double> time) {
    const long seconds = std::lround(time.count());
    if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string progress_text(tables::TableId table, double done, std::chrono::duration<double> elapsed) {
    constexpr int width = 20;
    return fmt::format("[{:-<{}}] {:3}%  {} left  {} against {}{}", std::string(static_cast<int>(done * width), '#'),
                       width, static_cast<int>(done * 100),
                       done > 0 ? duration_text(elapsed * (1 - done) / done) : "-:--", table.mover, table.opponent,
                       table.is_placing() ? fmt::format(", ply {}", table.ply) : "");
}

ProgressBar::ProgressBar() : on_terminal_(platform::is_terminal(platform::Stream::error)) {}

ProgressBar::~ProgressBar() {
    if (on_terminal_ && shown_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(tables::TableId table, double done) {
    const auto now = Clock::now();
    if (shown_ && now - *shown_ < std::chrono::milliseconds{on_terminal_ ? 200 : 10'000}) return;
    shown_ = now;
    std::fprintf(stderr, on_terminal_ ? "\r%s\x1b[K" : "%s\n", progress_text(table, done, now - start_).c_str());
}

}  // namespace merel
