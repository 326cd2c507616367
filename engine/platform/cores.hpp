#pragma once

#include <vector>

namespace merel::platform {

// The numbers of the cores that this thread may run on. A container or taskset may grant fewer than the machine has.
[[nodiscard]] std::vector<int> usable_cores();
[[nodiscard]] int core_count();

// The processes that this thread starts inherit the binding. Throws std::system_error.
void bind_this_thread(int core);

#ifdef __aarch64__
// Whether the cores have SDOT, which came with ARMv8.2.
[[nodiscard]] bool has_dot_product();
#endif

}  // namespace merel::platform
