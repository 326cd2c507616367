#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <vector>

#include "engine/platform/thread.hpp"

namespace merel::tables {

// Calls work(item, worker) once for each item below `items`, lowest first, with worker below `threads`.
// The caller is worker 0. The first exception ends the work and is thrown again here.
template <typename Work>
void parallel_for(std::size_t items, int threads, Work&& work) {
    std::atomic<std::size_t> next{0};
    std::atomic<bool> failed{false};
    std::exception_ptr failure;
    const auto run = [&](int worker) {
        try {
            for (std::size_t item = next++; item < items && !failed; item = next++) work(item, worker);
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };
    {
        std::vector<platform::Thread> helpers;
        for (std::size_t worker = 1; worker < std::min<std::size_t>(threads, items); ++worker) {
            helpers.emplace_back([&run, worker] { run(static_cast<int>(worker)); });
        }
        run(0);
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace merel::tables
