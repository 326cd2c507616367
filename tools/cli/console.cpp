#include "tools/cli/console.hpp"

#include <iostream>
#include <utility>

#include "engine/platform/standard_streams.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {

Console::Console() : Console(std::cout, std::cerr) { on_terminal_ = platform::is_terminal(platform::Stream::error); }

void Console::warn(std::string message) {
    for (std::size_t end = 0; joins_warnings_ && (end = message.find('\n')) != std::string::npos;)
        message.replace(end, 1, " :: ");
    note("Warning; " + message + "\n");
}

void Console::write(std::ostream* stream, std::string_view lines) {
    std::string shown;
    for (std::size_t end = 0; (end = lines.find_first_of("\n\t")) != std::string_view::npos;) {
        shown.append(printable(lines.substr(0, end))).push_back(lines[end]);
        lines.remove_prefix(end + 1);
    }
    shown += printable(lines);
    const std::lock_guard lock{mutex_};
    erase_progress();
    if (stream != nullptr) *stream << shown << std::flush;
    if (log_) log_(shown);
}

bool Console::progress_is_due(std::chrono::seconds interval) const {
    const auto wait = on_terminal_ ? std::chrono::milliseconds{200} : interval;
    return !last_progress_ || std::chrono::steady_clock::now() - *last_progress_ >= wait;
}

void Console::show_progress(std::string_view line) {
    notes_ << (on_terminal_ ? "\r" + std::string{line} + "\x1B[K" : std::string{line} + "\n") << std::flush;
    shows_progress_ = on_terminal_;
    postpone_progress();
}

void Console::erase_progress() {
    if (std::exchange(shows_progress_, false)) notes_ << "\r\x1B[K" << std::flush;
}

}  // namespace merel
