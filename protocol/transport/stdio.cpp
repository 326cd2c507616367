#include "protocol/transport/stdio.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include "engine/platform/standard_streams.hpp"
#include "protocol/session/session.hpp"

namespace merel {
namespace {

using platform::StandardStreams;

class StdioChannel final : public Channel {
public:
    explicit StdioChannel(const SessionConfig& config) : session_(*this, config) {}

    void run() {
        const auto keep_running = boost::asio::make_work_guard(loop_);
        post([this] { session_.start(); });
        loop_.run();
        if (write_error_) throw std::system_error{write_error_, "cannot write to standard output"};
        if (read_error_) throw std::system_error{read_error_, "cannot read standard input"};
    }

    void write(std::string_view text) override {
        if (!output_open_ || StandardStreams::write(text, write_error_)) return;
        output_open_ = false;
        post([this] { session_.abandon(); });
    }

    void read_more() override {
        if (!input_ended_) streams_.read_more();
    }

    void post(std::function<void()> work) override { boost::asio::post(loop_, std::move(work)); }
    void close() override { loop_.stop(); }

private:
    void receive(const StandardStreams::Input& input) {
        read_error_ = input.error;
        input_ended_ = input.ended;
        session_.receive(input.bytes, input.more_waiting);
        if (input.ended) session_.end_input();
    }

    boost::asio::io_context loop_;
    bool input_ended_ = false;
    bool output_open_ = true;
    std::error_code read_error_;
    std::error_code write_error_;
    Session session_;
    StandardStreams streams_{
        [this](StandardStreams::Input input) { post([this, input = std::move(input)] { receive(input); }); },
        [this] { post([this] { session_.abandon(); }); }};
};

}  // namespace

void run_stdio_session(const SessionConfig& config) {
    platform::fill_closed_streams();
    platform::survive_failed_writes();
    StdioChannel{config}.run();
}

}  // namespace merel
