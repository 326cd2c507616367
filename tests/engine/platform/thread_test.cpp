#include "engine/platform/thread.hpp"

#include <gtest/gtest.h>
#include <pthread.h>

#include <array>
#include <numeric>
#include <vector>

namespace merel::platform {
namespace {

TEST(Threads, AreJoinedWhenTheyGo) {
    std::array<int, 5> done{};
    {
        std::vector<Thread> threads;
        threads.reserve(2);  // so that some are moved while they run
        for (int& flag : done) threads.emplace_back([&flag] { flag = 1; });
    }
    EXPECT_EQ(std::accumulate(done.begin(), done.end(), 0), 5);
}

#ifdef __GLIBC__
TEST(Threads, HaveRoomForASearchWhereTheUsualStackIsSmall) {
    pthread_attr_t usual;
    pthread_attr_t small;
    ::pthread_getattr_default_np(&usual);
    ::pthread_attr_init(&small);
    ::pthread_attr_setstacksize(&small, 512 << 10);
    ASSERT_EQ(::pthread_setattr_default_np(&small), 0);
    std::size_t stack = 0;
    Thread{[&] {
        pthread_attr_t own;
        ::pthread_getattr_np(::pthread_self(), &own);
        ::pthread_attr_getstacksize(&own, &stack);
        ::pthread_attr_destroy(&own);
    }}.join();
    ::pthread_setattr_default_np(&usual);
    EXPECT_GE(stack, 2U << 20);
}
#endif

}  // namespace
}  // namespace merel::platform
