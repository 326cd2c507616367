#include "protocol/transport/tcp_connection.hpp"

#include <fmt/format.h>

#include <boost/asio/post.hpp>
#include <utility>

#include "protocol/session/replies.hpp"

namespace merel {
namespace {

using boost::asio::ip::tcp;
using boost::system::error_code;

constexpr Milliseconds first_heartbeat{200};
constexpr Milliseconds later_heartbeats{2000};
// How long a client whose session is over may go without reading any of what is left.
constexpr Milliseconds closing_timeout{10'000};

}  // namespace

TcpConnection::TcpConnection(boost::asio::io_context& loop, tcp::socket socket, const ServerConfig& config,
                             std::function<void(TcpConnection*)> on_gone)
    : loop_(loop),
      socket_(std::move(socket)),
      timer_(loop),
      idle_timer_(loop),
      config_(config),
      on_gone_(std::move(on_gone)) {
    error_code ignored;
    socket_.non_blocking(true, ignored);
    socket_.set_option(tcp::no_delay{true}, ignored);
    socket_.set_option(tcp::socket::keep_alive{true}, ignored);
}

void TcpConnection::serve() {
    session_.emplace(*this, config_.session).start();
    if (config_.idle_timeout.count() > 0) watch_for_idleness();
}

void TcpConnection::watch_for_idleness() {
    idle_timer_.expires_at(last_active_ + config_.idle_timeout);
    idle_timer_.async_wait([this, self = shared_from_this()](error_code error) {
        if (error || !session_) return;
        const TimePoint now = std::chrono::steady_clock::now();
        if (session_->is_busy()) last_active_ = now;
        if (now < last_active_ + config_.idle_timeout) return watch_for_idleness();
        dismiss(fmt::format("no command came for {} s, so the server hangs up; send isready to stay connected",
                            std::chrono::duration<double>{config_.idle_timeout}.count()));
    });
}

void TcpConnection::dismiss(std::string_view reason) {
    if (std::exchange(dismissed_, true)) return;
    unread_ += error_line(reason);
    send_unread();
    post([this] { session_ ? session_->abandon() : wind_down(); });
}

void TcpConnection::drop() {
    error_code ignored;
    socket_.close(ignored);
    unread_.clear();
    dismissed_ = true;
    post([this] { session_ ? session_->abandon() : wind_down(); });
}

void TcpConnection::write(std::string_view text) {
    last_active_ = std::chrono::steady_clock::now();
    send(text);
}

void TcpConnection::send(std::string_view text) {
    if (dismissed_) return;
    unread_ += text;
    send_unread();
    if (unread_.size() > config_.max_unread_bytes) {
        dismiss(fmt::format("more than {} bytes of output are unread, so the server hangs up; read as you write",
                            config_.max_unread_bytes));
    }
}

void TcpConnection::send_unread() {
    if (awaiting_room_ || unread_.empty()) return;
    error_code error;
    unread_.erase(0, socket_.write_some(boost::asio::buffer(unread_), error));
    if (error && error != boost::asio::error::would_block) return drop();
    if (unread_.empty()) return;
    awaiting_room_ = true;
    socket_.async_wait(tcp::socket::wait_write, [this, self = shared_from_this()](error_code /*error*/) {
        awaiting_room_ = false;
        send_unread();
        if (!session_) wind_down();
    });
}

void TcpConnection::read_more() {
    if (input_ended_ || std::exchange(reading_, true)) return;
    socket_.async_read_some(
        boost::asio::buffer(input_),
        [self = shared_from_this()](error_code error, std::size_t size) { self->on_read(error, size); });
}

void TcpConnection::on_read(error_code error, std::size_t size) {
    reading_ = false;
    last_active_ = std::chrono::steady_clock::now();
    input_ended_ = static_cast<bool>(error);
    if (error && error != boost::asio::error::eof) return drop();
    if (!session_) return input_ended_ ? wind_down() : read_more();
    if (dismissed_) return;

    if (input_ended_) {
        session_->end_input();
    } else {
        error_code ignored;
        session_->receive({input_.data(), size}, socket_.available(ignored) > 0);
    }
    if (!reading_) watch_for_drop(first_heartbeat);
}

// While nothing is read, a client that has gone looks like one that waits for its answer. Only writing tells them
// apart.
void TcpConnection::watch_for_drop(Milliseconds delay) {
    if (!std::exchange(watching_for_reset_, true)) {
        socket_.async_wait(tcp::socket::wait_error, [this, self = shared_from_this()](error_code error) {
            if (!error && session_) drop();
        });
    }
    timer_.expires_after(delay);
    timer_.async_wait([this, self = shared_from_this()](error_code error) {
        if (error || reading_ || !session_) return;
        send("info string still searching\n");
        watch_for_drop(later_heartbeats);
    });
}

void TcpConnection::post(std::function<void()> work) {
    boost::asio::post(loop_, [self = shared_from_this(), work = std::move(work)] { work(); });
}

void TcpConnection::close() {
    post([this] {
        session_.reset();
        idle_timer_.cancel();
        wind_down();
    });
}

// Closing a socket with input still coming resets it, and the client loses our last lines. So send those, say that
// nothing follows, and discard input until the client hangs up too.
void TcpConnection::wind_down() {
    if (!on_gone_) return;
    error_code ignored;
    if (unread_.empty()) socket_.shutdown(tcp::socket::shutdown_send, ignored);
    if (!socket_.is_open() || (unread_.empty() && input_ended_)) {
        socket_.close(ignored);
        timer_.cancel();
        std::exchange(on_gone_, nullptr)(this);
        return;
    }
    read_more();
    timer_.expires_after(closing_timeout);
    timer_.async_wait([self = shared_from_this()](error_code error) {
        if (!error) self->drop();
    });
}

}  // namespace merel
