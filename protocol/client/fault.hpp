#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace merel::client {

enum class FaultKind : std::uint8_t { crash, stall, flood, illegal_turn, overtime };

// What an engine did wrong. It is in no known state afterwards: start another.
class Fault : public std::runtime_error {
public:
    Fault(FaultKind kind, const std::string& detail, std::string clues = {})
        : std::runtime_error(detail), kind_(kind), clues_(std::move(clues)) {}
    [[nodiscard]] FaultKind kind() const { return kind_; }
    // For the engine's author: lines to follow what(), each after a line end. They may hold any bytes of the engine's.
    [[nodiscard]] const std::string& clues() const { return clues_; }

private:
    FaultKind kind_;
    std::string clues_;
};

}  // namespace merel::client
