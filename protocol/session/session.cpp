#include "protocol/session/session.hpp"

#include <exception>
#include <optional>
#include <system_error>
#include <utility>

#include "protocol/session/replies.hpp"
#include "protocol/session/scheduler.hpp"

namespace merel {
namespace {

// How long a run of commands may keep the loop from other sessions.
constexpr Milliseconds session_time_slice{2};
// Input with no gap this long is one script, even if a pipe hands it over in pieces.
constexpr Milliseconds script_pause{100};

std::size_t bytes_held(const Request& request) { return sizeof request + request.line.size(); }

std::string failure_lines(bool is_search, const std::exception& error) {
    if (!is_search) return error_line(error.what());
    return error_line(std::string{"the search failed: "} + error.what()).append(no_best_move);
}

}  // namespace

// A running task, from its start until its closing lines are written.
struct Session::Job {
    SearchControl control;
    bool is_search = true;
    bool infinite = false;
    std::optional<std::string> closing_lines;  // set when the worker is done

    std::size_t heeded = 0;  // this much of the backlog has had its effect on the job
    bool newly_begun = true;
    bool began_inside_line = false;
    bool go_waiting = false;  // any `stop` or `ponderhit` from here on is for that one

    [[nodiscard]] bool stopping() const { return control.stop; }
    [[nodiscard]] bool endless() const { return !stopping() && (infinite || control.pondering); }
};

Session::Session(Channel& channel, const SessionConfig& config)
    : channel_(channel),
      interpreter_(config, [&channel](const std::string& text) { channel.write(text); }),
      reader_(config.max_line_bytes, [this](std::string line, bool too_long) { enqueue(std::move(line), too_long); }),
      max_backlog_bytes_(config.max_backlog_bytes),
      scheduler_(config.scheduler) {}

Session::~Session() {
    if (job_) job_->control.stop = true;
}

void Session::start() { advance(); }

void Session::receive(std::string_view bytes, bool more_waiting) {
    const TimePoint now = std::chrono::steady_clock::now();
    input_follows_pause_ = now - std::exchange(last_input_, now) >= script_pause;
    reading_ = false;
    reader_.feed(bytes);
    advance();
    input_was_waiting_ = more_waiting;
}

void Session::end_input() {
    input_ended_ = true;
    // A last `quit` with no line end is only now known to be whole.
    if (job_ && job_->began_inside_line) input_was_waiting_ = true;
    reader_.finish();
    advance();
}

void Session::abandon() {
    quitting_ = true;
    advance();
}

bool Session::is_busy() const { return job_ ? !job_->closing_lines : !backlog_.empty(); }

void Session::enqueue(std::string line, bool too_long) {
    Verb verb = verb_of(line);
    // A refused `position` or `go` still has consequences; any other long line is just noise.
    if (too_long && verb != Verb::position && verb != Verb::go) verb = Verb::unknown;
    if (verb == Verb::nothing) return;
    backlog_.push_back({verb, too_long, std::move(line)});
    backlog_bytes_ += bytes_held(backlog_.back());
}

Request Session::pop_request() {
    backlog_bytes_ -= bytes_held(backlog_.front());
    Request request = std::move(backlog_.front());
    backlog_.pop_front();
    return request;
}

void Session::advance() {
    const TimePoint slice_end = std::chrono::steady_clock::now() + session_time_slice;
    while (!closed_) {
        if (job_) {
            if (job_->is_search) steer_job();
            end_job_if_done();
            if (job_) break;
        }
        if (quitting_ || (input_ended_ && backlog_.empty())) {
            close();
        } else if (backlog_.empty()) {
            break;
        } else if (std::chrono::steady_clock::now() < slice_end) {
            run(pop_request());
        } else {
            if (!std::exchange(advance_posted_, true)) {
                channel_.post([this] {
                    advance_posted_ = false;
                    advance();
                });
            }
            break;
        }
    }
    if (!closed_ && !quitting_ && !input_ended_ && !backlog_full() && !std::exchange(reading_, true)) {
        channel_.read_more();
    }
}

void Session::close() {
    closed_ = true;
    if (!scheduler_ || !worker_.has_thread()) return channel_.close();
    worker_.start([this] {
        const std::atomic<bool> urgent{true};
        const Scheduler::Ticket ticket{*scheduler_, urgent, {}};
        interpreter_.release_memory();
        channel_.post([this] { channel_.close(); });
    });
}

void Session::run(const Request& request) {
    if (request.verb == Verb::quit) {
        quitting_ = true;
    } else if (auto task = interpreter_.execute(request)) {
        begin_job(std::move(*task));
    }
}

void Session::begin_job(Task task) {
    job_ = std::make_unique<Job>();
    job_->is_search = task.is_search;
    job_->infinite = task.infinite;
    job_->control.pondering = task.ponder;
    job_->began_inside_line = reader_.inside_line();
    auto work = [this, &control = job_->control, task = std::move(task)] {
        std::string closing_lines;
        try {
            std::optional<Scheduler::Ticket> ticket;
            if (scheduler_) {
                ticket.emplace(*scheduler_, control.stop, task.deadline);
                control.checkpoint = [&ticket] { ticket->yield(); };
            }
            closing_lines = task.run(control, [this](std::string text) {
                channel_.post([this, text = std::move(text)] { channel_.write(text); });
            });
        } catch (const std::exception& error) {
            closing_lines = failure_lines(task.is_search, error);
        }
        channel_.post([this, closing_lines] {
            job_->closing_lines = closing_lines;
            advance();
        });
    };
    try {
        worker_.start(std::move(work));
    } catch (const std::system_error& error) {
        job_->closing_lines = failure_lines(job_->is_search, error);
    }
}

void Session::steer_job() {
    Job& job = *job_;
    // What follows the end of a search is no concern of it; `isready` then comes after its `bestmove`.
    while (!job.stopping() && !quitting_ && job.heeded < backlog_.size()) heed(backlog_[job.heeded++]);
    job.newly_begun = false;
    for (; job.heeded > 0 && backlog_.front().verb == Verb::nothing; --job.heeded) pop_request();

    if (quitting_ || (input_ended_ && job.endless())) job.control.stop = true;
    if (backlog_full() && !job.stopping() && !job.go_waiting) {
        // Reading pauses now, so a `stop` for this search could never be seen.
        channel_.write("info string the search ends early: too many commands are waiting for it\n");
        job.control.stop = true;
    }
}

// Gives a waiting command its effect on the running job. One that is thereby done becomes Verb::nothing.
void Session::heed(Request& request) {
    Job& job = *job_;
    switch (request.verb) {
        case Verb::nothing: return;
        case Verb::is_ready: run(request); break;
        case Verb::stop:
            if (job.go_waiting) return;
            job.control.stop = true;
            break;
        case Verb::ponder_hit:
            if (job.go_waiting) return;
            job.control.pondering = false;
            break;
        case Verb::unknown:
            // A slip of the finger must not end a long analysis.
            if (!job.endless()) return;
            run(request);
            break;
        default:
            if (job.endless()) {
                job.control.stop = true;
            } else if (request.verb == Verb::quit) {
                const bool scripted =
                    job.newly_begun || input_was_waiting_ || (job.go_waiting && !input_follows_pause_);
                quitting_ = !scripted;
            }
            if (request.verb == Verb::go) job.go_waiting = true;
            return;
    }
    request.verb = Verb::nothing;
}

void Session::end_job_if_done() {
    const std::optional<std::string>& closing_lines = job_->closing_lines;
    if (!closing_lines || job_->endless()) return;
    channel_.write(*closing_lines);
    job_.reset();
}

}  // namespace merel
