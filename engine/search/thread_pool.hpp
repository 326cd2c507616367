#pragma once

#include <memory>
#include <vector>

#include "engine/platform/worker.hpp"
#include "engine/search/deepening.hpp"

namespace merel {

// Lazy SMP: the calling thread and the helpers all search the root, and the deepest finished result is played.
class ThreadPool {
public:
    // Counts the calling thread. False, with nothing changed, if the machine cannot give that many.
    [[nodiscard]] bool resize(int threads);
    [[nodiscard]] std::size_t size() const { return helpers_.size() + 1; }

    Report search(Job& job, const OnReport& on_report = {});

private:
    // It searches the same root as the main thread, and helps only through the transposition table.
    struct Helper {
        Deepening work;
        bool has_result = false;
        platform::Worker thread;  // last, as it uses the rest
    };

    void start_helpers(Job& job);
    // Returns those that took part.
    std::vector<const Deepening*> stop_helpers(Job& job);

    Deepening main_;
    std::vector<std::unique_ptr<Helper>> helpers_;
};

}  // namespace merel
