#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "engine/platform/per_process.hpp"
#include "engine/platform/thread.hpp"

namespace merel::platform {

// A thread that sleeps between pieces of work, so that nobody waits for a crowded machine to start or join one.
// Destroying it waits for the work that was given. After a fork it starts a new thread.
class Worker {
public:
    // Starts the thread ahead of its first work. Throws std::system_error if the machine has none to give.
    void launch();
    [[nodiscard]] bool has_thread() const { return state_.get().thread.joinable(); }

    // The work before must have begun. Throws as launch() does.
    void start(std::function<void()> work);
    // Waits for work that has begun, and drops work that has not.
    void finish();

private:
    struct State {
        ~State();
        void serve();

        std::mutex mutex;
        std::condition_variable changed;
        std::function<void()> next;
        bool is_busy = false;
        bool is_closing = false;
        Thread thread;  // last, as it uses the rest
    };

    PerProcess<State> state_;
};

}  // namespace merel::platform
