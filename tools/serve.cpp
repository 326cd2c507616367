#include "protocol/transport/tcp.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/subcommands.hpp"

namespace merel {
namespace {

ServerConfig read_server_config(const Flags& flags) {
    constexpr int largest_byte_limit = 1 << 30;
    ServerConfig config{.address = value_of(flags, "address").value, .stop_on_signals = true};
    config.port = static_cast<std::uint16_t>(value_of(flags, "port").count(0, 65535));
    config.max_connections = value_of(flags, "max-connections").count(1, 100'000);
    config.max_unread_bytes = value_of(flags, "max-unread").count(1024, largest_byte_limit);
    config.idle_timeout = std::chrono::seconds{value_of(flags, "idle-timeout").count(0, 1'000'000)};
    SessionConfig& session = config.session;
    session.thread_limit = value_of(flags, "max-threads").integer(1, max_threads);
    session.hash_limit_mb = value_of(flags, "max-hash").integer(1, max_hash_mb);
    session.max_line_bytes = value_of(flags, "max-line").count(64, largest_byte_limit);
    read_session_flags(flags, session);
    return config;
}

int run_serve(const Flags& flags) {
    std::optional<Server> server;
    try {
        server.emplace(read_server_config(flags));
    } catch (const std::invalid_argument& error) {
        throw UsageError{error.what()};
    }
    Console console;
    if (!server->is_loopback()) {
        console.note("merel: there is no password and no encryption; whoever can reach this port can use it\n");
    }
    console.result("Listening on " + server->endpoint() + "\n");
    server->run();
    return exit_done;
}

}  // namespace

Subcommand serve_command() {
    using std::to_string;
    const ServerConfig usual;
    FlagSpec tables = tables_flag();
    tables.alias = "table-path";
    return {.name = "serve",
            .summary = "speak the protocol over TCP",
            .usage = "merel serve --port N [options]",
            .about = "Speaks the protocol over TCP, a session for each connection, until Ctrl-C.",
            .flags = with_rule_flags(
                {{"port", "N", "the TCP port; 0 for any free one"},
                 {"address", "IP", "where to listen; 0.0.0.0 for every network", usual.address},
                 {"dialect", "uci|ugi|gbgp|sanmill", "by default each client's greeting chooses"},
                 tables,
                 {"max-connections", "N", "clients at once", to_string(usual.max_connections)},
                 {"max-threads", "N", "the most Threads for a client", to_string(usual.session.thread_limit)},
                 {"max-hash", "MB", "the largest Hash for a client", to_string(usual.session.hash_limit_mb)},
                 {"max-line", "BYTES", "the longest command", to_string(usual.session.max_line_bytes)},
                 {"max-unread", "BYTES", "output that a client may leave unread", to_string(usual.max_unread_bytes)},
                 {"idle-timeout", "SECONDS", "hang up after so long with no command or search; 0 for never", "0"}}),
            .run = run_serve};
}

}  // namespace merel
