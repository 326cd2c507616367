#include "engine/search/alphabeta.hpp"

#include <algorithm>
#include <utility>

#include "engine/eval/evaluator.hpp"
#include "engine/rules/symmetry.hpp"
#include "engine/search/stored_score.hpp"
#include "engine/search/table_sources.hpp"

namespace merel {
namespace {

constexpr std::uint64_t nodes_between_polls = 512;

// Mirror images meet in one search only while the board is nearly empty. These count the stones in both hands.
constexpr int symmetric_root_hands = 14;
constexpr int symmetric_node_hands = 9;

// This near a known mate nothing is pruned or reduced, so that its distance is exact.
constexpr int proof_plies = 9;

constexpr int file_read_depth = 2;

constexpr int futility_depth = 6;
constexpr Score futility_base = 40;
constexpr Score futility_step = 50;

int hands(const Position& position) { return position.our_hand() + position.their_hand(); }

// The key is the mover's view, so positions with the colours swapped share it.
Key table_key(Key key) { return key & ~(Key{1} << 56); }

// Grows with the logarithms of both.
int late_move_reduction(int depth, int move_number) {
    constexpr auto logs = [] {
        std::array<int, max_moves + 1> sixteenths{};
        for (int n = 1; n <= max_moves; ++n) {
            const int whole = std::bit_width(static_cast<unsigned>(n)) - 1;
            sixteenths[n] = 16 * whole + (16 * n >> whole) - 16;
        }
        return sixteenths;
    }();
    static constexpr auto log2 = logs;
    return (log2[depth] * log2[move_number] + 400) / 1024;
}

}  // namespace

void AlphaBeta::begin(Job& job, bool leading) {
    job_ = &job;
    table_ = &job.table;
    rules_ = job.game.rules();
    root_ = Node::from(job.game.current(), trail_.reset(job.game));
    leading_ = leading;
    exhaustive_ = job.limits.mate.has_value();
    folds_symmetry_ = hands(root_.position) >= symmetric_root_hands;
    solved_stones_ = job.solved != nullptr ? job.solved->most_stones() : 0;
    may_abort_ = !leading;
    aborted_ = false;
    selective_depth_ = 1;
    nodes_ = reported_nodes_ = next_poll_ = 0;
}

void AlphaBeta::poll() {
    const std::uint64_t total = job_->nodes += nodes_ - reported_nodes_;
    reported_nodes_ = nodes_;
    if (table_hits_ != 0) job_->table_hits += std::exchange(table_hits_, 0);
    const std::uint64_t limit = job_->limits.nodes.value_or(0);
    next_poll_ = nodes_ + (limit > total ? std::min(limit - total, nodes_between_polls) : nodes_between_polls);
    if (!may_abort_) return;
    if (leading_ && job_->must_stop()) job_->over = true;
    aborted_ = job_->over;
}

Score AlphaBeta::search_turn(Move move, Score alpha, Score beta, int depth) {
    frames_[0].move = move;
    const Node child = root_.after(move, rules_);
    return beta - alpha > 1 ? -descend<true>(child, -beta, -alpha, depth - 1, 1)
                            : -descend<false>(child, -beta, -alpha, depth - 1, 1);
}

std::vector<Move> AlphaBeta::line_after(Move move) const {
    std::vector<Move> line(frames_[1].line_length + 1, move);
    std::copy_n(frames_[1].line.begin(), frames_[1].line_length, line.begin() + 1);
    return line;
}

int AlphaBeta::plies_left(const Node& node) const {
    constexpr int most = TranspositionTable::max_plies_left;
    return rules_.no_mill_limit == 0 ? most : std::min(rules_.no_mill_limit - node.clock, most);
}

Score AlphaBeta::estimate(const Node& node) const { return evaluate(node.position, rules_); }

void AlphaBeta::extend_line(int ply, Move move) {
    Frame& frame = frames_[ply];
    const Frame& next = frames_[ply + 1];
    frame.line[0] = move;
    std::copy_n(next.line.begin(), next.line_length, frame.line.begin() + 1);
    frame.line_length = next.line_length + 1;
}

// Every node comes through here: it is counted, and settled at once if the game ends in it.
template <bool principal>
inline Score AlphaBeta::descend(const Node& node, Score alpha, Score beta, int depth, int ply) {
    if (++nodes_ >= next_poll_) poll();
    if constexpr (principal) {
        frames_[ply].line_length = 0;
        selective_depth_ = std::max(selective_depth_, ply);
    }
    if (node.is_lost(node.our_gait(rules_))) return mated_in(ply);
    if (rules_.clock_expired(node.clock) || trail_.repeats(node, ply)) return draw_score;
    if (ply >= max_ply - 1) return estimate(node);
    if (node.our_count + node.their_count <= solved_stones_ && job_->solved->covers(node, depth >= file_read_depth)) {
        if (const std::optional<Verdict> verdict = job_->solved->probe(node)) {
            return search_solved<principal>(node, *verdict, alpha, beta, depth, ply);
        }
    }
    return depth > 0 ? search<principal>(node, alpha, beta, depth, ply) : quiesce<principal>(node, alpha, beta, ply);
}

// A win by the tables is worth at least its score and may be a mate, so the search goes on if that could matter.
template <bool principal>
Score AlphaBeta::search_solved(const Node& node, Verdict verdict, Score alpha, Score beta, int depth, int ply) {
    ++table_hits_;
    // After a placement the clock runs on. The win may need all of it, which a stored score must show; see bounds().
    const int plies = ply + (node.clock > 0 ? plies_left(node) : 0);
    const Score score = static_cast<int>(verdict) * (table_win_score - plies);
    if (verdict == Verdict::draw || depth <= 0) return score;
    const bool wins = verdict == Verdict::win;
    if (wins ? score >= beta : score <= alpha) return score;
    const Score searched = wins ? search<principal>(node, std::max(alpha, score), beta, depth, ply)
                                : search<principal>(node, alpha, std::min(beta, score), depth, ply);
    return wins ? std::max(searched, score) : std::min(searched, score);
}

// Past the horizon only mills are tried, and the mover may decline them.
template <bool principal>
Score AlphaBeta::quiesce(const Node& node, Score alpha, Score beta, int ply) {
    Score best = estimate(node);
    if (best >= beta) return best;
    if (closing_points(node.position.ours(), node.position.empty(), node.our_gait(rules_)) == 0) return best;

    MovePicker picker{node, rules_, history_, frames_[ply - 1].move, {}, MovePicker::Scope::mills};
    for (Move move = picker.next(); !move.is_none() && !aborted_; move = picker.next()) {
        alpha = std::max(alpha, best);
        frames_[ply].move = move;
        const Score score = -descend<principal>(node.after(move, rules_), -beta, -alpha, 0, ply + 1);
        if (principal && score > alpha) extend_line(ply, move);
        best = std::max(best, score);
        if (best >= beta) break;
    }
    return best;
}

template <bool principal>
Score AlphaBeta::search(const Node& node, Score alpha, Score beta, int depth, int ply) {
    // 1. No line from here can beat a mate that is already nearer.
    if (alpha >= mate_in(ply + 1)) return alpha;
    if (beta <= mated_in(ply + 1)) return beta;

    // 2. What the table knows. Principal nodes search on, so that their line is whole.
    const Position& position = node.position;
    const bool folded = folds_symmetry_ && hands(position) >= symmetric_node_hands;
    const Canonical image = folded ? canonical(position) : Canonical{position.key(), 0};
    const Key key = table_key(image.key);
    const int left = plies_left(node);
    const auto stored = table_->find(key);
    const Move stored_move = folded ? transform(stored.move, inverse_symmetry(image.symmetry)) : stored.move;
    if (!principal && (stored.depth >= depth || is_mate(stored.score))) {
        const Score score = from_stored(stored.score, ply);
        const bool deep_enough = stored.depth >= depth || (score >= beta) == (score > draw_score);
        if (deep_enough && bounds(stored, score >= beta ? Bound::lower : Bound::upper, left)) return score;
    }

    const Score farthest = std::max(std::abs(alpha), std::abs(beta));
    const bool selective = !exhaustive_ && farthest < mate_in(ply + proof_plies);

    // 3. Far enough ahead, with no mill to fear, a shallow search will not change the verdict.
    if (!principal && selective && depth <= futility_depth && !is_decisive(beta) && left > depth &&
        node.threats(rules_) == 0) {
        const Score standing = estimate(node);
        if (standing - futility_base - futility_step * depth >= beta) return standing;
    }

    // 4. The turns: the first with the whole window, later ones with none and, if quiet, less deep.
    const Move previous = frames_[ply - 1].move;
    const Score first_alpha = alpha;
    Score best = -infinite_score;
    Move best_move;
    MoveList tried;
    trail_.enter(ply, position.key());
    MovePicker picker{node, rules_, history_, previous, stored_move, MovePicker::Scope::all};
    for (Move move = picker.next(); !move.is_none(); move = picker.next()) {
        const Node child = node.after(move, rules_);
        if (depth > 1) table_->prefetch(table_key(child.position.key()));
        frames_[ply].move = move;

        Score score = infinite_score;
        if (!principal || !tried.empty()) {
            int reduction = 0;
            if (depth >= 3 && !tried.empty() && (principal ? !exhaustive_ : selective)) {
                reduction = late_move_reduction(depth, static_cast<int>(tried.size()) + 1) - (principal ? 1 : 0);
                reduction = std::clamp(reduction, 0, depth - 2);
            }
            score = -descend<false>(child, -alpha - 1, -alpha, depth - 1 - reduction, ply + 1);
            if (score > alpha && reduction > 0) score = -descend<false>(child, -alpha - 1, -alpha, depth - 1, ply + 1);
        }
        if (principal && score > alpha) score = -descend<true>(child, -beta, -alpha, depth - 1, ply + 1);
        if (aborted_) break;

        best = std::max(best, score);
        if (score > alpha) {
            best_move = move;
            if (principal) extend_line(ply, move);
            if (score >= beta) break;
            alpha = score;
        }
        tried.push_back(move);
    }
    trail_.leave(position.key());
    if (aborted_) return draw_score;

    // 5. Remember the outcome.
    if (best >= beta && !tried.empty()) {
        const int bonus = std::min(depth * 120, 1400);
        history_.reward(position, previous, best_move, bonus);
        for (const Move move : tried) history_.reward(position, previous, move, -bonus);
    }
    const Bound bound = best >= beta ? Bound::lower : best > first_alpha ? Bound::exact : Bound::upper;
    table_->store(
        key, {folded ? transform(best_move, image.symmetry) : best_move, to_stored(best, ply), depth, bound, left});
    return best;
}

}  // namespace merel
