#include "tests/protocol/session/conversation.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace merel::test {

Conversation::Conversation(const SessionConfig& config) : session_(*this, config) { session_.start(); }

void Conversation::send(std::string_view bytes, bool more_waiting) {
    run_until([this] { return wants_input_ || closed_; });
    if (std::exchange(wants_input_, false)) session_.receive(bytes, more_waiting);
}

Lines Conversation::until(std::string_view start) {
    const auto find = [&] {
        return std::find_if(lines_.begin(), lines_.end(), [&](const auto& line) { return line.starts_with(start); });
    };
    run_until([&] { return find() != lines_.end(); });
    Lines taken{lines_.begin(), find() + 1};
    lines_.erase(lines_.begin(), find() + 1);
    return taken;
}

Lines Conversation::after(Milliseconds time) {
    const TimePoint end = std::chrono::steady_clock::now() + time;
    while (std::chrono::steady_clock::now() < end) run_one(Milliseconds{5});
    return std::exchange(lines_, {});
}

Lines Conversation::until_closed() {
    run_until([this] { return closed_; });
    return std::exchange(lines_, {});
}

Lines Conversation::end_input() {
    run_until([this] { return wants_input_ || closed_; });
    if (std::exchange(wants_input_, false)) session_.end_input();
    return until_closed();
}

void Conversation::write(std::string_view text) {
    EXPECT_TRUE(text.empty() || text.ends_with('\n')) << text;
    EXPECT_FALSE(closed_) << text;
    for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        lines_.emplace_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
}

void Conversation::post(std::function<void()> work) {
    const std::lock_guard lock{mutex_};
    work_.push_back(std::move(work));
    posted_.notify_one();
}

bool Conversation::run_one(Milliseconds patience) {
    std::unique_lock lock{mutex_};
    if (!posted_.wait_for(lock, patience, [this] { return !work_.empty(); })) return false;
    const auto work = std::move(work_.front());
    work_.pop_front();
    lock.unlock();
    work();
    return true;
}

void Conversation::run_until(const std::function<bool()>& done) {
    const TimePoint deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
    while (!done()) {
        if (!run_one(Milliseconds{100}) && std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error{"the session is stuck after " + testing::PrintToString(lines_)};
        }
    }
}

Lines run_script(std::string_view script, const SessionConfig& config) {
    Conversation conversation{config};
    conversation.send(script);
    return conversation.end_input();
}

Lines replies(Lines lines) {
    std::erase_if(lines, [](const std::string& line) { return line.starts_with("info depth "); });
    return lines;
}

Lines replies_to(std::string_view script, const SessionConfig& config) { return replies(run_script(script, config)); }

std::string word_after(std::string_view line, std::string_view key) {
    const auto words = split_words(line);
    const auto found = std::find(words.begin(), words.end(), key);
    return std::string{words.end() - found >= 2 ? found[1] : ""};
}

}  // namespace merel::test
