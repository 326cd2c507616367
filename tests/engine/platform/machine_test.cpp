#include <gmock/gmock.h>

#include "engine/platform/memory.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::platform {
namespace {

class ControlGroups : public testing::Test {
protected:
    void put(const std::string& name, std::string_view text) const {
        std::filesystem::create_directories((root.path() / name).parent_path());
        test::write_file(root.path() / name, text);
    }
    void SetUp() override { put("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 4000 kB\n"); }
    [[nodiscard]] auto limits() const {
        const MemoryLimits found = memory_limits(root.path());
        return std::pair{found.total, found.available};
    }

    test::TemporaryFolder root;
};

TEST_F(ControlGroups, Version2) {
    put("proc/self/cgroup", "0::/user/shell\n");
    put("sys/fs/cgroup/user/shell/memory.max", "max\n");
    EXPECT_EQ(limits().second, 4000U * 1024);
    put("sys/fs/cgroup/user/memory.max", "3000000\n");
    put("sys/fs/cgroup/user/memory.stat", "anon 1000000\nfile 500000\n");
    EXPECT_THAT(limits(), testing::Pair(3'000'000U, 2'000'000U));
}

TEST_F(ControlGroups, NestedVersion1) {
    put("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/slurm/job/step\n0::/\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    put("sys/fs/cgroup/memory/slurm/job/step/memory.limit_in_bytes", "9223372036854771712\n");
    put("sys/fs/cgroup/memory/slurm/job/memory.limit_in_bytes", "3000000\n");
    put("sys/fs/cgroup/memory/slurm/job/memory.stat", "rss 5\ntotal_rss 1000000\n");
    EXPECT_THAT(limits(), testing::Pair(3'000'000U, 2'000'000U));
}

TEST_F(ControlGroups, AContainerSeesItsOwnGroupAtTheTop) {
    put("proc/self/cgroup", "4:memory:/docker/abc\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000000\n");
    EXPECT_EQ(limits().first, 3'000'000U);
    put("sys/fs/cgroup/memory/memory.stat", "hierarchical_memory_limit 2500000\n");
    EXPECT_EQ(limits().first, 2'500'000U);
}

}  // namespace
}  // namespace merel::platform
