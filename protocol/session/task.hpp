#pragma once

#include <functional>
#include <string>

#include "engine/rules/game.hpp"
#include "engine/search/limits.hpp"
#include "protocol/dialects/dialect.hpp"
#include "protocol/session/game_state.hpp"

namespace merel {

using WriteLines = std::function<void(std::string)>;

// What a `go` or a `probe` starts. It runs on a thread of its own, with copies of all it needs but the searcher.
struct Task {
    // Writes its progress as it goes, and returns the closing lines, which the session may hold back.
    std::function<std::string(const SearchControl&, const WriteLines&)> run;
    bool infinite = false;
    bool ponder = false;
    bool is_search = true;              // if not, it is brief, and no command overtakes it or ends it
    std::optional<TimePoint> deadline;  // when its time is up
};

struct SearchRequest {
    Game game;
    Limits limits;
    SearchOptions options;
    const Dialect* dialect = nullptr;
    InfoContext context;
    bool hide_table_folder = false;
};

inline constexpr std::string_view no_best_move = "bestmove none\n";

[[nodiscard]] Task search_task(Searcher& searcher, SearchRequest request);
[[nodiscard]] Task perft_task(const Game& game, int depth);
[[nodiscard]] Task probe_task(GameState state, std::shared_ptr<const Tablebase> tables, bool hide_table_folder);

}  // namespace merel
