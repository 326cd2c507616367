#include "tools/match/console.hpp"

#include <ostream>

#include "tools/cli/printable.hpp"

namespace merel::match {

void Console::warn(std::string message) {
    for (std::size_t end = 0; joins_warnings_ && (end = message.find('\n')) != std::string::npos;)
        message.replace(end, 1, " :: ");
    progress("Warning; " + message + "\n");
}

void Console::write(std::ostream* stream, std::string_view lines) {
    const std::string shown = printable_lines(lines);
    const std::lock_guard lock{mutex_};
    if (stream != nullptr) *stream << shown << std::flush;
    if (log_) log_->write(shown);
}

}  // namespace merel::match
