#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <string_view>

#include "protocol/session/channel.hpp"
#include "protocol/session/interpreter.hpp"
#include "protocol/session/line_reader.hpp"
#include "protocol/session/worker.hpp"

namespace merel {

// One conversation. It decides when each command runs and when a search ends; the Interpreter knows what they mean.
// No call waits for a search, so one event loop can serve many sessions.
class Session {
public:
    Session(Channel& channel, const SessionConfig& config);
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    void start();
    // `more_waiting`: the sender has already written more than this.
    void receive(std::string_view bytes, bool more_waiting);
    void end_input();
    // The peer is gone or wants no more: stops the search, drops the waiting commands, then closes the channel.
    void abandon();

    // Whether it has work to do for its peer. A finished search that only waits for `stop` is none.
    [[nodiscard]] bool is_busy() const;

private:
    struct Job;

    void enqueue(std::string line, bool too_long);
    [[nodiscard]] bool backlog_full() const { return backlog_bytes_ >= max_backlog_bytes_; }
    Request pop_request();

    void advance();
    void close();
    void run(const Request& request);
    void begin_job(Task task);
    void steer_job();
    void heed(Request& request);
    void end_job_if_done();

    Channel& channel_;
    Interpreter interpreter_;
    LineReader reader_;
    std::size_t max_backlog_bytes_;
    std::shared_ptr<Scheduler> scheduler_;

    std::deque<Request> backlog_;
    std::size_t backlog_bytes_ = 0;

    // These three tell the tail of a long script from a `quit` that someone sends later.
    TimePoint last_input_;
    bool input_follows_pause_ = true;
    bool input_was_waiting_ = false;

    bool reading_ = false;
    bool input_ended_ = false;
    bool advance_posted_ = false;
    bool quitting_ = false;
    bool closed_ = false;

    std::unique_ptr<Job> job_;
    Worker worker_;  // last, so that its thread ends before what it uses
};

}  // namespace merel
