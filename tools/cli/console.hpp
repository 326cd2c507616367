#pragma once

#include <chrono>
#include <functional>
#include <iosfwd>
#include <mutex>
#include <optional>
#include <string>

namespace merel {

// Where a subcommand speaks. Any thread may call it, and everything is flushed at once. Much of the text comes from
// engines and files, so control characters are taken out.
class Console {
public:
    // Standard output and standard error.
    Console();
    Console(std::ostream& results, std::ostream& notes) : results_(results), notes_(notes) {}
    ~Console() { erase_progress(); }

    // Call these before there are other threads.
    void copy_to(std::function<void(std::string_view)> log) { log_ = std::move(log); }
    void keep_warnings_on_one_line() { joins_warnings_ = true; }

    // These take whole lines, each with its "\n".
    void result(std::string_view lines) { write(&results_, lines); }
    void note(std::string_view lines) { write(&notes_, lines); }
    void log(std::string_view lines) { write(nullptr, lines); }  // to the copy alone

    void warn(std::string message);

    // Progress is for one thread at a time. A terminal gets one line, redrawn; a file gets a line in each `interval`.
    [[nodiscard]] bool progress_is_due(std::chrono::seconds interval) const;
    void show_progress(std::string_view line);
    // So that a short job shows none.
    void postpone_progress() { last_progress_ = std::chrono::steady_clock::now(); }
    void erase_progress();

private:
    void write(std::ostream* stream, std::string_view lines);

    std::ostream& results_;
    std::ostream& notes_;
    std::function<void(std::string_view)> log_;
    bool joins_warnings_ = false;
    bool on_terminal_ = false;
    bool shows_progress_ = false;
    std::optional<std::chrono::steady_clock::time_point> last_progress_;
    std::mutex mutex_;
};

}  // namespace merel
