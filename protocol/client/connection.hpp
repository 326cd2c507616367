#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/limits.hpp"
#include "protocol/client/fault.hpp"
#include "protocol/client/platform/process.hpp"
#include "protocol/text/line_splitter.hpp"

namespace merel::client {

// More than this is a flood.
inline constexpr std::size_t max_line_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_answer_bytes = std::size_t{8} << 20;  // since the last thing sent

// Sees every line, in both directions.
using Tap = std::function<void(bool sent, std::string_view line)>;

// Lines to and from a child, with deadlines. Throws Fault for a crash or a flood, and Interrupted.
class Connection {
public:
    // `interruption` may be null.
    Connection(const Program& program, const Interruption* interruption, Tap tap);

    // Whole lines, each with its "\n". A child that will not take them by the deadline has stalled.
    void send(std::string_view lines, TimePoint deadline);
    // None if the deadline has passed and no line is waiting. The text lasts until the next call.
    [[nodiscard]] std::optional<std::string_view> receive(TimePoint deadline);
    [[nodiscard]] Process& process() { return process_; }
    [[nodiscard]] const Process& process() const { return process_; }

private:
    Process process_;
    const Interruption* interruption_;
    Tap tap_;
    LineSplitter splitter_{max_line_bytes};
    std::string received_;
    std::size_t taken_ = 0;  // of received_
    std::string line_;
    std::size_t answer_bytes_ = 0;
};

}  // namespace merel::client
