// The order of commands. It runs on the caller's thread, which stays free to hear `stop`; src/driver.ts drives it.
#include "protocol/session/sequencer.hpp"

#include <array>
#include <limits>
#include <map>

#include "protocol/bindings/js/wasm/exports.hpp"
#include "protocol/session/config.hpp"

namespace merel::wasm {
namespace {

// In the order of Step::Kind.
constexpr std::array<std::string_view, 5> step_names{"run", "finish", "stop", "ponderhit", "close"};

// One for each session, by a number that the driver chooses.
std::map<int, Sequencer> sequencers;

template <typename... Parameters, typename... Values>
const char* tell(int session, void (Sequencer::*event)(Parameters...), Values... values) {
    return reply([&] {
        (sequencers.at(session).*event)(values...);
        return std::string{};
    });
}

}  // namespace

// A sender that cannot be made to wait needs a backlog with no limit.
MEREL_EXPORT merel_open_sequencer(int session, bool sender_waits) {
    return reply([&] {
        const SessionConfig usual;
        sequencers.try_emplace(session, usual.max_line_bytes,
                               sender_waits ? usual.max_backlog_bytes : std::numeric_limits<std::size_t>::max());
        return std::string{};
    });
}

MEREL_EXPORT merel_close_sequencer(int session) {
    sequencers.erase(session);
    return reply([] { return std::string{}; });
}

// Gives the number of requests so far.
MEREL_EXPORT merel_receive(int session, const char* text, bool more_waiting) {
    return reply([&] {
        Sequencer& sequencer = sequencers.at(session);
        sequencer.receive(text, more_waiting);
        return std::to_string(sequencer.requests_received());
    });
}

MEREL_EXPORT merel_end_input(int session) { return tell(session, &Sequencer::end_input); }

MEREL_EXPORT merel_abandon(int session) { return tell(session, &Sequencer::abandon); }

MEREL_EXPORT merel_stop_searches(int session) { return tell(session, &Sequencer::stop_searches); }

MEREL_EXPORT merel_cancel(int session, double number) {
    return tell(session, &Sequencer::cancel, static_cast<std::uint64_t>(number));
}

MEREL_EXPORT merel_search_began(int session, bool infinite, bool ponder) {
    return tell(session, &Sequencer::search_began, infinite, ponder);
}

MEREL_EXPORT merel_command_done(int session, const char* closing_lines, bool failed) {
    return tell(session, failed ? &Sequencer::command_failed : &Sequencer::command_done, closing_lines);
}

// A line of JSON, and then the line to run or the lines to write. With no step, the kind is `read` or `wait`.
MEREL_EXPORT merel_next_step(int session) {
    return reply([&] {
        Sequencer& sequencer = sequencers.at(session);
        const std::optional<Step> step = sequencer.next();
        const std::string head = json_object([&](RowWriter& row) {
            if (!step) return row.add_word("kind", sequencer.wants_input() ? "read" : "wait");
            row.add_word("kind", step_names.at(static_cast<std::size_t>(step->kind)));
            row.add_number("number", static_cast<std::int64_t>(step->number));
            row.add_bool("isSearch", step->kind == Step::Kind::run && step->request.command->is_search);
            row.add_bool("tooLong", step->request.too_long);
        });
        return head + '\n' + (step ? step->request.line + step->lines : "");
    });
}

}  // namespace merel::wasm
