#pragma once

#include <condition_variable>
#include <mutex>
#include <utility>

#include "engine/platform/thread.hpp"
#include "engine/search/deepening.hpp"

namespace merel {

// A thread that sleeps between searches. It searches the same root as the main one, and helps only through the table.
class HelperThread {
public:
    // Throws std::system_error if the machine has no thread to give.
    explicit HelperThread(int number) : thread_([this, number] { serve(number); }) {}
    ~HelperThread() {
        signal([&] { closing_ = true; });
        thread_.join();
    }
    HelperThread(const HelperThread&) = delete;
    HelperThread& operator=(const HelperThread&) = delete;

    void start(Job& job) {
        signal([&] { job_ = &job; });
    }

    // Call once the job is over. False if the thread failed, or never woke in time to take part.
    bool finish() {
        std::unique_lock lock{mutex_};
        changed_.wait(lock, [&] { return !searching_; });
        return std::exchange(job_, nullptr) == nullptr && !failed_;
    }

    // Between searches only.
    [[nodiscard]] Deepening& work() { return work_; }

private:
    template <typename Change>
    void signal(Change change) {
        const std::lock_guard lock{mutex_};
        change();
        changed_.notify_all();
    }

    void serve(int number) {
        std::unique_lock lock{mutex_};
        while (true) {
            changed_.wait(lock, [&] { return closing_ || job_ != nullptr; });
            if (closing_) return;
            Job& job = *std::exchange(job_, nullptr);
            searching_ = true;
            lock.unlock();
            bool failed = false;
            try {
                work_.run(job, number, {});
            } catch (...) {
                // Most likely memory has run out. The other threads can finish without this one.
                failed = true;
                ++job.failed_helpers;
            }
            lock.lock();
            failed_ = failed;
            searching_ = false;
            changed_.notify_all();
        }
    }

    Deepening work_;
    std::mutex mutex_;
    std::condition_variable changed_;
    Job* job_ = nullptr;  // waiting to be taken up
    bool searching_ = false;
    bool failed_ = false;
    bool closing_ = false;
    platform::Thread thread_;  // last, as it uses the rest
};

}  // namespace merel
