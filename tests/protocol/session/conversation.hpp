#pragma once

#include <gmock/gmock.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <regex>
#include <string>
#include <vector>

#include "protocol/session/session.hpp"

namespace merel::test {

using Lines = std::vector<std::string>;

// White wins at once with g4-g7 and any capture.
inline const std::string mill_in_one = "WW.W..../...B..B./..B...W.";
// d2-d1 blocks Black.
inline const std::string block_in_one = "BWBWB.BW/.....W.W/W....... w 0 0 0";

// A session whose event loop runs only while the test waits for it.
class Conversation final : public Channel {
public:
    explicit Conversation(const SessionConfig& config = {});

    // Everything in one write. It is handed over as soon as the session asks for input.
    void send(std::string_view bytes, bool more_waiting = false);
    // The lines that have come since the last call, up to the first that starts so.
    Lines until(std::string_view start);
    // The lines that have come since the last call, after waiting this long for more.
    Lines after(Milliseconds time);
    Lines until_closed();
    Lines end_input();
    [[nodiscard]] bool wants_input() const { return wants_input_; }

    void write(std::string_view text) override;
    void read_more() override { wants_input_ = true; }
    void post(std::function<void()> work) override;
    void close() override { closed_ = true; }

private:
    bool run_one(Milliseconds patience);
    void run_until(const std::function<bool()>& done);

    std::mutex mutex_;
    std::condition_variable posted_;
    std::deque<std::function<void()>> work_;
    Lines lines_;
    bool wants_input_ = false;
    bool closed_ = false;
    Session session_;
};

// All the output for this input and then its end.
[[nodiscard]] Lines run_script(std::string_view script, const SessionConfig& config = {});
// Without the `info` lines of searches.
[[nodiscard]] Lines replies(Lines lines);
[[nodiscard]] Lines replies_to(std::string_view script, const SessionConfig& config = {});
// The word that follows `key`, or nothing.
[[nodiscard]] std::string word_after(std::string_view line, std::string_view key);

inline auto error_with(const std::string& text) {
    return testing::AllOf(testing::StartsWith("info string error: "), testing::HasSubstr(text));
}
// On Windows, GoogleTest's own patterns have no brackets.
MATCHER_P(line_like, pattern, "") { return std::regex_match(arg, std::regex{pattern}); }

inline auto some_turn() { return line_like("bestmove [a-g][1-7].*"); }

}  // namespace merel::test
