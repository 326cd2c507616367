#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "engine/tables/table_id.hpp"

namespace merel {

// As in "[#####---------------]  25%  3:00 left  8 against 7, ply 15".
[[nodiscard]] std::string progress_text(tables::TableId table, double done, std::chrono::duration<double> elapsed);
// As in "4:07" or "1:02:03".
[[nodiscard]] std::string duration_text(std::chrono::duration<double> time);

// On standard error: one line that is redrawn on a terminal, or else a new line every ten seconds.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(tables::TableId table, double done);

private:
    using Clock = std::chrono::steady_clock;

    bool on_terminal_;
    Clock::time_point start_ = Clock::now();
    std::optional<Clock::time_point> shown_;
};

}  // namespace merel
