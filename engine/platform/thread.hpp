#pragma once

#include <functional>
#include <memory>

namespace merel::platform {

// A thread that is joined with this object, and has stack enough for a search. A std::thread's stack cannot be chosen,
// and on macOS and with musl it is too small.
class Thread {
public:
    Thread() = default;
    // Throws std::system_error if the machine has no thread to give. An exception out of `work` ends the process.
    explicit Thread(std::function<void()> work);

    [[nodiscard]] bool joinable() const { return running_ != nullptr; }
    // Does nothing if there is no thread.
    void join() { running_.reset(); }

private:
    struct Running;
    struct Join {
        void operator()(Running* running) const;
    };

    std::unique_ptr<Running, Join> running_;
};

}  // namespace merel::platform
