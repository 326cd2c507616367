#pragma once

#include <optional>

#include "engine/search/thread_pool.hpp"

namespace merel::book {

// The book says which turns keep the result, and the search chooses among them. None unless it knows every turn.
[[nodiscard]] std::optional<Report> search(Job& job, ThreadPool& threads, const OnReport& on_report);

}  // namespace merel::book
