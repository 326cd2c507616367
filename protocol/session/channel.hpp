#pragma once

#include <functional>
#include <string_view>

namespace merel {

// What a transport gives a session. The transport runs an event loop, and calls the session on that thread alone.
class Channel {
public:
    virtual ~Channel() = default;

    // Whole lines, to be sent at once. Must not call the session.
    virtual void write(std::string_view text) = 0;
    // Asks for one more Session::receive() or end_input(), later. Until then input stays with its sender.
    virtual void read_more() = 0;
    // Runs `work` on the loop, in order, while the session still lives. The only call made from other threads.
    virtual void post(std::function<void()> work) = 0;
    // The session is over and its search has ended.
    virtual void close() = 0;
};

}  // namespace merel
