#pragma once

#include <memory>
#include <vector>

#include "engine/search/helper_thread.hpp"

namespace merel {

// Lazy SMP: the calling thread and the helpers all search the root, and the deepest finished result is played.
class ThreadPool {
public:
    // Counts the calling thread. False, with nothing changed, if the machine cannot give that many.
    [[nodiscard]] bool resize(int threads);
    [[nodiscard]] std::size_t size() const { return helpers_.size() + 1; }

    Report search(Job& job, const OnReport& on_report = {});

private:
    // Returns those that took part.
    std::vector<const Deepening*> stop_helpers(Job& job);

    Deepening main_;
    std::vector<std::unique_ptr<HelperThread>> helpers_;
};

}  // namespace merel
