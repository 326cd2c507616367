#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/prober.hpp"
#include "engine/tables/store_pool.hpp"
#include "engine/tables/tablebase_cache.hpp"
#include "protocol/explain/colours.hpp"
#include "tools/cli/inputs.hpp"

namespace merel::probe {

// One position to look up, or an entry that was refused.
struct Question {
    Setup setup;
    Rules rules;

    // Where it comes from. A sample has none of this.
    std::string file;
    std::size_t line = 0;
    std::size_t entry = 0;
    std::string error;
    std::string notes;  // whole lines for standard error, to go before its answer

    // The game in which the position stood after so many turns; null for a position without a past.
    std::shared_ptr<const Game> game;
    std::size_t turns = 0;
    Colours colours;

    // The turn that was played there, if any.
    [[nodiscard]] Move played() const { return game && turns < game->moves().size() ? game->moves()[turns] : Move{}; }
};

// Asks about a position, about each position of a game in which a turn was played, or once for a bad entry.
void ask_about(InputEntry input, bool quiet, const std::function<void(Question)>& ask);

struct Answer {
    ExactValue value;
    ExactValue played;
    std::vector<MoveValue> turns;
};

// One thread's share of the work. It follows a game from one question to the next, so they must come in their order.
class Answerer {
public:
    Answerer(tables::TablebaseCache& folder, tables::StorePool& pool) : folder_(folder), pool_(pool) {}

    [[nodiscard]] Answer answer(const Question& question, bool with_turns);

private:
    [[nodiscard]] Prober prober_for(const Question& question);

    tables::TablebaseCache& folder_;
    tables::StorePool& pool_;
    std::optional<Rules> rules_;  // of the next two
    std::shared_ptr<const Tablebase> files_;
    TableSources tables_;
    std::shared_ptr<const Game> followed_;
    Game game_;
};

}  // namespace merel::probe
