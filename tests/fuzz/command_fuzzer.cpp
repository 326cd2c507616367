#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "protocol/session/interpreter.hpp"
#include "protocol/session/sequencer.hpp"

namespace merel {
namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

// Runs lines one after another, with every search stopped from the start, and checks what the protocol promises.
class CommandChecker {
public:
    explicit CommandChecker(const Dialect* dialect)
        : interpreter_({.dialect = dialect, .remote = true, .hash_limit_mb = 2, .thread_limit = 1},
                       [this](const std::string& text) { output_ += text; }) {}

    void check(const Request& request) {
        const std::string before = reply_to(make_request("fen", false));
        const std::string reply = '\n' + reply_to(request);
        require(reply.ends_with('\n'));
        const Verb verb = request.command->verb;
        const bool may_quote_record = verb == Verb::position || verb == Verb::pgn || verb == Verb::review;
        require(std::ranges::all_of(reply, [&](unsigned char byte) {
            return byte == '\n' || (byte >= ' ' && (byte <= '~' || may_quote_record));
        }));
        if (verb == Verb::review) require(reply.ends_with("\nreviewok\n"));

        const auto best_move = reply.find("\nbestmove ");
        require(best_move == reply.rfind("\nbestmove "));
        const bool counted = reply.find("\nNodes searched") != std::string::npos || reply.ends_with("no total\n");
        require((best_move != std::string::npos) == (verb == Verb::go && !counted));
        if (reply.starts_with("\ninfo string error: ")) require(reply_to(make_request("fen", false)) == before);
    }

private:
    std::string reply_to(const Request& request) {
        output_.clear();
        if (const auto task = interpreter_.execute(request)) {
            const SearchControl stopped{.stop = true};
            const auto write = [this](const std::string& text) { output_ += text; };
            const std::string closing_lines = task->run({stopped, write, std::chrono::steady_clock::now()});
            output_ += closing_lines;
        }
        return output_;
    }

    std::string output_;
    Interpreter interpreter_;
};

}  // namespace
}  // namespace merel

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace merel;
    const std::string_view input{reinterpret_cast<const char*>(data), size};
    // The other dialects are one greeting away.
    CommandChecker checker{input.starts_with('#') ? &sanmill_dialect : nullptr};
    Sequencer sequencer{300, size};
    sequencer.receive(input.substr(0, size / 2), false);
    sequencer.receive(input.substr(size / 2), false);
    sequencer.end_input();
    while (const auto step = sequencer.next()) {
        if (step->kind != Step::Kind::run) continue;
        checker.check(step->request);
        sequencer.command_done({});
    }
    return 0;
}
