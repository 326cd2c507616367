#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "protocol/session/config.hpp"

namespace merel {

struct ServerConfig {
    std::string address = "127.0.0.1";  // in digits, IPv4 or IPv6
    std::uint16_t port = 0;             // 0: any free one
    std::size_t max_connections = 256;
    std::size_t max_unread_bytes = std::size_t{1} << 20;  // for each client, beyond what the system buffers
    bool stop_on_signals = false;                         // SIGINT and SIGTERM
    SessionConfig session{.remote = true,
                          .hash_limit_mb = 16,
                          .thread_limit = 1,
                          .max_line_bytes = std::size_t{64} << 10,
                          .max_backlog_bytes = std::size_t{256} << 10};
    std::chrono::milliseconds idle_timeout{0};  // for a client with no command and no search; 0 for none
};

// The protocol over TCP: a session for each connection, and one event loop for them all.
class Server {
public:
    // Starts to listen. Throws std::invalid_argument for a bad address, and std::runtime_error if it cannot be used.
    explicit Server(const ServerConfig& config);
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    [[nodiscard]] std::uint16_t port() const;
    [[nodiscard]] std::string endpoint() const;  // as in 127.0.0.1:9000
    [[nodiscard]] bool is_loopback() const;

    // Serves until stop(), which stops every search and tells each client.
    void run();
    // From any thread.
    void stop();

private:
    class Listener;
    std::unique_ptr<Listener> listener_;
};

}  // namespace merel
