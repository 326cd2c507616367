#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

namespace merel {

// A session's search thread. It sleeps between searches: joining a thread after each would make the event loop, and so
// every other session, wait until a crowded machine next lets that thread run.
class Worker {
public:
    // The work before must have begun. Throws std::system_error if the machine has no thread to give.
    void start(std::function<void()> work) {
        if (!thread_.joinable()) thread_ = std::jthread{[this](const std::stop_token& closing) { serve(closing); }};
        {
            const std::lock_guard lock{mutex_};
            next_ = std::move(work);
        }
        work_given_.notify_one();
    }

    [[nodiscard]] bool has_thread() const { return thread_.joinable(); }

private:
    void serve(const std::stop_token& closing) {
        while (const auto work = await_work(closing)) work();
    }

    std::function<void()> await_work(const std::stop_token& closing) {
        std::unique_lock lock{mutex_};
        work_given_.wait(lock, closing, [this] { return next_ != nullptr; });
        return std::exchange(next_, nullptr);
    }

    std::mutex mutex_;
    std::condition_variable_any work_given_;
    std::function<void()> next_;
    std::jthread thread_;  // last, as it uses the rest
};

}  // namespace merel
