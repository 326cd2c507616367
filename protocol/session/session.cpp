#include "protocol/session/session.hpp"

#include <optional>
#include <system_error>
#include <utility>

#include "protocol/session/scheduler.hpp"

namespace merel {
namespace {

// How long a run of commands may keep the loop from other sessions.
constexpr Milliseconds session_time_slice{2};

}  // namespace

Session::Session(Channel& channel, const SessionConfig& config)
    : channel_(channel),
      sequencer_(config.max_line_bytes, config.max_backlog_bytes),
      interpreter_(config, [&channel](const std::string& lines) { channel.write(lines); }),
      scheduler_(config.scheduler),
      shares_loop_(config.remote) {}

Session::~Session() { control_.stop = true; }

void Session::start() { advance(); }

void Session::receive(std::string_view bytes, bool more_waiting) {
    reading_ = false;
    sequencer_.receive(bytes, more_waiting);
    advance();
}

void Session::end_input() {
    sequencer_.end_input();
    advance();
}

void Session::abandon() {
    sequencer_.abandon();
    advance();
}

void Session::advance() {
    const TimePoint slice_end = std::chrono::steady_clock::now() + session_time_slice;
    while (const auto step = sequencer_.next()) {
        if (step->kind == Step::Kind::close) return close();
        take(*step);
        if (std::chrono::steady_clock::now() < slice_end) continue;
        if (!std::exchange(advance_posted_, true)) {
            channel_.post([this] {
                advance_posted_ = false;
                advance();
            });
        }
        break;
    }
    if (sequencer_.wants_input() && !std::exchange(reading_, true)) channel_.read_more();
}

void Session::take(const Step& step) {
    if (!step.lines.empty()) channel_.write(step.lines);
    if (step.kind == Step::Kind::run) run(step.request);
    if (step.kind == Step::Kind::stop) control_.stop = true;
    if (step.kind == Step::Kind::ponder_hit) control_.pondering = false;
}

void Session::run(const Request& request) {
    const TimePoint start = std::chrono::steady_clock::now();
    const std::optional<Task> task = interpreter_.execute(request);
    if (!task) return sequencer_.command_done({});

    control_.stop = false;
    control_.pondering = task->ponder;
    if (request.command->is_search) {
        sequencer_.search_began(task->infinite, task->ponder);
    } else if (!shares_loop_) {
        const auto write = [this](const std::string& lines) { channel_.write(lines); };
        return sequencer_.command_done(task->run({control_, write, start}));
    }
    try {
        worker_.start([this, task = *task, start] { run_on_worker(task, start); });
    } catch (const std::system_error& error) {
        sequencer_.command_failed(task->failure_lines(error.what()));
    }
}

void Session::run_on_worker(const Task& task, TimePoint start) {
    std::optional<Scheduler::Ticket> ticket;
    if (scheduler_) {
        ticket.emplace(*scheduler_, control_.stop, task.time ? std::optional{start + *task.time} : std::nullopt);
        control_.checkpoint = [&ticket] { ticket->yield(); };
    }
    const auto write = [this](const std::string& lines) { channel_.post([this, lines] { channel_.write(lines); }); };
    const std::string closing_lines = task.run({control_, write, start});
    control_.checkpoint = nullptr;
    ticket.reset();
    channel_.post([this, closing_lines] {
        sequencer_.command_done(closing_lines);
        advance();
    });
}

// On a server the worker frees the hash table, which would hold up the other clients.
void Session::close() {
    if (!scheduler_ || !worker_.has_thread()) return channel_.close();
    worker_.start([this] {
        const std::atomic<bool> urgent{true};
        const Scheduler::Ticket ticket{*scheduler_, urgent, {}};
        interpreter_.release_memory();
        channel_.post([this] { channel_.close(); });
    });
}

}  // namespace merel
