#pragma once

#include <vector>

namespace merel::platform {

// The numbers of the cores that this thread may run on. A container or taskset may grant fewer than the machine has.
[[nodiscard]] std::vector<int> usable_cores();
[[nodiscard]] int core_count();

// The processes that this thread starts inherit the binding. Throws std::system_error.
void bind_this_thread(int core);

}  // namespace merel::platform
