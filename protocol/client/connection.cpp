#include "protocol/client/connection.hpp"

#include <fmt/format.h>

namespace merel::client {

Connection::Connection(const Program& program, const Interruption* interruption, Tap tap)
    : process_(program), interruption_(interruption), tap_(std::move(tap)) {}

void Connection::send(std::string_view lines, TimePoint deadline) {
    answer_bytes_ = 0;
    LineSplitter sent{lines.size()};
    for (std::string_view rest = lines; tap_ && !rest.empty();) {
        if (const auto line = sent.next(rest)) tap_(true, line->text);
    }
    if (!process_.write(lines, deadline, interruption_)) throw Fault{FaultKind::stall, "it does not read its input"};
}

std::optional<std::string_view> Connection::receive(TimePoint deadline) {
    while (true) {
        std::string_view rest = std::string_view{received_}.substr(taken_);
        std::optional<LineSplitter::Line> line = splitter_.next(rest);
        taken_ = received_.size() - rest.size();
        if (line) {
            if (line->too_long)
                throw Fault{FaultKind::flood, fmt::format("a line of over {} MB", max_line_bytes >> 20)};
            line_ = std::move(line->text);
            if (tap_) tap_(false, line_);
            return line_;
        }
        std::optional<std::string> bytes = process_.read(deadline, interruption_);
        if (!bytes) return std::nullopt;
        if (answer_bytes_ > max_answer_bytes) {
            throw Fault{FaultKind::flood, fmt::format("over {} MB for one command", max_answer_bytes >> 20)};
        }
        if (bytes->empty()) {
            const std::string end = process_.describe_end();
            throw Fault{FaultKind::crash, end, process_.last_errors()};
        }
        answer_bytes_ += bytes->size();
        received_ = std::move(*bytes);
        taken_ = 0;
    }
}

}  // namespace merel::client
