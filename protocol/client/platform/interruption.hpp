#pragma once

#include <chrono>
#include <stdexcept>

#include "engine/platform/file.hpp"

namespace merel::client {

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
    // Readable once requested; on Windows, an event that is then set.
    [[nodiscard]] int descriptor() const;

private:
#ifdef _WIN32
    platform::File event_;
#else
    platform::Pipe event_;
#endif
};

}  // namespace merel::client
