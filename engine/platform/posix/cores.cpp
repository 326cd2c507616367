#include "engine/platform/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <numeric>
#include <thread>

#include "engine/platform/file.hpp"

namespace merel::platform {

std::vector<int> usable_cores() {
#ifdef CPU_COUNT
    if (cpu_set_t set; sched_getaffinity(0, sizeof set, &set) == 0) {
        std::vector<int> cores;
        for (int core = 0; core < CPU_SETSIZE; ++core) {
            if (CPU_ISSET(core, &set)) cores.push_back(core);
        }
        return cores;
    }
#endif
    std::vector<int> all(std::max(1U, std::thread::hardware_concurrency()));
    std::iota(all.begin(), all.end(), 0);
    return all;
}

int core_count() { return static_cast<int>(usable_cores().size()); }

void bind_this_thread(int core) {
    cpu_set_t set{};
    CPU_SET(core, &set);
    if (sched_setaffinity(0, sizeof set, &set) != 0) throw_system_error("cannot use CPU " + std::to_string(core));
}

}  // namespace merel::platform
