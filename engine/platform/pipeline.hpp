#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "engine/platform/thread.hpp"

namespace merel::platform {

struct PipelineShape {
    int threads = 1;
    std::size_t batch_size = 1;       // more, for tasks too quick to be worth a wake-up each
    std::size_t batches_ahead = 256;  // for each thread; enough to work on while one slow batch holds up the delivery
};

// Works on tasks in batches on several threads, and delivers the results in the order of the tasks. A batch waits at
// most a moment for more tasks, so a script can send one and wait for its result. Memory does not grow with their
// number.
template <typename Task, typename Result>
class Pipeline {
public:
    // `worker` counts from 0, and each sees its tasks in their order.
    using Work = std::function<Result(std::span<const Task>, int worker)>;
    // Called by one worker at a time. `is_caught_up`: the next result is not ready, so this is the time to flush.
    using Deliver = std::function<void(std::span<const Task>, Result&, bool is_caught_up)>;

    Pipeline(const PipelineShape& shape, Work work, Deliver deliver)
        : batch_size_(shape.batch_size),
          most_batches_(shape.batches_ahead * shape.threads),
          work_(std::move(work)),
          deliver_(std::move(deliver)) {
        try {
            workers_.reserve(shape.threads);
            for (int worker = 0; worker < shape.threads; ++worker) {
                workers_.emplace_back([this, worker] { run(worker); });
            }
        } catch (...) {
            end_in(State::abandoned);
            throw;
        }
    }
    // Without finish(), the tasks that no worker has begun are dropped.
    ~Pipeline() { end_in(State::abandoned); }
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;

    // Waits while the workers are far behind. Throws what one of them has thrown.
    void push(Task task) {
        std::unique_lock lock{mutex_};
        // Refilling by halves spares a wake-up for each batch.
        if (batches_.size() > most_batches_) has_room_.wait(lock, [&] { return failure_ || is_half_empty(); });
        if (failure_) std::rethrow_exception(failure_);
        const bool was_idle = batches_.empty() && lingering_ == 0;
        if (taken_ == batches_.size() || is_full(batches_.back())) batches_.emplace_back();
        batches_.back().tasks.push_back(std::move(task));
        // A worker that is busy or lingers comes back for the rest by itself.
        const bool needs_worker = was_idle || is_full(batches_.back());
        lock.unlock();
        if (needs_worker) has_work_.notify_one();
    }

    // Waits until all is delivered. Throws what a worker has thrown.
    void finish() {
        end_in(State::finishing);
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    enum class State : unsigned char { open, finishing, abandoned };

    struct Batch {
        std::vector<Task> tasks;
        Result result{};
        bool is_done = false;
    };

    [[nodiscard]] bool is_full(const Batch& batch) const { return batch.tasks.size() == batch_size_; }
    [[nodiscard]] bool is_half_empty() const { return batches_.size() <= most_batches_ / 2; }

    void run(int worker) try {
        constexpr std::chrono::milliseconds linger{2};
        constexpr std::size_t singles_between_tries = 32;
        const auto has_some = [&] { return state_ != State::open || taken_ < batches_.size(); };
        const auto has_full = [&] { return has_some() && (state_ != State::open || is_full(batches_[taken_])); };
        std::unique_lock lock{mutex_};
        for (std::size_t singles = 1;;) {
            // While tasks come without waiting for results, a moment more fills the batch. They also come singly if
            // waking a worker takes the caller's core, so lingering is tried again now and then.
            if (singles % singles_between_tries == 0) {
                ++lingering_;
                has_work_.wait_for(lock, linger, has_full);
                --lingering_;
            }
            has_work_.wait(lock, has_some);
            if (state_ == State::abandoned || taken_ == batches_.size()) return;
            Batch& batch = batches_[taken_++];
            lock.unlock();
            batch.result = work_(batch.tasks, worker);
            lock.lock();
            batch.is_done = true;
            singles = batch.tasks.size() > 1 ? 0 : singles + 1;
            if (!is_delivering_) deliver_done(lock);
        }
    } catch (...) {
        const std::scoped_lock lock{mutex_};
        if (!failure_) failure_ = std::current_exception();
        state_ = State::abandoned;
        has_work_.notify_all();
        has_room_.notify_one();
    }

    void deliver_done(std::unique_lock<std::mutex>& lock) {
        const auto is_next_done = [&] { return !batches_.empty() && batches_.front().is_done; };
        is_delivering_ = true;
        // The batch is freed before the lock is taken again.
        for (; is_next_done(); lock.lock()) {
            Batch batch = std::move(batches_.front());
            batches_.pop_front();
            --taken_;
            const bool is_caught_up = !is_next_done();
            if (is_half_empty()) has_room_.notify_one();
            lock.unlock();
            deliver_(batch.tasks, batch.result, is_caught_up);
        }
        is_delivering_ = false;
    }

    void end_in(State state) {
        if (const std::scoped_lock lock{mutex_}; state_ == State::open) state_ = state;
        has_work_.notify_all();
        workers_.clear();
    }

    std::size_t batch_size_;
    std::size_t most_batches_;
    Work work_;
    Deliver deliver_;

    std::mutex mutex_;
    std::condition_variable has_work_;
    std::condition_variable has_room_;
    std::deque<Batch> batches_;  // a deque leaves them in place while they are worked on
    std::size_t taken_ = 0;      // so many at the front have gone to a worker
    int lingering_ = 0;          // workers that wait a moment for a full batch
    bool is_delivering_ = false;
    State state_ = State::open;
    std::exception_ptr failure_;
    std::vector<Thread> workers_;
};

}  // namespace merel::platform
