#include "tools/match/cpus.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sched.h>

#include <algorithm>
#include <sstream>

#include "engine/platform/file.hpp"
#include "tools/cli/command_line.hpp"

namespace merel::match {

std::vector<int> usable_cpus() {
    cpu_set_t set;
    CPU_ZERO(&set);
    // It fails only on a machine with more CPUs than the set can hold.
    const bool is_known = ::sched_getaffinity(0, sizeof set, &set) == 0;
    std::vector<int> cpus;
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
        if (!is_known || CPU_ISSET(cpu, &set)) cpus.push_back(cpu);
    }
    return cpus;
}

std::vector<int> read_cpus(const Flag& flag) {
    std::vector<int> usable = usable_cpus();
    std::vector<int> cpus;
    std::istringstream list{fmt::format("{}", fmt::join(flag.words, ","))};
    for (std::string range; std::getline(list, range, ',');) {
        const auto dash = range.find('-');
        const int first = Setting{flag.name, "", range.substr(0, dash)}.count(0, CPU_SETSIZE);
        const int last = dash == std::string::npos
                             ? first
                             : Setting{flag.name, "", range.substr(dash + 1)}.count(first, CPU_SETSIZE);
        for (int cpu = first; cpu <= last; ++cpu) {
            if (!std::binary_search(usable.begin(), usable.end(), cpu)) {
                throw UsageError{fmt::format("-{} names CPU {}, which this process may not use", flag.name, cpu)};
            }
            cpus.push_back(cpu);
        }
    }
    return cpus.empty() ? usable : cpus;
}

void bind_this_thread(int cpu) {
    cpu_set_t set;
    CPU_ZERO(&set);
    CPU_SET(cpu, &set);
    if (::sched_setaffinity(0, sizeof set, &set) != 0)
        platform::throw_system_error(fmt::format("cannot use CPU {}", cpu));
}

}  // namespace merel::match
