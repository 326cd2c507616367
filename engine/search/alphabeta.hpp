#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/search/job.hpp"
#include "engine/search/ordering.hpp"
#include "engine/search/repetition.hpp"
#include "engine/tables/value.hpp"

namespace merel {

// One thread's recursive search, below the root.
class AlphaBeta {
public:
    // The leading thread watches the limits for all.
    void begin(Job& job, bool leading);
    void forget() { history_ = {}; }

    // The score of a turn at the root, searched `depth` plies deep with that turn. Meaningless once aborted().
    [[nodiscard]] Score search_turn(Move move, Score alpha, Score beta, int depth);
    // After a search_turn whose score fell inside its window.
    [[nodiscard]] std::vector<Move> line_after(Move move) const;

    [[nodiscard]] const Node& root() const { return root_; }
    [[nodiscard]] bool aborted() const { return aborted_; }
    [[nodiscard]] int selective_depth() const { return selective_depth_; }
    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

    // Until this is called the search ignores its limits, so that there is always a turn to play.
    void allow_abort() { may_abort_ = true; }
    // Adds this thread's counts to the job's, and checks the limits.
    void poll();

private:
    struct Frame {
        Move move;  // the turn being searched from this ply
        int line_length = 0;
        std::array<Move, max_ply> line;
    };

    template <bool principal>
    Score search(const Node& node, Score alpha, Score beta, int depth, int ply);
    template <bool principal>
    Score quiesce(const Node& node, Score alpha, Score beta, int ply);
    template <bool principal>
    Score search_solved(const Node& node, Verdict verdict, Score alpha, Score beta, int depth, int ply);
    template <bool principal>
    Score descend(const Node& node, Score alpha, Score beta, int depth, int ply);

    [[nodiscard]] int plies_left(const Node& node) const;
    [[nodiscard]] Score estimate(const Node& node) const;
    void extend_line(int ply, Move move);

    Job* job_ = nullptr;
    TranspositionTable* table_ = nullptr;
    Rules rules_;
    Node root_;
    bool leading_ = false;
    bool exhaustive_ = false;
    bool folds_symmetry_ = false;
    bool may_abort_ = false;
    bool aborted_ = false;
    int solved_stones_ = 0;  // no position with more on the board is in a table
    int selective_depth_ = 0;
    std::uint64_t table_hits_ = 0;  // since the last poll
    std::uint64_t nodes_ = 0;
    std::uint64_t reported_nodes_ = 0;
    std::uint64_t next_poll_ = 0;
    Trail trail_;
    History history_;
    std::array<Frame, max_ply + 1> frames_;
};

}  // namespace merel
