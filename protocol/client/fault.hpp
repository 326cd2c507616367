#pragma once

#include <chrono>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "protocol/client/descriptor.hpp"

namespace merel::client {

enum class FaultKind : std::uint8_t { crash, stall, flood, illegal_turn, overtime };

// What an engine did wrong. It is in no known state afterwards: start another.
class Fault : public std::runtime_error {
public:
    Fault(FaultKind kind, const std::string& detail) : std::runtime_error(detail), kind_(kind) {}
    Fault(FaultKind kind, const std::string& detail, std::string clues)
        : std::runtime_error(detail), kind_(kind), clues_(std::move(clues)) {}
    [[nodiscard]] FaultKind kind() const { return kind_; }
    // For the engine's author: lines to follow what(), each after a line end. They may hold any bytes of the engine's.
    [[nodiscard]] const std::string& clues() const { return clues_; }

private:
    FaultKind kind_;
    std::string clues_;
};

// Thrown by every wait for an engine once its Interruption has been requested.
class Interrupted : public std::runtime_error {
public:
    Interrupted() : std::runtime_error("interrupted") {}
};

// Wakes all threads that wait for engines. It cannot be taken back.
class Interruption {
public:
    Interruption();

    // Safe in a signal handler.
    void request() const;
    // Throws Interrupted as soon as that is requested. A time of zero only checks.
    void sleep(std::chrono::milliseconds time) const;
    // Readable once requested.
    [[nodiscard]] int descriptor() const { return event_.number(); }

private:
    Descriptor event_;
};

}  // namespace merel::client
