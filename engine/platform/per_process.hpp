#pragma once

#include <atomic>
#include <memory>

#include "engine/platform/environment.hpp"

namespace merel::platform {

// A T that the child of a fork makes afresh. The child has none of its parent's other threads, so it could wait for
// ever on their locks or for their end: it neither uses nor destroys the parent's T.
template <typename T>
class PerProcess {
public:
    PerProcess() = default;
    ~PerProcess() {
        if (Owned* const owned = owned_; owned->process == process_id()) delete owned;
    }
    PerProcess(const PerProcess&) = delete;
    PerProcess& operator=(const PerProcess&) = delete;

    // From any thread.
    [[nodiscard]] T& get() const {
        Owned* owned = owned_;
        if (owned->process == process_id()) return owned->value;
        auto fresh = std::make_unique<Owned>();
        return owned_.compare_exchange_strong(owned, fresh.get()) ? fresh.release()->value : owned->value;
    }

private:
    struct Owned {
        int process = process_id();
        T value;
    };

    mutable std::atomic<Owned*> owned_{new Owned};
};

}  // namespace merel::platform
