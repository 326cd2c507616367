#include "engine/platform/thread.hpp"

#include <pthread.h>

#include <system_error>

// MinGW and Emscripten have POSIX threads too.
namespace merel::platform {

struct Thread::Running {
    static void* run(void* self) noexcept {
        static_cast<Running*>(self)->work();
        return nullptr;
    }

    std::function<void()> work;
    pthread_t id{};
};

Thread::Thread(std::function<void()> work) {
    // The search recurses, and some systems give a thread little stack.
    constexpr std::size_t least_stack = std::size_t{2} << 20;
    auto running = std::make_unique<Running>(Running{std::move(work)});
    pthread_attr_t attributes;
    ::pthread_attr_init(&attributes);
    if (std::size_t stack = 0; ::pthread_attr_getstacksize(&attributes, &stack) != 0 || stack < least_stack) {
        ::pthread_attr_setstacksize(&attributes, least_stack);
    }
    const int error = ::pthread_create(&running->id, &attributes, Running::run, running.get());
    ::pthread_attr_destroy(&attributes);
    if (error != 0) throw std::system_error{error, std::generic_category()};
    running_.reset(running.release());
}

void Thread::Join::operator()(Running* running) const {
    ::pthread_join(running->id, nullptr);
    delete running;
}

}  // namespace merel::platform
