#include "protocol/session/session.hpp"

#include <condition_variable>
#include <deque>
#include <limits>
#include <mutex>
#include <utility>

#include "protocol/bindings/c/boundary.hpp"
#include "protocol/notation/row_writer.hpp"
#include "protocol/session/table_folder.hpp"

using namespace merel;
using namespace merel::c;

// Its event loop is run by whichever caller finds it idle, so that callbacks never come on a thread of the library's.
struct merel_session final : Channel {
public:
    explicit merel_session(std::function<void(const char*)> on_line)
        : on_line_(std::move(on_line)),
          // A sender that has returned cannot be made to wait.
          session_(*this, {.table_path = find_table_folder().string(),
                           .max_backlog_bytes = std::numeric_limits<std::size_t>::max()}) {}

    void send(const std::string& commands) {
        if (is_closed_) throw Failure{"the session has ended with quit"};
        post([this, lines = commands + '\n'] { session_.receive(lines, false); });
        std::unique_lock lock{mutex_};
        if (std::exchange(is_running_, true)) return;
        while (!is_closed_ && (!work_.empty() || session_.is_busy())) {
            posted_.wait(lock, [this] { return !work_.empty(); });
            const std::function<void()> work = std::move(work_.front());
            work_.pop_front();
            lock.unlock();
            attempt(work);
            lock.lock();
        }
        is_running_ = false;
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

    void write(std::string_view text) override {
        for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
            attempt([&] { on_line_(std::string{text.substr(0, end)}.c_str()); });
            text.remove_prefix(end + 1);
        }
    }

    void post(std::function<void()> work) override {
        const std::lock_guard lock{mutex_};
        work_.push_back(std::move(work));
        posted_.notify_one();
    }

    void read_more() override {}
    void close() override { is_closed_ = true; }

private:
    // A failure waits until the commands are done, so that the session stays usable.
    void attempt(const std::function<void()>& work) {
        try {
            work();
        } catch (...) {
            failure_ = std::current_exception();
        }
    }

    std::function<void(const char*)> on_line_;
    std::exception_ptr failure_;
    std::atomic<bool> is_closed_{false};
    std::mutex mutex_;  // guards the next three
    std::condition_variable posted_;
    std::deque<std::function<void()>> work_;
    bool is_running_ = false;
    Session session_;  // last, as its thread posts
};

merel_session* merel_session_new(void (*on_line)(const char* line, void* context), void* context, merel_error* error) {
    return guarded_new(error, [&] {
        required(on_line, "on_line");
        return new merel_session{[=](const char* line) { on_line(line, context); }};
    });
}

void merel_session_free(merel_session* session) { delete session; }

merel_status merel_session_send(merel_session* session, const char* commands, merel_error* error) {
    return guarded(error, [&] { required(session, "session").send(&required(commands, "commands")); });
}

merel_status merel_session_send_record(merel_session* session, const char* record, merel_error* error) {
    return guarded(error, [&] {
        required(session, "session").send("position record " + to_json_string(&required(record, "record")));
    });
}
