#pragma once

#include "engine/analysis/analyser.hpp"
#include "protocol/session/command.hpp"
#include "protocol/session/task.hpp"

// The tasks of `probe`, `hint`, `review` and `puzzle`.
namespace merel {

struct CoachRequest {
    GameState state;
    // These two must outlive the task. The second keeps the built-in tables open from one probe to the next.
    tables::TablebaseCache* tables = nullptr;
    TableSources* sources = nullptr;
    bool hide_table_folder = false;

    // For a hint or a review.
    Limits limits{};
    Detail detail{};
    std::size_t hash_mb = 0;
};

[[nodiscard]] Task probe_task(CoachRequest request, Verb verb);
[[nodiscard]] Task hint_task(CoachRequest request);
[[nodiscard]] Task review_task(CoachRequest request, bool only_last);
// `words` follow the word `puzzle`.
Result<Task> puzzle_task(CoachRequest request, Words words);

}  // namespace merel
