#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "tools/probe/question.hpp"

namespace merel::probe {

// Questions that one thread answers together. A probe is too quick to be worth a wake-up of its own.
struct Batch {
    std::vector<Question> questions;
    std::string text;
    std::vector<std::size_t> ends;  // of each question's answer in the text
    std::size_t unknown = 0;        // positions that no table holds
    Rules unknown_rules;            // of the last of those
};

// Answers questions on several threads, and delivers them in the order in which they were asked. A batch waits at most
// a moment for more questions, so a script can ask one and wait for its answer. Memory does not grow with their number.
class AnswerQueue {
public:
    using Solve = std::function<void(Batch&, int worker)>;
    using Deliver = std::function<void(const Batch&)>;  // called by one thread at a time

    AnswerQueue(int threads, std::size_t batch_size, Solve solve, Deliver deliver);
    ~AnswerQueue() { stop(); }
    AnswerQueue(const AnswerQueue&) = delete;
    AnswerQueue& operator=(const AnswerQueue&) = delete;

    // These two throw what a worker has thrown.
    void ask(Question&& question);
    // Waits until all is delivered.
    void finish();

private:
    struct Slot {
        Batch batch;
        bool is_solved = false;
    };

    void work(int worker);
    void deliver_solved(std::unique_lock<std::mutex>& lock);
    void stop();

    std::size_t batch_size_;
    std::size_t most_batches_;
    Solve solve_;
    Deliver deliver_;

    std::mutex mutex_;
    std::condition_variable has_work_;
    std::condition_variable has_room_;
    std::deque<Slot> slots_;  // a deque leaves them in place while they are worked on
    std::size_t taken_ = 0;   // so many at the front have gone to a worker
    int lingering_ = 0;       // workers that wait a moment for a full batch
    bool is_delivering_ = false;
    bool ended_ = false;
    std::exception_ptr failure_;
    std::vector<std::thread> workers_;
};

}  // namespace merel::probe
