#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/tables/store_pool.hpp"
#include "engine/tables/tablebase_cache.hpp"
#include "tools/probe/question.hpp"

namespace merel::probe {

// Each part is none if it is not known. A draw has no plies.
struct ExactValue {
    std::optional<Verdict> result;
    std::optional<int> plies_to_mill;
    std::optional<int> plies_to_end;
    bool may_take_longer = false;  // the end lies beyond the no-mill limit, which may bar the shortest way
};

struct TurnValue {
    Move move;
    ExactValue value;  // for the player who makes it, and with the turn itself counted
    // Only after a drawing turn.
    std::optional<int> replies;
    std::optional<int> losing_replies;
};

struct Answer {
    ExactValue value;
    ExactValue played;
    std::vector<TurnValue> turns;  // best first
};

// Exact values from a folder's tables and the built-in endings. Each thread has its own, and they share the tables.
class Prober {
public:
    Prober(tables::TablebaseCache& folder, tables::StorePool& pool) : folder_(folder), pool_(pool) {}

    [[nodiscard]] Answer answer(const Question& question, bool with_turns);

private:
    void use_rules(const Rules& rules);
    // Without `with_plies`, the plies mean nothing.
    [[nodiscard]] std::optional<TableValue> look_up(const Setup& setup, bool with_plies) const;
    [[nodiscard]] ExactValue value_of(const Setup& setup) const;
    [[nodiscard]] std::optional<int> plies_to_end(const Setup& setup, TableValue value) const;
    [[nodiscard]] ExactValue value_of_turn(const Question& question, Move move) const;
    void count_replies(const Question& question, TurnValue& turn) const;

    tables::TablebaseCache& folder_;
    tables::StorePool& pool_;
    Rules rules_;
    std::shared_ptr<const Tablebase> files_;  // null without a folder
    std::shared_ptr<tables::Store> built_in_;
    int exact_built_in_ = 0;  // stones
};

}  // namespace merel::probe
