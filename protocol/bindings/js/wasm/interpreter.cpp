// What the commands mean: one Interpreter in each engine's thread, which src/thread.ts drives.
#include "protocol/session/interpreter.hpp"

#include <functional>
#include <optional>
#include <utility>

#include "protocol/bindings/js/wasm/data.hpp"
#include "protocol/bindings/js/wasm/exports.hpp"
#include "protocol/bindings/js/wasm/pocket.hpp"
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

Task take_task() { return std::exchange(next_task, std::nullopt).value(); }

}  // namespace

// `presets` has a line for each, as `<Name> value <value>`, and `data_folders` one for each place to look for tables.
MEREL_EXPORT merel_open_interpreter(const char* dialect, const char* presets, const char* data_folders) {
    return reply([&]() -> Reply {
        SessionConfig config{.table_path = find_table_folder(split_lines<std::filesystem::path>(data_folders)).string(),
                             .find_pocket = find_pocket,
                             .presets = split_lines<std::string>(presets),
                             .hash_limit_mb = most_hash_mb,
                             .thread_limit = 1};
        if (*dialect != '\0') {
            const auto found = find_dialect(dialect);
            if (!found) return found.error();
            config.dialect = *found;
        }
        interpreter.emplace(std::move(config), write_lines);
        return std::string{};
    });
}

// `null` if the command is done. Otherwise this describes its task, and merel_run() or merel_skip() must follow.
// `options` has a line for each that holds for this command alone.
MEREL_EXPORT merel_execute(const char* line, bool too_long, const char* options) {
    return reply([&]() -> Reply {
        next_task = interpreter.value().execute(make_request(line, too_long), split_lines<std::string>(options));
        if (!next_task) return std::string{"null"};
        return json_object([&task = *next_task](RowWriter& row) {
            row.add_bool("infinite", task.infinite);
            row.add_bool("ponder", task.ponder);
            row.add_words("files", data_files(task.network, task.endings), std::identity{});
        });
    });
}

// As JSON, which is `null` unless it has been set since the last call.
MEREL_EXPORT merel_new_table_path() {
    return reply([] {
        const std::optional<std::string> path = interpreter.value().take_new_table_path();
        return path ? to_json_string(*path) : "null";
    });
}

// Gives the closing lines.
MEREL_EXPORT merel_run() {
    return reply([] {
        const Task task = take_task();
        SearchControl control;
        control.pondering = task.ponder;
        control.checkpoint = [&control] {
            const int signals = merel_signals();
            if ((signals & stop_signal) != 0) control.stop = true;
            if ((signals & ponder_hit_signal) != 0) control.pondering = false;
        };
        return task.run({control, write_lines, std::chrono::steady_clock::now()});
    });
}

// The closing lines of a task that will not get its files: because of this failure, or if that is empty, a `stop`.
MEREL_EXPORT merel_skip(const char* failure) {
    return reply([&] {
        const Task task = take_task();
        return *failure != '\0' ? task.failure_lines(failure) : task.without_network();
    });
}

}  // namespace merel::wasm
