#pragma once

#include <vector>

#include "tools/match/flags.hpp"

namespace merel::match {

// Those that this thread may run on, which a scheduler or taskset may have limited.
[[nodiscard]] std::vector<int> usable_cpus();

// From a list such as "0,2,4-7"; all usable ones if the flag has none. Throws UsageError.
[[nodiscard]] std::vector<int> read_cpus(const Flag& flag);

// The processes that this thread starts inherit the binding.
void bind_this_thread(int cpu);

}  // namespace merel::match
