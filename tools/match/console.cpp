#include "tools/match/console.hpp"

#include <fmt/core.h>

#include <ostream>

namespace merel::match {

void Console::copy_to(const std::string& log_file, bool append) {
    const OutputFile& file = log_.emplace(log_file);
    if (!append) file.truncate(0);
}

void Console::warn(std::string_view message) { progress(fmt::format("Warning; {}\n", message)); }

void Console::log(std::string_view lines) const {
    if (log_) log_->append(lines);
}

void Console::write(std::ostream& stream, std::string_view lines) {
    const std::lock_guard lock{mutex_};
    stream << lines << std::flush;
    log(lines);
}

}  // namespace merel::match
