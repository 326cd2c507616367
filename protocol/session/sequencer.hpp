#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "engine/search/limits.hpp"
#include "protocol/session/command.hpp"
#include "protocol/text/line_splitter.hpp"

namespace merel {

// One thing that a Sequencer's driver is to do, after it has written `lines`.
struct Step {
    enum class Kind : std::uint8_t {
        run,         // give `request` to the Interpreter; report search_began() if it is one, and then command_done()
        finish,      // nothing more: these were the request's last lines
        stop,        // tell the running command to stop
        ponder_hit,  // start its clock
        close,       // end the session; no step follows
    };

    Kind kind = Kind::close;
    std::uint64_t number = 0;  // of the request that it concerns, counted from 1
    std::string lines{};
    Request request{};
};

// The order of commands, as docs/protocol.md gives it: when each runs, and when a search ends. It has no thread and
// does no input or output. Its driver reports what happens, and then takes steps until there is none.
class Sequencer {
public:
    Sequencer(std::size_t max_line_bytes, std::size_t max_backlog_bytes);

    // `more_waiting`: the sender has already written more than this.
    void receive(std::string_view bytes, bool more_waiting);
    void end_input();
    // Stops the search, drops the waiting commands, then closes.
    void abandon();
    // Stops every search received so far, whereas the command `stop` is for the last alone.
    void stop_searches();
    // Stops that request if it runs, and drops it if it waits.
    void cancel(std::uint64_t number);

    void search_began(bool infinite, bool ponder);
    // The closing lines are held back while a search waits for its `stop` or `ponderhit`.
    void command_done(std::string closing_lines);
    // For one that could not begin after all. Its lines are not held back.
    void command_failed(std::string closing_lines);

    [[nodiscard]] std::optional<Step> next();

    [[nodiscard]] bool wants_input() const { return !closed_ && !quitting_ && !input_ended_ && !backlog_full(); }
    // Whether it has work to do for its peer. A finished search that only waits for `stop` is none.
    [[nodiscard]] bool is_busy() const { return running_ ? !running_->closing_lines : !backlog_.empty(); }
    // Blank lines and comments are not counted.
    [[nodiscard]] std::uint64_t requests_received() const { return received_; }

private:
    struct Waiting {
        std::uint64_t number = 0;
        Request request;
        bool finished = false;  // ahead of its turn, during a search

        [[nodiscard]] std::size_t bytes() const { return sizeof(Waiting) + request.line.size(); }
    };

    // A command from its `run` until its `finish`.
    struct Running {
        std::uint64_t number = 0;
        std::optional<std::string> closing_lines{};
        bool stopping = false;

        bool is_search = false;
        bool infinite = false;
        bool pondering = false;
        bool began_inside_line = false;
        std::size_t seen = 0;          // this much of the backlog has had its effect on the search
        bool another_waiting = false;  // then any later `stop` or `ponderhit` is for that search

        [[nodiscard]] bool is_endless() const { return !stopping && (infinite || pondering); }
    };

    void enqueue(LineSplitter::Line line);
    Waiting dequeue();
    [[nodiscard]] bool backlog_full() const { return backlog_bytes_ >= max_backlog_bytes_; }

    std::optional<Step> start_next_command();
    void update_running();
    void update_search(Running& search);
    void interrupt(Running& search, Waiting& waiting);
    void finish_early(Waiting& waiting, std::string lines = {});
    void stop(Running& running, std::string lines = {});

    std::size_t max_line_bytes_;
    std::size_t max_backlog_bytes_;
    LineSplitter splitter_;

    std::deque<Waiting> backlog_;
    std::size_t backlog_bytes_ = 0;
    std::uint64_t received_ = 0;
    std::uint64_t last_stopped_ = 0;  // searches up to this number end as soon as they begin
    std::optional<Running> running_;
    std::deque<Step> steps_;

    // A script's `quit` waits for its searches, and a `quit` that someone sends later does not. These tell them apart.
    std::uint64_t last_scripted_ = 0;
    TimePoint last_input_;
    bool input_follows_pause_ = true;
    bool more_was_waiting_ = false;

    bool input_ended_ = false;
    bool quitting_ = false;
    bool closed_ = false;
};

}  // namespace merel
