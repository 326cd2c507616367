#include <fmt/format.h>

#include <cstdio>
#include <filesystem>

#include "engine/platform/file.hpp"
#include "protocol/session/table_folder.hpp"
#include "protocol/transport/tcp.hpp"
#include "tools/cli/subcommands.hpp"

namespace merel {
namespace {

namespace po = boost::program_options;

constexpr std::int64_t largest_byte_limit = std::int64_t{1} << 30;

po::options_description serve_options() {
    const ServerConfig defaults;
    const auto text = [](const char* name) { return po::value<std::string>()->value_name(name); };
    const auto number = [&](const char* name, auto fallback) {
        return text(name)->default_value(std::to_string(fallback));
    };
    po::options_description options{"Options"};
    auto add = options.add_options();
    add("port", text("N")->required(), "the TCP port; 0 for any free one");
    add("address", text("IP")->default_value(defaults.address), "where to listen; 0.0.0.0 for every network");
    add("dialect", text("NAME"), "uci, ugi, gbgp or sanmill; by default each client's greeting chooses");
    add("table-path", text("DIR"), "solved tables; by default where merel solve writes them, and '' for none");
    add("max-connections", number("N", defaults.max_connections), "clients at once");
    add("max-threads", number("N", defaults.session.thread_limit), "the most Threads for a client");
    add("max-hash", number("MB", defaults.session.hash_limit_mb), "the largest Hash for a client");
    add("max-line", number("BYTES", defaults.session.max_line_bytes), "the longest command");
    add("max-unread", number("BYTES", defaults.max_unread_bytes), "output that a client may leave unread");
    add("idle-timeout", number("SECONDS", 0),
        "hang up on a client with no command and no search for so long; 0 for never");
    return options;
}

ServerConfig read_server_config(const po::variables_map& values) {
    const auto text = [&](const std::string& name) { return values[name].as<std::string>(); };
    const auto number = [&](const std::string& name, std::int64_t min, std::int64_t max) {
        return value_or_usage_error(parse_integer(text(name), "--" + name, min, max));
    };
    ServerConfig config{.address = text("address"),
                        .port = static_cast<std::uint16_t>(number("port", 0, 65535)),
                        .max_connections = static_cast<std::size_t>(number("max-connections", 1, 100'000)),
                        .max_unread_bytes = static_cast<std::size_t>(number("max-unread", 1024, largest_byte_limit)),
                        .stop_on_signals = true,
                        .idle_timeout = std::chrono::seconds{number("idle-timeout", 0, 1'000'000)}};
    SessionConfig& session = config.session;
    session.thread_limit = number("max-threads", 1, max_threads);
    session.hash_limit_mb = number("max-hash", 1, max_hash_mb);
    session.max_line_bytes = number("max-line", 64, largest_byte_limit);
    if (values.count("dialect") != 0) session.dialect = value_or_usage_error(find_dialect(text("dialect")));
    if (values.count("table-path") == 0) {
        session.table_path = find_table_folder().string();
    } else if (session.table_path = text("table-path");
               !session.table_path.empty() && !std::filesystem::is_directory(session.table_path)) {
        throw UsageError{fmt::format("--table-path {} is not a folder", quote(session.table_path))};
    }
    return config;
}

}  // namespace

int run_serve(const Arguments& arguments) {
    const auto values = parse_arguments(arguments,
                                        "Usage: merel serve --port N [options]\n"
                                        "Speaks the protocol over TCP, a session for each connection, until Ctrl-C.",
                                        serve_options());
    if (!values) return exit_done;
    platform::allow_many_open_files();
    std::optional<Server> server;
    try {
        server.emplace(read_server_config(*values));
    } catch (const std::invalid_argument& error) {
        throw UsageError{error.what()};
    }
    if (!server->is_loopback()) {
        fmt::print(stderr, "merel: there is no password and no encryption; whoever can reach this port can use it\n");
    }
    fmt::print("Listening on {}\n", server->endpoint());
    std::fflush(stdout);
    server->run();
    return exit_done;
}

}  // namespace merel
