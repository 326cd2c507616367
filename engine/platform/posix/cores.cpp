#include "engine/platform/cores.hpp"

#include <sched.h>

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

#include <algorithm>
#include <cerrno>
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

void bind_this_thread(int core) {
#ifdef CPU_SET
    cpu_set_t set{};
    CPU_SET(core, &set);
    if (sched_setaffinity(0, sizeof set, &set) == 0) return;
#else
    errno = ENOTSUP;
#endif
    throw_system_error("cannot use CPU " + std::to_string(core));
}

#ifdef __aarch64__
bool has_dot_product() {
#if defined(__ARM_FEATURE_DOTPROD)
    return true;
#elif defined(HWCAP_ASIMDDP)
    return (::getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0;
#else
    return false;
#endif
}
#endif

}  // namespace merel::platform
