#pragma once

#include <memory>
#include <optional>

#include "engine/rules/game.hpp"
#include "engine/tables/value.hpp"

namespace merel {

class Tablebase;
namespace pocket {
class Memory;
}
namespace tables {
class Store;
class StorePool;
}  // namespace tables

// The user's tables and the built-in endings and openings, as one. Its const methods may be called from any thread.
class TableSources {
public:
    // Cheap while the rules stay the same. `files` may be null, and must outlive its use. The cache of the endings is
    // shared through `pool`, if there is one.
    void prepare(const Rules& rules, const Tablebase* files, tables::StorePool* pool = nullptr,
                 bool with_built_in = true);

    [[nodiscard]] TableSources without_files() const;

    // Null if there are none for the rules.
    [[nodiscard]] tables::Store* files() const { return files_; }
    [[nodiscard]] tables::Store* built_in() const { return built_in_.get(); }
    [[nodiscard]] tables::Store* openings() const { return openings_.get(); }
    // The one of the first two that is asked first for this position.
    [[nodiscard]] tables::Store* store_for(const Position& position) const {
        return position.total(Side::white) + position.total(Side::black) <= built_in_stones_ ? built_in() : files_;
    }
    // The most stones for which the built-in endings are exact, and for which any ending is at hand.
    [[nodiscard]] int built_in_stones() const { return built_in_stones_; }
    [[nodiscard]] int most_stones() const { return most_stones_; }

    // By the rules, or by whichever source knows. The clock is counted; repetitions and max_plies are not.
    [[nodiscard]] std::optional<TableValue> value(const Setup& setup, pocket::Memory* shared = nullptr) const;
    // The same without the plies, and several times as fast.
    [[nodiscard]] std::optional<Verdict> verdict(const Setup& setup, pocket::Memory* shared = nullptr) const;

private:
    template <typename Ask>
    [[nodiscard]] std::optional<TableValue> ask_each(const Setup& setup, pocket::Memory* shared, const Ask& ask) const;

    Rules rules_;
    tables::Store* files_ = nullptr;
    std::shared_ptr<tables::Store> built_in_;
    std::shared_ptr<tables::Store> openings_;
    int built_in_stones_ = 0;
    int most_stones_ = 0;
};

}  // namespace merel
