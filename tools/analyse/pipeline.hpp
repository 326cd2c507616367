#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>

#include "tools/analyse/position_analyser.hpp"

namespace merel::analyse {

// Nodes and not time, so that every run and every machine gives the same answers.
inline constexpr std::uint64_t default_nodes = 1'000'000;

struct AnalysisSettings {
    Limits limits;  // for each position
    int threads = 1;
    std::size_t hash_mb = 16;      // for each thread
    std::filesystem::path tables;  // empty for none
    Detail detail;
};

// Called on one thread, which is not the caller's.
struct Listener {
    std::function<void(const Review&)> on_review;
    // Whenever the next review is not ready, and some times a second meanwhile; with the positions analysed so far.
    std::function<void(std::size_t)> on_wait = [](std::size_t) {};
    std::function<void(const std::string&)> on_table_problem = [](const std::string&) {};
};

// Fills in the findings of each review that `next` gives, on all threads, and hands the reviews on in the same order.
// It reads only a little ahead, so memory does not grow with the input. An exception from any part ends the run and
// is thrown here.
void run_pipeline(const std::function<std::optional<Review>()>& next, const AnalysisSettings& settings,
                  const Listener& listener);

}  // namespace merel::analyse
