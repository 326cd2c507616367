#pragma once

#include <functional>

#include "engine/pocket/memory.hpp"
#include "engine/tables/store.hpp"

namespace merel::pocket {

// Searches from any position to those that a pocket file stores. For one thread.
class Search {
public:
    // A fresh clock allows `fresh_plies` once the hands are empty. Without a `shared` memory it has its own.
    Search(tables::Store& store, int fresh_plies, Memory* shared)
        : store_(store), fresh_plies_(fresh_plies), shared_(shared) {}

    // As Resolver::within().
    [[nodiscard]] bool within(Verdict verdict, const Position& position, int plies);

    // Asked now and then. Once it is true, the search has given up.
    void give_up_if(std::function<bool()> is_late) { is_late_ = std::move(is_late); }

    // It met a position that is not stored, or damage, or it has given up.
    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] bool has_given_up() const { return has_given_up_; }
    // Look-ups, and positions whose turns were tried, which cost about as much.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    [[nodiscard]] bool holds(bool wins, const Position& position, int plies);
    [[nodiscard]] bool holds_by_turns(bool wins, const Position& position, int plies);
    void look_up(const Position& position, Known& known);
    [[nodiscard]] Memory& memory() { return shared_ != nullptr ? *shared_ : own_; }
    void count_work();

    tables::Store& store_;
    int fresh_plies_;
    Memory* shared_;
    std::function<bool()> is_late_;
    Memory own_;
    std::uint64_t work_ = 0;
    std::uint64_t last_work_ = 0;  // for the present question
    bool failed_ = false;
    bool has_given_up_ = false;
};

}  // namespace merel::pocket
