#include "engine/platform/worker.hpp"

#include <utility>

namespace merel::platform {

Worker::State::~State() {
    const std::lock_guard lock{mutex};
    is_closing = true;
    changed.notify_all();
}

void Worker::State::serve() {
    std::unique_lock lock{mutex};
    while (true) {
        changed.wait(lock, [this] { return is_closing || next != nullptr; });
        if (next == nullptr) return;
        is_busy = true;
        std::function<void()> work = std::exchange(next, nullptr);
        lock.unlock();
        std::exchange(work, nullptr)();  // what it holds is released outside the lock too
        lock.lock();
        is_busy = false;
        changed.notify_all();
    }
}

void Worker::launch() {
    State& state = state_.get();
    if (!state.thread.joinable()) state.thread = Thread{[&state] { state.serve(); }};
}

void Worker::start(std::function<void()> work) {
    launch();
    State& state = state_.get();
    {
        const std::lock_guard lock{state.mutex};
        state.next = std::move(work);
    }
    state.changed.notify_all();
}

void Worker::finish() {
    State& state = state_.get();
    std::unique_lock lock{state.mutex};
    state.next = nullptr;
    state.changed.wait(lock, [&] { return !state.is_busy; });
}

}  // namespace merel::platform
