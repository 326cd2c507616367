#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/rules/edition.hpp"
#include "engine/rules/symmetry.hpp"
#include "engine/search/candidates.hpp"
#include "engine/search/estimate_cache.hpp"
#include "engine/search/job.hpp"
#include "engine/search/repetition.hpp"
#include "engine/tables/value.hpp"

namespace merel {

// One thread's recursive search, below the root.
class AlphaBeta {
public:
    // The main thread watches the limits for all.
    void begin(Job& job, bool is_main_thread);

    // The score of a turn at the root, searched `depth` plies deep with that turn. Meaningless once aborted().
    [[nodiscard]] Score search_turn(Move move, Score alpha, Score beta, int depth);
    // After a search_turn whose score fell inside its window.
    [[nodiscard]] std::vector<Move> line_after(Move move) const;
    // Failing that, what the table remembers of the line.
    [[nodiscard]] std::vector<Move> stored_line(Move move, int plies) const;

    // To find a short mate, nothing is pruned or reduced where this side might lose within the depth.
    void hunt(std::optional<Side> side) { hunted_ = side; }

    [[nodiscard]] bool is_selective() const { return !exhaustive_ && !hunted_; }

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
        int line_length = 0;
        std::array<Move, max_ply> line;
    };

    // How far the search of one node's turns has got.
    struct MoveLoop {
        const Node& node;
        Score alpha;
        Score beta;
        int depth;
        int ply;
        bool reduces = false;
        bool prunes = false;
        Score best = -infinite_score;
        Move best_move;
        Move first;  // tried before the others
        int tried = 0;
    };

    // All below is compiled once for each edition.
    template <Edition edition>
    [[nodiscard]] Rules rules() const {
        return edition.fix(rules_);
    }
    // From a node so far from the root, or no_limit.
    template <Edition edition>
    [[nodiscard]] int plies_to_max(int ply) const {
        return edition.is_general && rules_.max_plies > 0 ? plies_to_max_ - ply : no_limit;
    }

    // `static_eval` is the estimate of the node: the network's, or one that a search has refined.
    template <Edition edition, bool pv_node>
    Score search_node(const Node& node, Score static_eval, Score alpha, Score beta, int depth, int ply);
    template <Edition edition, bool pv_node>
    Score search(const Node& node, Score static_eval, Score alpha, Score beta, int depth, int ply);
    template <Edition edition, bool pv_node>
    Score search_solved(const Node& node, Score static_eval, Score alpha, Score beta, int depth, int ply,
                        Verdict verdict);

    // These say whether the node is finished, by a cutoff or an abort.
    template <Edition edition, bool pv_node>
    bool search_move(MoveLoop& loop, Candidate turn);
    template <Edition edition, bool pv_node, bool mills>
    bool search_moves(MoveLoop& loop);
    template <Edition edition, bool pv_node>
    void search_all_moves(MoveLoop& loop);

    template <Edition edition, bool mills>
    void list_candidates(MoveLoop& loop, Gait gait, Candidates& kept);
    template <Edition edition>
    void score_and_prune(MoveLoop& loop, std::span<const Move> moves, Candidates& kept);
    template <Edition edition>
    [[nodiscard]] Score estimate(const Node& node, int ply);
    template <Edition edition>
    void refine_estimate(const Node& node, int ply, Score static_eval, Score score, Bound bound);
    template <Edition edition>
    [[nodiscard]] std::optional<Score> terminal_score(const Node& node, int ply) const;
    template <Edition edition>
    [[nodiscard]] Context context(const Node& node, int ply) const;
    template <Edition edition>
    [[nodiscard]] bool is_out_of_plies(const Node& node, int ply) const;
    template <Edition edition>
    [[nodiscard]] int plies_left(const Node& node, int ply) const;
    template <Edition edition>
    [[nodiscard]] Key salt(const Position& position, int clock, int ply) const;

    [[nodiscard]] int reduction_of(const MoveLoop& loop, Score lead) const;
    [[nodiscard]] const Selectivity& selectivity(const Node& node) const;
    void count_nodes(int nodes);
    [[nodiscard]] bool is_solved(const Node& node, int depth) const;
    [[nodiscard]] Canonical stored_image(const Position& position) const;
    void update_pv(int ply, Move move);

    Job* job_ = nullptr;
    TranspositionTable* table_ = nullptr;
    Evaluator evaluator_;
    EstimateCache estimates_;
    Tuning tuning_;
    Rules rules_;
    Node root_;
    std::optional<Side> hunted_;
    bool is_main_thread_ = false;
    bool exhaustive_ = false;
    bool may_abort_ = false;
    bool aborted_ = false;
    int folding_hands_ = 0;  // with at least so many stones in hand, mirror images share an entry
    int plies_to_max_ = 0;   // from the root
    int solved_stones_ = 0;  // no position with more on the board is in a table
    int selective_depth_ = 0;
    std::uint64_t table_hits_ = 0;  // since the last poll
    std::uint64_t nodes_ = 0;
    std::uint64_t reported_nodes_ = 0;
    std::uint64_t next_poll_ = 0;
    RepetitionHistory history_;
    std::array<Frame, max_ply + 1> frames_;
};

}  // namespace merel
