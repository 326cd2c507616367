#include "protocol/transport/tcp.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <csignal>
#include <map>
#include <stdexcept>

#include "engine/platform/cores.hpp"
#include "engine/platform/memory.hpp"
#include "engine/tables/store_pool.hpp"
#include "protocol/session/scheduler.hpp"
#include "protocol/transport/tcp_connection.hpp"

namespace merel {

class Server::Listener {
public:
    using tcp = boost::asio::ip::tcp;
    using error_code = boost::system::error_code;

    explicit Listener(ServerConfig config) : config_(std::move(config)) {
        SessionConfig& session = config_.session;
        if (!session.scheduler) session.scheduler = std::make_shared<Scheduler>(platform::core_count());
        if (!session.store_pool) session.store_pool = std::make_shared<tables::StorePool>();
        listen();
        if (config_.stop_on_signals) {
            signals_.emplace(loop_, SIGINT, SIGTERM).async_wait([this](error_code error, int /*signal*/) {
                if (!error) shut_down();
            });
        }
        accept();
    }

    [[nodiscard]] const tcp::endpoint& endpoint() const { return endpoint_; }
    void run() { loop_.run(); }
    void stop() {
        boost::asio::post(loop_, [this] { shut_down(); });
    }

private:
    void listen() {
        error_code error;
        endpoint_ = {
            boost::asio::ip::make_address(config_.address == "localhost" ? "127.0.0.1" : config_.address, error),
            config_.port};
        if (error) {
            throw std::invalid_argument{"the address must be written in digits, as in 127.0.0.1 or ::1, not " +
                                        quote(config_.address)};
        }
        try {
            acceptor_ = tcp::acceptor{loop_, endpoint_, reuses_address};
        } catch (const boost::system::system_error& failure) {
            // Wine gives no message for this error, which is the commonest.
            const bool taken = failure.code() == boost::asio::error::address_in_use;
            throw std::runtime_error{fmt::format("cannot listen on {}, port {}: {}", config_.address, config_.port,
                                                 taken ? "Address already in use" : failure.code().message())};
        }
        endpoint_ = acceptor_.local_endpoint();
    }

    void accept() {
        acceptor_.async_accept([this](error_code error, tcp::socket socket) {
            if (!acceptor_.is_open()) return;
            if (!error) {
                admit(std::move(socket));
                return accept();
            }
            // Most likely out of descriptors, which trying again at once would not cure.
            retry_timer_.expires_after(Milliseconds{100});
            retry_timer_.async_wait([this](error_code /*error*/) { accept(); });
        });
    }

    void admit(tcp::socket socket) {
        const auto sessions = static_cast<std::size_t>(std::count_if(
            connections_.begin(), connections_.end(), [](const auto& entry) { return entry.second->has_session(); }));
        const auto connection = std::make_shared<TcpConnection>(loop_, std::move(socket), config_,
                                                                [this](TcpConnection* gone) { forget(gone); });
        connections_.emplace(connection.get(), connection);
        // A socket whose session has ended may still hold unread output, so those are limited too.
        const bool crowded = connections_.size() - sessions > config_.max_connections + max_closing_extra;
        if (sessions < config_.max_connections && !crowded) return connection->serve();
        connection->dismiss(
            fmt::format("the server is full: it takes {} connections at once; try later", config_.max_connections));
        if (crowded) connection->drop();
    }

    void forget(TcpConnection* gone) {
        connections_.erase(gone);
        if (!acceptor_.is_open()) {
            if (connections_.empty()) busy_.reset();
        } else if (!std::exchange(trim_due_, true)) {
            trim_timer_.expires_after(Milliseconds{500});
            trim_timer_.async_wait([this](error_code /*error*/) {
                trim_due_ = false;
                platform::release_free_memory();
            });
        }
    }

    void shut_down() {
        error_code ignored;
        acceptor_.close(ignored);
        trim_timer_.cancel();
        signals_.reset();
        for (const auto& [key, connection] : connections_) {
            connection->dismiss("the server is shutting down");
            connection->drop();
        }
        if (connections_.empty()) busy_.reset();
    }

    // SO_REUSEADDR lets a server restart at once. Windows allows that anyway, and would let a second one share the
    // port.
#ifdef _WIN32
    static constexpr bool reuses_address = false;
#else
    static constexpr bool reuses_address = true;
#endif
    static constexpr std::size_t max_closing_extra = 64;

    ServerConfig config_;
    boost::asio::io_context loop_;
    // A search that is being stopped is no pending work to Asio, yet the loop must wait for it.
    boost::asio::executor_work_guard<boost::asio::io_context::executor_type> busy_{loop_.get_executor()};
    tcp::endpoint endpoint_;
    tcp::acceptor acceptor_{loop_};
    boost::asio::steady_timer retry_timer_{loop_};
    boost::asio::steady_timer trim_timer_{loop_};
    bool trim_due_ = false;
    std::optional<boost::asio::signal_set> signals_;
    std::map<TcpConnection*, std::shared_ptr<TcpConnection>> connections_;
};

Server::Server(const ServerConfig& config) : listener_(std::make_unique<Listener>(config)) {}

Server::~Server() = default;

std::uint16_t Server::port() const { return listener_->endpoint().port(); }

std::string Server::endpoint() const {
    const auto address = listener_->endpoint().address();
    return fmt::format("{}:{}", address.is_v6() ? '[' + address.to_string() + ']' : address.to_string(), port());
}

bool Server::is_loopback() const { return listener_->endpoint().address().is_loopback(); }

void Server::run() { listener_->run(); }

void Server::stop() { listener_->stop(); }

}  // namespace merel
