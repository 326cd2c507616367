#pragma once

#include <atomic>
#include <set>

#include "tools/match/config.hpp"
#include "tools/match/console.hpp"
#include "tools/match/referee.hpp"

namespace merel::match {

// Tells an engine's author what the engine does: its dialogue, its latency, its last words and its illegal lines.
class EngineWatch {
public:
    EngineWatch(const Config& config, Console& console) : config_(config), console_(console) {}

    // For an engine that is about to start; empty if nobody listens. Any thread may call it.
    [[nodiscard]] client::Tap make_tap(const Player& player);
    // One thread at a time.
    void comment_on(const PlayedGame& played);

private:
    const Config& config_;
    Console& console_;
    const TimePoint start_ = TimePoint::clock::now();
    std::atomic<int> engines_started_{0};
    std::set<int> warned_of_pv_;
};

}  // namespace merel::match
