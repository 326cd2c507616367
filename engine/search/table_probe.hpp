#pragma once

#include <memory>
#include <optional>

#include "engine/search/limits.hpp"
#include "engine/search/node.hpp"
#include "engine/tables/value.hpp"

namespace merel {

namespace tables {
class Store;
}

// The solved positions that a search may use: the user's tables, and the built-in endings.
class TableProbe {
public:
    // Before each search. The options must outlive it.
    void prepare(const Rules& rules, const SearchOptions& options);

    [[nodiscard]] TableProbe without_files() const;

    // Inside the search a position is probed only as it enters an ending, where no repetition can reach it. Reading
    // a file costs as much as dozens of nodes, so it must be worth that.
    [[nodiscard]] bool covers(const Node& node, bool worth_a_read) const {
        return node.our_count + node.their_count <= (worth_a_read ? most_stones_ : exact_built_in_) &&
               node.reversible == 0 && node.position.hands() == 0;
    }
    [[nodiscard]] int most_stones() const { return most_stones_; }
    // From any thread.
    [[nodiscard]] std::optional<Verdict> probe(const Node& node) const;

protected:
    tables::Store* files_ = nullptr;
    std::shared_ptr<tables::Store> built_in_;
    int exact_built_in_ = 0;  // stones
    int most_stones_ = 0;
};

}  // namespace merel
