#include "protocol/session/scheduler.hpp"

#include <algorithm>

namespace merel {
namespace {

constexpr Milliseconds search_slice{3};
// A new search counts as having run this much less than the old ones. So a short one has a core to itself, and a long
// one cannot keep the others waiting until it has caught up with them.
constexpr Milliseconds head_start{100};

}  // namespace

Scheduler::Ticket::Ticket(Scheduler& scheduler, const std::atomic<bool>& stop, std::optional<TimePoint> deadline)
    : scheduler_(scheduler), stop_(stop), deadline_(deadline.value_or(TimePoint::max())) {
    std::unique_lock lock{scheduler_.mutex_};
    run_time_ = scheduler_.usual_run_time_ - head_start;
    scheduler_.waiting_.push_back(this);
    scheduler_.hand_out_cores();
    resumed_.wait(lock, [this] { return running_; });
}

Scheduler::Ticket::~Ticket() {
    const std::lock_guard lock{scheduler_.mutex_};
    ++scheduler_.free_cores_;
    scheduler_.hand_out_cores();
}

void Scheduler::Ticket::yield() {
    const TimePoint now = std::chrono::steady_clock::now();
    if (now < slice_end_.load()) return;
    std::unique_lock lock{scheduler_.mutex_};
    if (running_ && now >= slice_end_.load()) {
        scheduler_.waiting_.push_back(this);
        running_ = false;
        run_time_ += now - (slice_end_.load() - search_slice);
        ++scheduler_.free_cores_;
        scheduler_.hand_out_cores();
    }
    resumed_.wait(lock, [this] { return running_; });
}

void Scheduler::hand_out_cores() {
    const TimePoint now = std::chrono::steady_clock::now();
    for (; free_cores_ > 0 && !waiting_.empty(); --free_cores_) {
        const auto next = std::ranges::min_element(waiting_, {}, [&](const Ticket* ticket) {
            return std::pair{!ticket->stop_ && now < ticket->deadline_, ticket->run_time_};
        });
        Ticket& ticket = **next;
        waiting_.erase(next);
        usual_run_time_ = std::max(usual_run_time_, ticket.run_time_);
        ticket.slice_end_ = now + search_slice;
        ticket.running_ = true;
        ticket.resumed_.notify_all();
    }
}

}  // namespace merel
