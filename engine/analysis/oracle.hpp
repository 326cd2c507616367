#pragma once

#include <memory>
#include <vector>

#include "engine/analysis/replay.hpp"
#include "engine/searcher.hpp"
#include "engine/tables/sources.hpp"
#include "engine/tables/tablebase_cache.hpp"

namespace merel {

// The search and the tables, as analysis asks them about the position of a replay.
class Oracle {
public:
    Oracle(Limits limits, std::size_t hash_mb, tables::TablebaseCache& tables, const SearchControl* control)
        : limits_(std::move(limits)),
          searcher_(hash_mb),
          cache_(tables),
          control_(control != nullptr ? *control : unstopped_) {}

    [[nodiscard]] bool is_stopped() const { return control_.stop; }
    void forget() { searcher_.clear(); }

    // Those that the user gave, and much lower ones, with the turns to choose from.
    [[nodiscard]] Limits full_limits(std::vector<Move> among = {}) const;
    [[nodiscard]] Limits short_limits(std::vector<Move> among = {}) const;

    [[nodiscard]] Report search(Replay& replay, const Limits& limits, int lines = 1);
    [[nodiscard]] Line best_line(Replay& replay, const Limits& limits) { return search(replay, limits).lines.front(); }
    [[nodiscard]] const TableSources& tables(Replay& replay);

private:
    Limits limits_;
    Searcher searcher_;
    tables::TablebaseCache& cache_;
    std::shared_ptr<const Tablebase> files_;
    TableSources sources_;
    SearchControl unstopped_;
    const SearchControl& control_;
};

}  // namespace merel
