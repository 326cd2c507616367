#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/game.hpp"
#include "engine/search/limits.hpp"
#include "protocol/dialects/dialect.hpp"
#include "protocol/session/game_state.hpp"

namespace merel {

using WriteLines = std::function<void(const std::string&)>;

// What a task is given by the one who runs it.
struct TaskContext {
    const SearchControl& control;
    WriteLines write;
    TimePoint start;  // of its time
};

// The slow part of a command. It may run on another thread, and may use its Interpreter there, which is idle.
struct Task {
    // Writes its progress as it goes, and returns the closing lines, which the session may hold back.
    std::function<std::string(const TaskContext&)> work;
    std::string_view no_answer{};  // as its Command has it

    bool infinite = false;
    bool ponder = false;
    std::optional<std::chrono::microseconds> time{};  // the most that it may take

    // For a host that loads data on demand: the game whose network `work` reads, the rules whose built-in tables it
    // does, and the closing lines if the task is stopped while it waits for those.
    std::optional<Variant> network{};
    std::optional<Rules> endings{};
    std::function<std::string()> without_network{};

    // Does the work; an exception becomes failure_lines().
    [[nodiscard]] std::string run(const TaskContext& context) const;
    [[nodiscard]] std::string failure_lines(std::string_view cause) const;
};

// An `info string` for each fault that the tables have met since the last call.
[[nodiscard]] std::string table_notes(const Tablebase* tables, bool hide_folder);

struct SearchRequest {
    Game game;
    Limits limits;
    SearchOptions options;
    const Dialect* dialect = nullptr;
    InfoContext context;
    bool hide_table_folder = false;
};

// The task gets its searcher on its own thread, since making one would hold up a server's other clients.
[[nodiscard]] Task search_task(SearchRequest request, std::function<Result<Searcher*>()> get_searcher);
[[nodiscard]] Task perft_task(const Game& game, int depth);
[[nodiscard]] Task eval_task(const Game& game);

}  // namespace merel
