#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <utility>

#include "engine/platform/thread.hpp"

namespace merel {

// A session's search thread. It sleeps between searches: joining a thread after each would make the event loop, and so
// every other session, wait until a crowded machine next lets that thread run.
class Worker {
public:
    Worker() = default;
    ~Worker() {
        const std::lock_guard lock{mutex_};
        closing_ = true;
        work_given_.notify_one();
    }
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    // The work before must have begun. Throws std::system_error if the machine has no thread to give.
    void start(std::function<void()> work) {
        if (!thread_.joinable()) thread_ = platform::Thread{[this] { serve(); }};
        {
            const std::lock_guard lock{mutex_};
            next_ = std::move(work);
        }
        work_given_.notify_one();
    }

    [[nodiscard]] bool has_thread() const { return thread_.joinable(); }

private:
    void serve() {
        while (const auto work = await_work()) work();
    }

    std::function<void()> await_work() {
        std::unique_lock lock{mutex_};
        work_given_.wait(lock, [this] { return closing_ || next_ != nullptr; });
        return std::exchange(next_, nullptr);
    }

    std::mutex mutex_;
    std::condition_variable work_given_;
    std::function<void()> next_;
    bool closing_ = false;
    platform::Thread thread_;  // last, as it uses the rest
};

}  // namespace merel
