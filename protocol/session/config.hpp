#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/pocket/source.hpp"
#include "protocol/dialects/dialect.hpp"

namespace merel {

class Scheduler;

// What the one who starts a session decides, and its peer cannot change.
struct SessionConfig {
    const Dialect* dialect = nullptr;  // none: the peer's greeting chooses
    std::string table_path;            // the default of TablePath
    // For a host without files: the pocket tables that a value of TablePath stands for, if any.
    std::function<std::optional<pocket::Source>(const std::string& table_path)> find_pocket;
    std::vector<std::string> presets;  // other defaults, each as `<Name> <value>`
    bool remote = false;               // the peer may neither name a path nor learn one
    std::int64_t hash_limit_mb = max_hash_mb;
    std::int64_t thread_limit = max_threads;
    std::size_t max_line_bytes = std::size_t{1} << 20;
    std::size_t max_backlog_bytes = std::size_t{4} << 20;  // of commands that wait for a search
    // What the sessions of one server share, if set.
    std::shared_ptr<Scheduler> scheduler;
    std::shared_ptr<tables::StorePool> store_pool;
};

}  // namespace merel
