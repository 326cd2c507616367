#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "engine/platform/worker.hpp"
#include "protocol/session/interpreter.hpp"
#include "protocol/session/sequencer.hpp"

namespace merel {

// What a transport gives a session. The transport runs an event loop, and calls the session on that thread alone.
class Channel {
public:
    virtual ~Channel() = default;

    // Whole lines, to be sent at once. Must not call the session.
    virtual void write(std::string_view text) = 0;
    // Asks for one more Session::receive() or end_input(), later. Until then input stays with its sender.
    virtual void read_more() = 0;
    // Runs `work` on the loop, in order, while the session still lives. The only call made from other threads.
    virtual void post(std::function<void()> work) = 0;
    // The session is over and its search has ended.
    virtual void close() = 0;
};

// One conversation on an event loop. Its Sequencer decides when each command runs, its Interpreter knows what they
// mean, and searches run on a thread of its own. No call waits for one, so one loop can serve many sessions.
class Session {
public:
    // Throws std::invalid_argument if a preset is refused.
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
    [[nodiscard]] bool is_busy() const { return sequencer_.is_busy(); }

private:
    void advance();
    void take(const Step& step);
    void run(const Request& request);
    void run_on_worker(const Task& task, TimePoint start);
    void close();

    Channel& channel_;
    Sequencer sequencer_;
    Interpreter interpreter_;
    std::shared_ptr<Scheduler> scheduler_;
    bool shares_loop_;  // with other sessions, which must not wait for this one's disk

    bool reading_ = false;
    bool advance_posted_ = false;

    SearchControl control_;
    platform::Worker worker_;  // last, so that its thread ends before what it uses
};

}  // namespace merel
