#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <exception>
#include <functional>
#include <thread>

namespace merel::python {

// Each returns what `work` throws. Unlike nanobind's guards, they are safe on a daemon thread while Python exits.
[[nodiscard]] std::exception_ptr with_gil(const std::function<void()>& work);
[[nodiscard]] std::exception_ptr without_gil(const std::function<void()>& work);

inline void raise_if_set(const std::exception_ptr& failure) {
    if (failure) std::rethrow_exception(failure);
}

// Lets Python's signal handlers run during long work without the GIL.
class SignalPoll {
public:
    // As often as is handy; only the thread that made it takes the GIL. Returns what a handler raises.
    [[nodiscard]] std::exception_ptr operator()();

private:
    // Taking the GIL from a busy thread costs 5 ms, so not too often.
    static constexpr std::chrono::milliseconds interval{100};

    std::thread::id caller_ = std::this_thread::get_id();
    std::chrono::steady_clock::time_point due_ = std::chrono::steady_clock::now() + interval;
};

}  // namespace merel::python
