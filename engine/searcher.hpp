#pragma once

#include <cstddef>
#include <memory>

#include "engine/rules/game.hpp"
#include "engine/search/report.hpp"

namespace merel {

// Chooses a turn: by a level, from the tables, or by a search. It owns a transposition table and helper threads.
// One search at a time; searchers are independent of each other. The child of a fork may use one that was idle, and
// destroy any.
class Searcher {
public:
    static constexpr std::size_t default_hash_mb = 16;

    // Throws std::bad_alloc if the machine cannot give the hash.
    explicit Searcher(std::size_t hash_mb = default_hash_mb);
    ~Searcher();
    Searcher(const Searcher&) = delete;
    Searcher& operator=(const Searcher&) = delete;

    // False, with nothing changed, if the machine cannot give that much.
    [[nodiscard]] bool set_hash(std::size_t megabytes);
    [[nodiscard]] bool set_threads(int threads);

    // Forgets earlier searches: with one thread, the next is the same as a new searcher's.
    void clear();

    // Blocks. Calls on_report on this thread after each finished depth, and last with the report that it returns.
    // It may return while pondering or without a limit, when there is nothing left to find.
    Report run(const Game& game, const Limits& limits, const SearchOptions& options, const SearchControl& control,
               const OnReport& on_report = {});
    Report run(const Game& game, const Limits& limits, const SearchOptions& options = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace merel
