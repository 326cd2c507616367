#include "protocol/session/sequencer.hpp"

#include <utility>

#include "protocol/session/replies.hpp"

namespace merel {
namespace {

// Input with no gap this long is one script, even if a pipe hands it over in pieces.
constexpr Milliseconds script_pause{100};

}  // namespace

Sequencer::Sequencer(std::size_t max_line_bytes, std::size_t max_backlog_bytes)
    : max_line_bytes_(max_line_bytes), max_backlog_bytes_(max_backlog_bytes), splitter_(max_line_bytes) {}

void Sequencer::receive(std::string_view bytes, bool more_waiting) {
    const TimePoint now = std::chrono::steady_clock::now();
    input_follows_pause_ = now - std::exchange(last_input_, now) >= script_pause;
    while (auto line = splitter_.next(bytes)) enqueue(*std::move(line));
    if (std::exchange(more_was_waiting_, more_waiting)) last_scripted_ = received_;
    update_running();
}

void Sequencer::end_input() {
    input_ended_ = true;
    enqueue(splitter_.finish());
    // A last `quit` with no line end is only now known to be whole.
    if (more_was_waiting_ || (running_ && running_->began_inside_line)) last_scripted_ = received_;
    update_running();
}

void Sequencer::abandon() {
    quitting_ = true;
    update_running();
}

void Sequencer::stop_searches() {
    last_stopped_ = received_;
    update_running();
}

void Sequencer::cancel(std::uint64_t number) {
    if (running_ && running_->number == number) stop(*running_);
    for (Waiting& waiting : backlog_) {
        if (waiting.number == number && !waiting.finished) finish_early(waiting);
    }
    update_running();
}

void Sequencer::search_began(bool infinite, bool ponder) {
    if (!running_) return;
    running_->is_search = true;
    running_->infinite = infinite;
    running_->pondering = ponder;
    running_->began_inside_line = !splitter_.pending().empty();
    last_scripted_ = received_;
    update_running();
}

void Sequencer::command_done(std::string closing_lines) {
    if (running_) running_->closing_lines = std::move(closing_lines);
    update_running();
}

void Sequencer::command_failed(std::string closing_lines) {
    if (running_) running_->stopping = true;
    command_done(std::move(closing_lines));
}

std::optional<Step> Sequencer::next() {
    if (steps_.empty()) return running_ || closed_ ? std::nullopt : start_next_command();
    Step step = std::move(steps_.front());
    steps_.pop_front();
    return step;
}

void Sequencer::enqueue(LineSplitter::Line line) {
    Request request = make_request(std::move(line.text), line.too_long);
    if (request.command->verb == Verb::nothing) return;
    backlog_.push_back({++received_, std::move(request)});
    backlog_bytes_ += backlog_.back().bytes();
}

Sequencer::Waiting Sequencer::dequeue() {
    backlog_bytes_ -= backlog_.front().bytes();
    Waiting waiting = std::move(backlog_.front());
    backlog_.pop_front();
    return waiting;
}

std::optional<Step> Sequencer::start_next_command() {
    while (!backlog_.empty() && backlog_.front().finished) dequeue();
    closed_ = quitting_ || (input_ended_ && backlog_.empty());
    if (closed_) return Step{Step::Kind::close};
    if (backlog_.empty()) return std::nullopt;

    Waiting waiting = dequeue();
    quitting_ = waiting.request.command->verb == Verb::quit;
    if (quitting_) return Step{Step::Kind::finish, waiting.number};
    running_ = Running{waiting.number};
    return Step{.kind = Step::Kind::run, .number = waiting.number, .request = std::move(waiting.request)};
}

void Sequencer::update_running() {
    if (!running_) return;
    Running& running = *running_;
    if (running.is_search) update_search(running);
    if (quitting_) stop(running);
    if (!running.closing_lines || running.is_endless()) return;
    steps_.push_back({Step::Kind::finish, running.number, std::move(*running.closing_lines)});
    running_.reset();
}

void Sequencer::update_search(Running& search) {
    if (search.number <= last_stopped_) stop(search);
    // What follows the end of a search is no concern of it; `isready` then comes after its `bestmove`.
    while (!search.stopping && !quitting_ && search.seen < backlog_.size()) interrupt(search, backlog_[search.seen++]);
    for (; search.seen > 0 && backlog_.front().finished; --search.seen) dequeue();

    if (quitting_ || (input_ended_ && search.is_endless())) stop(search);
    // Reading pauses now, so a `stop` for this search could never be seen.
    if (backlog_full() && !search.another_waiting) {
        stop(search, "info string the search ends early: too many commands are waiting for it\n");
    }
}

// Gives a waiting command its effect on the running search.
void Sequencer::interrupt(Running& search, Waiting& waiting) {
    if (waiting.finished) return;
    const Command& command = *waiting.request.command;
    switch (command.verb) {
        case Verb::is_ready: return finish_early(waiting, std::string{ready_reply});
        case Verb::stop:
            if (search.another_waiting) return;
            stop(search);
            return finish_early(waiting);
        case Verb::ponder_hit:
            if (search.another_waiting) return;
            search.pondering = false;
            steps_.push_back({Step::Kind::ponder_hit, search.number});
            return finish_early(waiting);
        case Verb::unknown:
            // A typing error must not end a long analysis.
            if (!search.is_endless()) return;
            return finish_early(waiting,
                                without_bestmove(error_line(unreadable(waiting.request, max_line_bytes_).message)));
        default: break;
    }
    if (search.is_endless()) {
        stop(search);
    } else if (command.verb == Verb::quit) {
        const bool scripted = waiting.number <= last_scripted_ || (search.another_waiting && !input_follows_pause_);
        quitting_ = !scripted;
    }
    if (command.is_search) search.another_waiting = true;
}

void Sequencer::finish_early(Waiting& waiting, std::string lines) {
    waiting.finished = true;
    steps_.push_back({Step::Kind::finish, waiting.number, std::move(lines)});
}

void Sequencer::stop(Running& running, std::string lines) {
    if (!std::exchange(running.stopping, true)) steps_.push_back({Step::Kind::stop, running.number, std::move(lines)});
}

}  // namespace merel
