#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/search/limits.hpp"

namespace merel {

// Runs one search on each core, in time slices. If the system scheduled them all, the event loop would get no more time
// than any one search, and answer slowly.
//
// First comes a search that must answer now, then the one that has run least.
class Scheduler {
public:
    explicit Scheduler(int cores) : free_cores_(cores) {}

    // One search's claim on a core, for as long as it lives.
    class Ticket {
    public:
        // Waits for its first slice. It is urgent once `stop` is set or the deadline has come.
        Ticket(Scheduler& scheduler, const std::atomic<bool>& stop, std::optional<TimePoint> deadline);
        ~Ticket();
        Ticket(const Ticket&) = delete;
        Ticket& operator=(const Ticket&) = delete;

        // For SearchControl::checkpoint: once the slice is over, every caller waits for the next.
        void yield();

    private:
        friend class Scheduler;

        Scheduler& scheduler_;
        const std::atomic<bool>& stop_;
        TimePoint deadline_;
        std::atomic<TimePoint> slice_end_;
        // The scheduler's mutex guards these.
        bool running_ = false;
        TimePoint::duration run_time_{};
        std::condition_variable resumed_;
    };

private:
    void hand_out_cores();

    std::mutex mutex_;
    int free_cores_;
    std::vector<Ticket*> waiting_;
    TimePoint::duration usual_run_time_{};  // of the searches that have been taking turns for long
};

}  // namespace merel
