#include "engine/platform/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

namespace merel::platform {

int core_count() {
#ifdef CPU_COUNT
    if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
    return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace merel::platform
