#pragma once

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <memory>
#include <optional>
#include <string>

#include "protocol/session/session.hpp"
#include "protocol/transport/tcp.hpp"

namespace merel {

// One client's socket and session. Only the Server uses it.
class TcpConnection final : public Channel, public std::enable_shared_from_this<TcpConnection> {
public:
    // `on_gone` is called once, when both the session and the socket have ended. Keep the connection until then.
    TcpConnection(boost::asio::io_context& loop, boost::asio::ip::tcp::socket socket, const ServerConfig& config,
                  std::function<void(TcpConnection*)> on_gone);

    void serve();
    // Says why as its last line, and hangs up. Also in place of serve().
    void dismiss(std::string_view reason);
    // Hangs up without waiting for the client to read.
    void drop();
    [[nodiscard]] bool has_session() const { return session_.has_value(); }

    void write(std::string_view text) override;
    void read_more() override;
    void post(std::function<void()> work) override;
    void close() override;

private:
    void on_read(boost::system::error_code error, std::size_t size);
    void send(std::string_view text);
    void send_unread();
    void watch_for_drop(Milliseconds delay);
    void watch_for_idleness();
    void wind_down();

    boost::asio::io_context& loop_;
    boost::asio::ip::tcp::socket socket_;
    boost::asio::steady_timer timer_;  // the heartbeat while there is a session, then the last deadline
    boost::asio::steady_timer idle_timer_;
    TimePoint last_active_ = std::chrono::steady_clock::now();
    const ServerConfig& config_;
    std::function<void(TcpConnection*)> on_gone_;

    std::array<char, 4096> input_{};
    bool reading_ = false;
    bool input_ended_ = false;
    bool watching_for_reset_ = false;

    std::string unread_;  // output that the system would not take yet
    bool awaiting_room_ = false;
    bool dismissed_ = false;

    std::optional<Session> session_;
};

}  // namespace merel
