#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "engine/pocket/source.hpp"
#include "engine/rules/game.hpp"
#include "engine/tables/problem.hpp"
#include "engine/tables/value.hpp"

namespace merel {

namespace tables {
class Store;
class StorePool;
}  // namespace tables

// The solved tables that a folder or a pocket file holds for one set of rules. All methods may be called from any
// thread, and after a fork. It keeps at most 16 files open, and one more for each thread that is reading.
class Tablebase {
public:
    // Cheap, and never fails: files are opened when first needed, and a missing folder is one without tables.
    // Make a new one when the rules change. Those with the same `pool` share their cache.
    Tablebase(std::filesystem::path folder, const Rules& rules, std::shared_ptr<tables::StorePool> pool = {});
    // Pocket tables from anywhere.
    Tablebase(pocket::Source source, const Rules& rules);
    ~Tablebase();
    Tablebase(const Tablebase&) = delete;
    Tablebase& operator=(const Tablebase&) = delete;

    [[nodiscard]] const Rules& rules() const;

    // The exact value with the clock counted, or none if a table that it needs is missing or damaged.
    // Repetitions and max_plies are not considered: probe_position() knows the game.
    // Tables for a shorter no-mill limit stand in for missing ones: they give no draw,
    // and the plies of the quickest way that keeps to their limit. Pocket tables give no slow result while stones
    // are in hand, as they lack its plies.
    [[nodiscard]] std::optional<TableValue> probe(const Setup& setup) const;
    // The same without the plies, and several times as fast.
    [[nodiscard]] std::optional<Verdict> probe_verdict(const Setup& setup) const;
    // By the distance tables: the result and the plies to the end of a game that has no limit on the plies without a
    // mill. Under a limit, only probe() tells the result; a win by both takes these plies, or more where it bars the
    // way.
    [[nodiscard]] std::optional<TableValue> probe_distance(const Position& position) const;

    // What has gone wrong since the last call; ask after a probe or a search. A damaged file is named once,
    // and an error of the system each time: that may pass, so the file is tried again.
    [[nodiscard]] std::vector<TableProblem> take_problems() const;

    // The files themselves, for the search.
    [[nodiscard]] tables::Store& store() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace merel
