#include "engine/platform/cores.hpp"

#include "engine/platform/windows/win32.hpp"

namespace merel::platform {

// Those of one processor group, so 64 at most.
std::vector<int> usable_cores() {
    GROUP_AFFINITY affinity{};
    if (!GetThreadGroupAffinity(GetCurrentThread(), &affinity)) return {0};
    std::vector<int> cores;
    for (int core = 0; core < 64; ++core) {
        if (((affinity.Mask >> core) & 1) != 0) cores.push_back(core);
    }
    return cores;
}

void bind_this_thread(int core) {
    if (SetThreadAffinityMask(GetCurrentThread(), core < 64 ? DWORD_PTR{1} << core : 0) == 0)
        throw_last_error("cannot use CPU " + std::to_string(core));
}

}  // namespace merel::platform
