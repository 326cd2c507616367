#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>

#include "engine/platform/file.hpp"

namespace merel::platform {

enum class Stream : std::uint8_t { input, output, error };

[[nodiscard]] bool is_terminal(Stream stream);

// Otherwise the next file opened would take the place of a stream that the caller has closed.
void fill_closed_streams();

// A write to a closed pipe, or past a limit on file sizes, then fails like any other and does not end the process.
void survive_failed_writes();

// Standard input and output as bytes, for an event loop. Asio's own descriptors would not do: they cannot wait on a
// file, and they set O_NONBLOCK, which the caller's terminal or pipe shares and keeps if we are killed.
//
// No error is given where the other end has left or the terminal has hung up, which is an ordinary way to finish.
class StandardStreams {
public:
    struct Input {
        std::string bytes;
        bool more_waiting = false;
        bool ended = false;
        std::error_code error;
    };

    // Both are called on a thread of its own.
    StandardStreams(std::function<void(Input)> on_input, std::function<void()> on_output_closed);
    ~StandardStreams();
    StandardStreams(const StandardStreams&) = delete;
    StandardStreams& operator=(const StandardStreams&) = delete;

    // Asks for one call of on_input.
    void read_more() const;
    // False if the output takes no more.
    [[nodiscard]] static bool write(std::string_view bytes, std::error_code& error);

private:
#ifdef _WIN32
    struct Reader;
    std::shared_ptr<Reader> reader_;
#else
    void watch();

    std::function<void(Input)> on_input_;
    std::function<void()> on_output_closed_;
    Pipe requests_;  // to the watcher: a byte for each read_more()
    std::thread watcher_;
#endif
};

}  // namespace merel::platform
