// The protocol: one Interpreter for each instance of the module. src/session.ts decides when each command runs.
#include <optional>
#include <utility>

#include "protocol/bindings/js/wasm/exports.hpp"
#include "protocol/session/interpreter.hpp"
#include "protocol/session/line_reader.hpp"
#include "protocol/session/replies.hpp"
#include "protocol/session/table_folder.hpp"

// imports.js has these.
extern "C" {
void merel_write(const char* text, std::size_t size);
int merel_signals();
}

namespace merel::wasm {
namespace {

constexpr int stop_signal = 1;
constexpr int ponder_hit_signal = 2;
constexpr std::int64_t most_hash_mb = 1024;  // of the module's 2 GB

std::optional<Interpreter> interpreter;
std::optional<Task> next_task;

void write_lines(const std::string& text) { merel_write(text.data(), text.size()); }

Request request_of(std::string_view text) {
    Request request;
    LineReader reader{SessionConfig{}.max_line_bytes, [&](std::string line, bool too_long) {
                          request = {verb_of(line), too_long, std::move(line)};
                      }};
    reader.feed(text);
    reader.finish();
    if (request.too_long && request.verb != Verb::position && request.verb != Verb::go) request.verb = Verb::unknown;
    return request;
}

std::string_view kind_of(Verb verb) {
    switch (verb) {
        case Verb::nothing: return "nothing";
        case Verb::unknown: return "unknown";
        case Verb::is_ready: return "isready";
        case Verb::go: return "go";
        case Verb::eval: return "eval";
        case Verb::stop: return "stop";
        case Verb::ponder_hit: return "ponderhit";
        case Verb::quit: return "quit";
        default: return "other";
    }
}

}  // namespace

// `presets` has a line for each, as `<Name> value <value>`.
MEREL_EXPORT merel_open(const char* dialect, const char* presets) {
    return reply([&]() -> Reply {
        SessionConfig config{
            .table_path = find_table_folder().string(), .hash_limit_mb = most_hash_mb, .thread_limit = 1};
        if (*dialect != '\0') {
            const auto found = find_dialect(dialect);
            if (!found) return found.error();
            config.dialect = *found;
        }
        LineReader lines{config.max_line_bytes,
                         [&](std::string line, bool) { config.presets.push_back(std::move(line)); }};
        lines.feed(presets);
        lines.finish();
        interpreter.emplace(std::move(config), write_lines);
        return std::string{};
    });
}

MEREL_EXPORT merel_kind(const char* line) {
    return reply([&]() -> Reply { return std::string{kind_of(request_of(line).verb)}; });
}

// Empty if the command is done. Otherwise merel_run() must follow, and this has the words that describe its task.
MEREL_EXPORT merel_execute(const char* line) {
    return reply([&]() -> Reply {
        next_task = interpreter.value().execute(request_of(line));
        if (!next_task) return std::string{};
        return std::string{"task"} + (next_task->infinite ? " infinite" : "") + (next_task->ponder ? " ponder" : "");
    });
}

// Returns the closing lines.
MEREL_EXPORT merel_run() {
    return reply([]() -> Reply {
        const Task task = std::exchange(next_task, std::nullopt).value();
        SearchControl control;
        control.pondering = task.ponder;
        control.checkpoint = [&control] {
            const int signals = merel_signals();
            if ((signals & stop_signal) != 0) control.stop = true;
            if ((signals & ponder_hit_signal) != 0) control.pondering = false;
        };
        try {
            return task.run(control, write_lines);
        } catch (const std::exception& error) {
            return error_line(std::string{"the search failed: "} + error.what()).append(no_best_move);
        }
    });
}

}  // namespace merel::wasm
