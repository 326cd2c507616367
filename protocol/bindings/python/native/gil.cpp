#include "protocol/bindings/python/native/gil.hpp"

namespace merel::python {
namespace {

// While it exits, Python before 3.14 ends any other thread that asks for the GIL, by unwinding its stack. That would
// abort the process, so this holds the thread until the process has ended.
struct ExitBarrier {
    bool passed = false;

    ~ExitBarrier() {
        if (passed) return;
        for (;;) std::this_thread::sleep_for(std::chrono::hours{1});
    }
};

std::exception_ptr attempt(const std::function<void()>& work) {
    try {
        work();
        return nullptr;
    } catch (const std::exception&) {
        return std::current_exception();
    }
}

}  // namespace

std::exception_ptr with_gil(const std::function<void()>& work) {
    ExitBarrier barrier;
    const PyGILState_STATE state = PyGILState_Ensure();
    std::exception_ptr failure = attempt(work);
    PyGILState_Release(state);
    barrier.passed = true;
    return failure;
}

std::exception_ptr without_gil(const std::function<void()>& work) {
    ExitBarrier barrier;
    PyThreadState* const state = PyEval_SaveThread();
    std::exception_ptr failure = attempt(work);
    PyEval_RestoreThread(state);
    barrier.passed = true;
    return failure;
}

std::exception_ptr SignalPoll::operator()() {
    if (std::this_thread::get_id() != caller_ || std::chrono::steady_clock::now() < due_) return nullptr;
    due_ = std::chrono::steady_clock::now() + interval;
    return with_gil([] {
        if (PyErr_CheckSignals() != 0) throw nanobind::python_error{};
    });
}

}  // namespace merel::python
