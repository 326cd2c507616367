#include "tools/analyse/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "protocol/text/unicode.hpp"
#include "tools/analyse/formats/wording.hpp"

namespace merel::analyse {

Console::Console(const Format& format, std::string path, bool quiet)
    : format_(format), output_(std::move(path)), quiet_(quiet), on_terminal_(isatty(STDERR_FILENO) != 0) {}

double Console::seconds() const { return std::chrono::duration<double>{Clock::now() - start_}.count(); }

void Console::write(std::string_view text) {
    if (output_.path().empty() && progress_shown_ && isatty(STDOUT_FILENO) != 0) erase_progress();
    if (!std::exchange(has_written_, true) && format_.heading != nullptr) output_.write(format_.heading());
    output_.write(text);
}

void Console::erase_progress() {
    if (std::exchange(progress_shown_, false)) std::fputs("\r\x1B[K", stderr);
}

void Console::warn(std::string_view message) {
    output_.flush();
    erase_progress();
    fmt::print(stderr, "{}\n", message);
}

void Console::show(const Review& review) {
    const Entry& entry = review.entry;
    const auto place = [&](std::size_t line) {
        return line == 0 ? review.file : fmt::format("{}:{}", review.file, line);
    };
    if (entry.title_line != 0 && !quiet_) warn(place(entry.title_line) + ": taken as a title");
    for (const std::string& notice : review.notices) warn(notice);
    if (!entry.record) {
        ++refused_;
        warn(fmt::format("{}: error: {}", place(entry.line), entry.record.error().message));
        if (format_.render_fault != nullptr) write(format_.render_fault(review));
        return;
    }
    if (!review.is_game() && !after_position_ && format_.position_heading != nullptr) write(format_.position_heading());
    if (review.is_game() && after_position_ && format_.position_heading != nullptr) write("\n");
    after_position_ = !review.is_game();
    write(format_.render(review));
    games_ += review.is_game() ? 1 : 0;
    positions_ += review.findings.size();
    exact_ += std::count_if(review.findings.begin(), review.findings.end(),
                            [](const Finding& finding) { return !finding.outcome && finding.is_exact(); });
}

void Console::show_progress(std::size_t positions) {
    output_.flush();  // a script may be waiting for the last result before it sends more
    const std::chrono::milliseconds interval{on_terminal_ ? 250 : 5000};
    if (quiet_ || positions == last_count_ || Clock::now() - last_progress_ < interval) return;
    last_progress_ = Clock::now();
    last_count_ = positions;
    erase_progress();
    fmt::print(stderr, "{} in {:.0f} s{}", counted(positions, "position"), seconds(), on_terminal_ ? "" : "\n");
    progress_shown_ = on_terminal_;
}

void Console::finish() {
    if (std::error_code unknown; positions_ == 0 && std::filesystem::is_regular_file(output_.path(), unknown)) {
        warn(fmt::format("merel: nothing was analysed, so {} is left as it was", printable(output_.path())));
    } else {
        output_.commit();
    }
    if (quiet_) return;
    std::string summary = "Analysed " + counted(positions_, "position");
    if (games_ > 0) summary += " (" + counted(games_, "game") + ")";
    summary += fmt::format(" in {:.1f} s", seconds());
    if (exact_ > 0) summary += fmt::format("; {} exact, from the tables", exact_);
    if (refused_ > 0) summary += "; refused " + counted(refused_, "entry", "entries");
    warn(summary + ".");
}

}  // namespace merel::analyse
