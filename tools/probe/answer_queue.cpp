#include "tools/probe/answer_queue.hpp"

#include <chrono>
#include <utility>

namespace merel::probe {

AnswerQueue::AnswerQueue(int threads, std::size_t batch_size, Solve solve, Deliver deliver)
    : batch_size_(batch_size), most_batches_(8 * threads), solve_(std::move(solve)), deliver_(std::move(deliver)) {
    try {
        for (int worker = 0; worker < threads; ++worker) workers_.emplace_back([this, worker] { work(worker); });
    } catch (...) {
        stop();
        throw;
    }
}

void AnswerQueue::ask(Question&& question) {
    std::unique_lock lock{mutex_};
    // Refilling by halves spares a wake-up for each batch.
    if (slots_.size() > most_batches_)
        has_room_.wait(lock, [&] { return failure_ || slots_.size() <= most_batches_ / 2; });
    if (failure_) std::rethrow_exception(failure_);
    const bool was_idle = slots_.empty() && lingering_ == 0;
    if (taken_ == slots_.size() || slots_.back().batch.questions.size() == batch_size_) slots_.emplace_back();
    std::vector<Question>& questions = slots_.back().batch.questions;
    questions.push_back(std::move(question));
    // A worker that is busy or lingers comes back for the rest by itself.
    const bool needs_worker = was_idle || questions.size() == batch_size_;
    lock.unlock();
    if (needs_worker) has_work_.notify_one();
}

void AnswerQueue::work(int worker) try {
    constexpr std::chrono::milliseconds linger{2};
    constexpr std::size_t singles_between_tries = 32;
    const auto has_some = [&] { return ended_ || taken_ < slots_.size(); };
    const auto has_full = [&] {
        return ended_ || (taken_ < slots_.size() && slots_[taken_].batch.questions.size() == batch_size_);
    };
    std::unique_lock lock{mutex_};
    for (std::size_t singles = 1;;) {
        // While questions come without waiting for answers, a moment more fills the batch. They also come singly if
        // waking a worker takes the asker's core, so lingering is tried again now and then.
        if (singles % singles_between_tries == 0) {
            ++lingering_;
            has_work_.wait_for(lock, linger, has_full);
            --lingering_;
        }
        has_work_.wait(lock, has_some);
        if (failure_ || taken_ == slots_.size()) return;
        Slot& slot = slots_[taken_++];
        lock.unlock();
        solve_(slot.batch, worker);
        lock.lock();
        slot.is_solved = true;
        singles = slot.batch.questions.size() > 1 ? 0 : singles + 1;
        if (!is_delivering_) deliver_solved(lock);
    }
} catch (...) {
    const std::scoped_lock lock{mutex_};
    if (!failure_) failure_ = std::current_exception();
    ended_ = true;
    has_work_.notify_all();
    has_room_.notify_one();
}

void AnswerQueue::deliver_solved(std::unique_lock<std::mutex>& lock) {
    is_delivering_ = true;
    while (!slots_.empty() && slots_.front().is_solved) {
        Batch& batch = slots_.front().batch;
        lock.unlock();
        deliver_(std::exchange(batch, {}));
        lock.lock();
        slots_.pop_front();
        --taken_;
        if (slots_.size() <= most_batches_ / 2) has_room_.notify_one();
    }
    is_delivering_ = false;
}

void AnswerQueue::stop() {
    if (const std::scoped_lock lock{mutex_}; !std::exchange(ended_, true)) has_work_.notify_all();
    for (std::thread& worker : std::exchange(workers_, {})) worker.join();
}

void AnswerQueue::finish() {
    stop();
    if (failure_) std::rethrow_exception(failure_);
}

}  // namespace merel::probe
