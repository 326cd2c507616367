#include "tools/analyse/pipeline.hpp"

#include <condition_variable>
#include <deque>
#include <exception>

#include "engine/platform/thread.hpp"

namespace merel::analyse {
namespace {

// The caller reads, the workers take one position at a time, so that one game fills all cores, and a writer delivers.
class Pipeline {
public:
    Pipeline(const AnalysisSettings& settings, const Listener& listener)
        : settings_(settings), listener_(listener), tables_(settings.tables) {}

    void run(const std::function<std::optional<Review>()>& next) {
        std::vector<platform::Thread> threads;
        guarded([&] {
            threads.emplace_back([this] { guarded([this] { deliver(); }); });
            for (int count = 0; count < settings_.threads; ++count) {
                threads.emplace_back([this] { guarded([this] { work(); }); });
            }
            read(next);
        });
        threads.clear();
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    struct Item {
        Review review;
        std::vector<PositionRef> positions;
        std::size_t pending = 0;

        [[nodiscard]] std::size_t weight() const { return positions.size() + 1; }
    };
    struct Task {
        Item* item;
        std::size_t index;
    };

    static constexpr std::size_t weight_for_each_thread = 256;
    static constexpr std::chrono::milliseconds wait_interval{200};

    void guarded(const std::function<void()>& part) {
        try {
            part();
        } catch (...) {
            const std::scoped_lock lock{mutex_};
            if (!failure_) failure_ = std::current_exception();
            for (auto* waiters : {&has_room_, &has_task_, &has_result_}) waiters->notify_all();
        }
    }

    void read(const std::function<std::optional<Review>()>& next) {
        while (auto review = next()) {
            std::vector<PositionRef> positions = positions_to_analyse(*review);
            const std::size_t count = positions.size();
            review->findings.resize(count);
            std::unique_lock lock{mutex_};
            // Refilling by halves spares a wake-up for each position.
            if (weight_ >= room()) has_room_.wait(lock, [&] { return failure_ || weight_ <= room() / 2; });
            if (failure_) return;
            Item& item = items_.emplace_back(Item{std::move(*review), std::move(positions), count});
            weight_ += item.weight();
            for (std::size_t index = 0; index < count; ++index) {
                tasks_.push_back({&item, index});
                has_task_.notify_one();
            }
            if (count == 0) has_result_.notify_one();
        }
        const std::scoped_lock lock{mutex_};
        input_ended_ = true;
        has_task_.notify_all();
        has_result_.notify_one();
    }

    void work() {
        PositionAnalyser analyser{settings_.limits, settings_.hash_mb, tables_, settings_.detail};
        std::unique_lock lock{mutex_};
        while (true) {
            has_task_.wait(lock, [&] { return failure_ || input_ended_ || !tasks_.empty(); });
            if (failure_ || tasks_.empty()) return;
            const auto [item, index] = tasks_.front();
            tasks_.pop_front();
            lock.unlock();
            item->review.findings[index] = analyser.analyse(item->review.record().game, item->positions[index]);
            lock.lock();
            ++analysed_;
            if (--item->pending == 0 && item == &items_.front()) has_result_.notify_one();
        }
    }

    void deliver() {
        std::unique_lock lock{mutex_};
        const auto can_go_on = [&] {
            return failure_ || (items_.empty() ? input_ended_ : items_.front().pending == 0);
        };
        while (true) {
            while (!can_go_on()) {
                const std::size_t analysed = analysed_;
                lock.unlock();
                listener_.on_wait(analysed);
                lock.lock();
                has_result_.wait_for(lock, wait_interval, can_go_on);
            }
            if (failure_ || items_.empty()) return;
            const Item item = std::move(items_.front());
            items_.pop_front();
            weight_ -= item.weight();
            if (weight_ <= room() / 2) has_room_.notify_one();
            lock.unlock();
            for (const std::string& problem : tables_.take_problems()) listener_.on_table_problem(problem);
            listener_.on_review(item.review);
            lock.lock();
        }
    }

    [[nodiscard]] std::size_t room() const { return weight_for_each_thread * settings_.threads; }

    const AnalysisSettings& settings_;
    const Listener& listener_;
    TableCache tables_;

    std::mutex mutex_;
    std::condition_variable has_room_;
    std::condition_variable has_task_;
    std::condition_variable has_result_;
    std::deque<Item> items_;  // in input order; a deque leaves them in place for the tasks that point at them
    std::deque<Task> tasks_;
    std::size_t weight_ = 0;
    std::size_t analysed_ = 0;
    bool input_ended_ = false;
    std::exception_ptr failure_;
};

}  // namespace

void run_pipeline(const std::function<std::optional<Review>()>& next, const AnalysisSettings& settings,
                  const Listener& listener) {
    Pipeline{settings, listener}.run(next);
}

}  // namespace merel::analyse
