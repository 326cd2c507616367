#include "engine/search/alphabeta.hpp"

#include <algorithm>
#include <utility>

#include "engine/eval/evaluator.hpp"
#include "engine/search/estimate_batch.hpp"
#include "engine/search/stored_score.hpp"
#include "engine/tables/sources.hpp"
#include "engine/tables/table_id.hpp"

namespace merel {
namespace {

constexpr std::uint64_t nodes_between_polls = 512;
// A search's first nodes can be slow, while the system brings in the table's pages.
constexpr std::uint64_t early_nodes = 16'384;
constexpr std::uint64_t early_nodes_between_polls = 64;

// Mirror images meet in one search only while the board is nearly empty. These count the stones placed.
constexpr int symmetric_root_stones = 4;
constexpr int symmetric_node_stones = 9;

// This near a known mate nothing is pruned or reduced, so that its distance is exact.
constexpr int proof_plies = 9;

constexpr int file_read_depth = 2;

constexpr int futility_depth = 12;

// Whether so many plies could be enough to take this side's spare stones, or to fill the points that it can slide to.
bool might_lose(const Position& position, Side side, int plies, const Rules& rules) {
    const Variant variant = rules.variant;
    const int attacks = (plies + (position.side() == side ? 0 : 1)) / 2;
    const Bitboard attackers = position.stones(other(side));
    const int preparation = (mill_points(attackers, variant) & ~attackers) != 0 ? 0 : 1;
    const int mills = (position.total(side) - fewest_stones) / (rules.double_mill_takes_two ? 2 : 1) + 1;
    return mills + preparation <= attacks ||
           (position.hand(side) <= attacks &&
            count(adjacent(position.stones(side), variant) & position.empty()) <= attacks);
}

// Whether a stored score that is proven holds in a game with so many plies left.
bool is_sure_within(int plies, Score stored, const Position& position, const Rules& rules) {
    if (is_mate(stored)) return std::abs(mate_plies(stored)) <= plies;
    return !is_decisive(stored) || tables::ends_within(plies, position, rules);
}

Score beyond(Score score, Score calm) { return score - std::clamp(score, -calm, calm); }

// In sixteenths.
constexpr auto log2_of = [] {
    std::array<int, max_moves + 1> logs{};
    for (int n = 1; n <= max_moves; ++n) {
        const int whole = std::bit_width(static_cast<unsigned>(n)) - 1;
        logs[n] = 16 * whole + (16 * n >> whole) - 16;
    }
    return logs;
}();

}  // namespace

void AlphaBeta::begin(Job& job, bool is_main_thread) {
    job_ = &job;
    table_ = &job.table;
    evaluator_ = job.evaluator;
    estimates_.clear();
    tuning_ = job.tuning;
    rules_ = job.game.rules();
    root_ = Node::from(job.game.current(), history_.reset(job.game));
    plies_to_max_ = job.game.plies_to_max();
    is_main_thread_ = is_main_thread;
    exhaustive_ = job.limits.mate.has_value();
    const bool folds = stones_placed(root_.position, rules_.variant) <= symmetric_root_stones;
    folding_hands_ = folds ? start_of(rules_.variant).hands() - symmetric_node_stones : no_limit;
    solved_stones_ = job.solved != nullptr ? job.solved->most_stones() : 0;
    may_abort_ = !is_main_thread;
    aborted_ = false;
    selective_depth_ = 1;
    nodes_ = reported_nodes_ = next_poll_ = 0;
}

void AlphaBeta::poll() {
    const std::uint64_t total = job_->nodes += nodes_ - reported_nodes_;
    reported_nodes_ = nodes_;
    if (table_hits_ != 0) job_->table_hits += std::exchange(table_hits_, 0);
    const std::uint64_t limit = job_->limits.nodes.value_or(0);
    const std::uint64_t stride = nodes_ < early_nodes ? early_nodes_between_polls : nodes_between_polls;
    next_poll_ = nodes_ + (limit > total ? std::min(limit - total, stride) : stride);
    if (!may_abort_) return;
    job_->checkpoint();
    if (is_main_thread_ && job_->must_stop()) job_->over = true;
    aborted_ = job_->over || (!is_main_thread_ && limit != 0 && total >= limit);
}

Score AlphaBeta::search_turn(Move move, Score alpha, Score beta, int depth) {
    const Node child = root_.after(move, rules_);
    return with_edition(rules_, [&]<Edition edition>() {
        const Score static_eval = estimate<edition>(child, 1);
        return beta - alpha > 1 ? -search_node<edition, true>(child, static_eval, -beta, -alpha, depth - 1, 1)
                                : -search_node<edition, false>(child, static_eval, -beta, -alpha, depth - 1, 1);
    });
}

std::vector<Move> AlphaBeta::line_after(Move move) const {
    std::vector<Move> line(frames_[1].line_length + 1, move);
    std::copy_n(frames_[1].line.begin(), frames_[1].line_length, line.begin() + 1);
    return line;
}

// The image under which a position is stored. Its key drops the side, so the twin with the colours swapped shares it.
inline Canonical AlphaBeta::stored_image(const Position& position) const {
    return position.hands() >= folding_hands_ ? canonical(position) : Canonical{position.key(), 0};
}

// What tells apart positions with the same key: their bans, the plies left if the game is nearly at its longest, and
// the clock while a player with three stones in all may choose when the endgame's limit begins.
template <Edition edition>
inline Key AlphaBeta::salt(const Position& position, int clock, int ply) const {
    if (!edition.is_general) return 0;
    int left = std::min(plies_to_max<edition>(ply), TranspositionTable::max_plies_left);
    if (slides_early(rules_.variant) && position.hands() > 0 && rules_.has_endgame_limit() &&
        std::min(position.total(Side::white), position.total(Side::black)) == fewest_stones)
        left += clock * (TranspositionTable::max_plies_left + 1);
    if (left == TranspositionTable::max_plies_left && !position.has_bans()) return 0;
    const auto bits = [](Move ban) { return Key{std::bit_cast<std::uint32_t>(ban)}; };
    return platform::scramble(platform::scramble(bits(position.our_ban()) << 32 | bits(position.their_ban())) + left);
}

std::vector<Move> AlphaBeta::stored_line(Move move, int plies) const {
    std::vector<Move> line;
    // Copying the whole game would make each search of a long one slow.
    for (Game game = job_->game.from_here(); std::ssize(line) < plies && game.legal_moves().contains(move);) {
        line.push_back(move);
        game.play(move);
        const int earlier = job_->game.occurrences(game.position()) - (game.position() == root_.position ? 1 : 0);
        if (game.is_repetition(earlier + game.occurrences(game.position()))) break;
        const Canonical image = stored_image(game.position());
        const Key key = Position::without_side(image.key) ^
                        salt<Edition{}>(game.position(), game.clock(), static_cast<int>(line.size()));
        move = transform(table_->find(key).move, inverse_symmetry(image.symmetry));
    }
    return line;
}

template <Edition edition>
inline int AlphaBeta::plies_left(const Node& node, int ply) const {
    const int plies = edition.is_general
                          ? std::min(rules_.plies_to_draw(node.position, node.clock), plies_to_max<edition>(ply))
                          : rules_.limit() - node.clock;
    return std::min(plies, TranspositionTable::max_plies_left);
}

template <Edition edition>
inline bool AlphaBeta::is_out_of_plies(const Node& node, int ply) const {
    return rules<edition>().clock_expired(node.position, node.clock) || plies_to_max<edition>(ply) <= 0;
}

template <Edition edition>
[[gnu::always_inline]] inline Context AlphaBeta::context(const Node& node, int ply) const {
    return context_of(node.position, node.our_count, node.their_count, rules<edition>(),
                      std::min(rules<edition>().plies_to_draw(node.position, node.clock), plies_to_max<edition>(ply)));
}

// The score, if the game ends in this node.
template <Edition edition>
inline std::optional<Score> AlphaBeta::terminal_score(const Node& node, int ply) const {
    if (node.is_lost(node.our_gait(rules<edition>()), rules<edition>().variant)) {
        return rules<edition>().is_drawn_full(node.position) ? draw_score : mated_in(ply);
    }
    if (is_out_of_plies<edition>(node, ply) || history_.repeats(node, ply)) return draw_score;
    return std::nullopt;
}

// A position is probed only as it enters an ending, where no repetition can reach it. Reading a file costs as much as
// dozens of nodes, so it must be worth that.
inline bool AlphaBeta::is_solved(const Node& node, int depth) const {
    const int stones = node.our_count + node.their_count;
    return stones <= solved_stones_ && node.reversible == 0 && node.position.hands() == 0 &&
           (depth >= file_read_depth || stones <= job_->solved->built_in_stones());
}

// A node is counted when it is made and estimated, however often it is then searched.
inline void AlphaBeta::count_nodes(int nodes) {
    nodes_ += nodes;
    if (nodes_ >= next_poll_) [[unlikely]]
        poll();
}

template <Edition edition>
Score AlphaBeta::estimate(const Node& node, int ply) {
    count_nodes(1);
    if (const std::optional<Score> end = terminal_score<edition>(node, ply)) return *end;
    const Context given = context<edition>(node, ply);
    const EstimateCache::Place place = estimates_.place_of(node.position.key(), given);
    if (!place.is_filled()) place.fill(evaluator_(features_of(node.position, given)));
    return place.score();
}

// What a search has shown replaces most of the estimate, so that the next visit prunes and orders by better knowledge.
template <Edition edition>
inline void AlphaBeta::refine_estimate(const Node& node, int ply, Score static_eval, Score score, Bound bound) {
    if (bound == (score > static_eval ? Bound::upper : Bound::lower)) return;
    constexpr Score widest_change = 400;
    const Score change = std::clamp(score - static_eval, -widest_change, widest_change);
    estimates_.place_of(node.position.key(), context<edition>(node, ply))
        .fill(std::clamp(static_eval + change * selectivity(node).refinement / 64, -max_evaluation, max_evaluation));
}

inline const Selectivity& AlphaBeta::selectivity(const Node& node) const {
    return node.position.our_hand() > 0 ? tuning_.placing : tuning_.moving;
}

// Estimates turns of one gait that take as many stones, and keeps those that a search might lift above alpha.
template <Edition edition>
void AlphaBeta::score_and_prune(MoveLoop& loop, std::span<const Move> moves, Candidates& kept) {
    const Variant variant = rules<edition>().variant;
    const Position position = loop.node.position;
    Node child = loop.node.after(moves[0], rules<edition>());
    const Context shared = context<edition>(child, loop.ply + 1);
    const Gait gait = child.our_gait(rules<edition>());
    const bool all_exact = is_solved(child, loop.depth - 1) || is_out_of_plies<edition>(child, loop.ply + 1);
    const bool may_win = moves[0].is_capture() || may_block_at_once(position, variant);
    const Key common = child.position.key() ^ Position::key_change(moves[0]);
    const auto key_after = [&](Move move) {
        return common ^ Position::key_change(edition.is_general ? move : move.without_second());
    };
    const auto is_exact = [&](Move move) {
        child.position = after_turn(position, move, rules<edition>());
        return all_exact || (may_win && child.is_lost(gait, variant)) || history_.repeats(child, loop.ply + 1);
    };
    const bool may_be_exact = all_exact || may_win;
    const bool may_repeat = child.reversible >= 4;
    const auto first = std::bit_cast<std::uint32_t>(loop.first);
    EstimateBatch batch{estimates_, shared};
    for (const Move move : moves) {
        if (std::bit_cast<std::uint32_t>(move) == first) continue;
        const Key key = key_after(move);
        if ((may_be_exact || (may_repeat && history_.may_repeat(key))) && is_exact(move)) [[unlikely]] {
            kept.add({move, -estimate<edition>(loop.node.after(move, rules<edition>()), loop.ply + 1)});
        } else {
            batch.add(move, key);
        }
    }
    const std::span<const Candidate> turns = batch.finish(evaluator_);
    if (turns.empty()) return;
    count_nodes(static_cast<int>(turns.size()));

    const Selectivity& tuned = selectivity(loop.node);
    const Score floor = loop.depth == 1 ? loop.alpha
                        : loop.prunes && !is_decisive(loop.alpha)
                            ? loop.alpha - tuned.drop_base - tuned.drop_step * (loop.depth - 1)
                            : -infinite_score;
    const std::size_t before = kept.moves().size();
    loop.best = std::max(loop.best, kept.add_above(floor, turns));
    if (loop.depth <= 2) return;
    for (const Move move : kept.moves().subspan(before)) table_->prefetch(Position::without_side(key_after(move)));
}

// Inlined, its lists would lie on the stack once for every ply.
template <Edition edition, bool mills>
[[gnu::noinline]] void AlphaBeta::list_candidates(MoveLoop& loop, Gait gait, Candidates& kept) {
    MoveList moves;
    MoveList doubles;
    const auto list = [&](Move move) {
        (edition.is_general && mills && move.takes_two() ? doubles : moves).push_back(move);
    };
    if constexpr (mills) {
        for_each_mill(loop.node.position, gait, list, rules<edition>());
    } else {
        for_each_quiet(loop.node.position, gait, list, rules<edition>());
    }
    if (!doubles.empty()) score_and_prune<edition>(loop, doubles, kept);
    if (!moves.empty()) score_and_prune<edition>(loop, moves, kept);
}

void AlphaBeta::update_pv(int ply, Move move) {
    Frame& frame = frames_[ply];
    const Frame& next = frames_[ply + 1];
    frame.line[0] = move;
    std::copy_n(next.line.begin(), next.line_length, frame.line.begin() + 1);
    frame.line_length = next.line_length + 1;
}

// Every searched node comes through here, and is settled at once if the game or a table ends in it.
template <Edition edition, bool pv_node>
inline Score AlphaBeta::search_node(const Node& node, Score static_eval, Score alpha, Score beta, int depth, int ply) {
    if constexpr (pv_node) {
        frames_[ply].line_length = 0;
        selective_depth_ = std::max(selective_depth_, ply);
    }
    if (is_mate(static_eval) || ply >= max_ply - 1 || (static_eval == draw_score && terminal_score<edition>(node, ply)))
        return static_eval;
    if (is_solved(node, depth)) {
        const std::optional<Verdict> verdict = job_->solved->verdict({node.position, node.clock});
        if (verdict &&
            (verdict == Verdict::draw || tables::ends_within(plies_to_max<edition>(ply), node.position, rules_))) {
            return search_solved<edition, pv_node>(node, static_eval, alpha, beta, depth, ply, *verdict);
        }
    }
    return depth > 0 ? search<edition, pv_node>(node, static_eval, alpha, beta, depth, ply) : static_eval;
}

// A win by the tables is worth at least its score and may be a mate, so the search goes on if that could matter.
template <Edition edition, bool pv_node>
Score AlphaBeta::search_solved(const Node& node, Score static_eval, Score alpha, Score beta, int depth, int ply,
                               Verdict verdict) {
    ++table_hits_;
    // After a placement the clock runs on. The win may need all of it, which a stored score must show; see bounds().
    const int plies = ply + (node.clock > 0 ? plies_left<edition>(node, ply) : 0);
    const Score score = static_cast<int>(verdict) * (table_win_score - plies);
    if (verdict == Verdict::draw || depth <= 0) return score;
    const bool wins = verdict == Verdict::win;
    if (wins ? score >= beta : score <= alpha) return score;
    const Score searched = wins ? search<edition, pv_node>(node, static_eval, std::max(alpha, score), beta, depth, ply)
                                : search<edition, pv_node>(node, static_eval, alpha, std::min(beta, score), depth, ply);
    return wins ? std::max(searched, score) : std::min(searched, score);
}

// In plies. `lead` is how far the turn's estimate lies above alpha.
inline int AlphaBeta::reduction_of(const MoveLoop& loop, Score lead) const {
    const Selectivity& tuned = selectivity(loop.node);
    const Score shortfall = std::max(tuned.shortfall_base - lead, 0);
    if (loop.tried == 1)
        return (shortfall * tuned.first_rate + std::max(lead - tuned.surplus_base, 0) * tuned.surplus_rate) >> 12;
    const int lateness = tuned.late_base + tuned.late_rate * log2_of[loop.depth] * log2_of[loop.tried] / 256;
    return (16 * lateness + shortfall * tuned.shortfall_rate) >> 12;
}

// The first turn gets the whole window, and later ones none. A turn gets less depth the later it comes and the more
// its estimate leaves no doubt. It gets the whole depth after all if the search belies that estimate.
template <Edition edition, bool pv_node>
inline bool AlphaBeta::search_move(MoveLoop& loop, Candidate turn) {
    const Node child = loop.node.after(turn.move, rules<edition>());
    const int depth = loop.depth - 1;
    const int ply = loop.ply + 1;
    const Score alpha = loop.alpha;
    const Score calm = selectivity(loop.node).calm;
    const Score lead = is_decisive(alpha) ? 0 : beyond(turn.estimate, calm) - beyond(alpha, calm);
    const int reduction = (++loop.tried > 1 || !pv_node) && loop.reduces && depth > 0 ? reduction_of(loop, lead) : 0;
    Score score = infinite_score;
    bool needs_depth = !pv_node || loop.tried > 1;
    if (reduction > 0) {
        score = -search_node<edition, false>(child, -turn.estimate, -alpha - 1, -alpha, std::max(depth - reduction, 0),
                                             ply);
        needs_depth = (score > alpha) != (loop.tried == 1 && turn.estimate > alpha);
    }
    if (needs_depth) score = -search_node<edition, false>(child, -turn.estimate, -alpha - 1, -alpha, depth, ply);
    if (pv_node && score > alpha)
        score = -search_node<edition, true>(child, -turn.estimate, -loop.beta, -alpha, depth, ply);
    if (aborted_) return true;

    loop.best = std::max(loop.best, score);
    if (score > alpha) {
        loop.alpha = score;
        loop.best_move = turn.move;
        if (pv_node) update_pv(loop.ply, turn.move);
    }
    return score >= loop.beta;
}

template <Edition edition, bool pv_node, bool mills>
bool AlphaBeta::search_moves(MoveLoop& loop) {
    Candidates candidates;
    for_each_gait(loop.node.our_gait(rules<edition>()),
                  [&](Gait gait) { list_candidates<edition, mills>(loop, gait, candidates); });
    if (aborted_) return true;
    while (!candidates.empty()) {
        if (search_move<edition, pv_node>(loop, candidates.take_best())) return true;
    }
    return false;
}

template <Edition edition, bool pv_node>
inline void AlphaBeta::search_all_moves(MoveLoop& loop) {
    if (loop.node.may_close_mill(rules<edition>()) && search_moves<edition, pv_node, true>(loop)) return;
    search_moves<edition, pv_node, false>(loop);
}

template <Edition edition, bool pv_node>
Score AlphaBeta::search(const Node& node, Score static_eval, Score alpha, Score beta, int depth, int ply) {
    // 1. No line from here can beat a mate that is already nearer.
    if (alpha >= mate_in(ply + 1)) return alpha;
    if (beta <= mated_in(ply + 1)) return beta;

    // 2. Far enough ahead, a shallow search will not change the verdict.
    const Position& position = node.position;
    const int left = plies_left<edition>(node, ply);
    const bool exhaustive = exhaustive_ || (hunted_ && might_lose(position, *hunted_, depth, rules<edition>()));
    const bool selective = !exhaustive && std::max(std::abs(alpha), std::abs(beta)) < mate_in(ply + proof_plies);
    const bool prunes = selective && depth <= futility_depth && left > depth;
    const Score margin = selectivity(node).futility_base + selectivity(node).futility_step * depth;
    if (!pv_node && prunes && !is_decisive(beta) && static_eval - margin >= beta) return static_eval;

    // 3. The last ply costs less than a look into the table.
    if (!pv_node && depth == 1) {
        MoveLoop loop{.node = node, .alpha = alpha, .beta = beta, .depth = depth, .ply = ply};
        search_all_moves<edition, pv_node>(loop);
        refine_estimate<edition>(node, ply, static_eval, loop.best, loop.best >= beta ? Bound::lower : Bound::upper);
        return loop.best;
    }

    // 4. What the table knows. PV nodes search on, so that their line is whole.
    const Canonical image = stored_image(position);
    const bool folded = image.symmetry != 0;
    const Key key = Position::without_side(image.key) ^ salt<edition>(position, node.clock, ply);
    const auto stored = table_->find(key);
    if (!pv_node && (stored.depth >= depth || is_mate(stored.score))) {
        const Score score = from_stored(stored.score, ply);
        const bool deep_enough = stored.depth >= depth || (score >= beta) == (score > draw_score);
        const bool is_late =
            edition.is_general && !is_sure_within(plies_to_max<edition>(ply), stored.score, position, rules_);
        if (deep_enough && !is_late && bounds(stored, score >= beta ? Bound::lower : Bound::upper, left)) return score;
    }

    // 5. The stored turn, then mills, then the rest.
    MoveLoop loop{.node = node,
                  .alpha = alpha,
                  .beta = beta,
                  .depth = depth,
                  .ply = ply,
                  .reduces = pv_node ? !exhaustive : selective,
                  .prunes = prunes,
                  .first = folded ? transform(stored.move, inverse_symmetry(image.symmetry)) : stored.move};
    // An entry has no room for a second capture.
    if (edition.is_general && loop.first.is_capture() && is_owed_two(position, loop.first, rules_)) loop.first = {};
    const Key on_path = edition.is_general && position.has_bans() ? 0 : position.key();  // a ban never comes again
    history_.enter(ply, on_path);
    bool over = false;
    if (!loop.first.is_none()) {
        const Node child = node.after(loop.first, rules<edition>());
        if (depth > 2) table_->prefetch(Position::without_side(child.position.key()));
        over = search_move<edition, pv_node>(loop, {loop.first, -estimate<edition>(child, ply + 1)});
    }
    if (!over) search_all_moves<edition, pv_node>(loop);
    history_.leave(on_path);
    if (aborted_) return draw_score;

    // 6. Remember the outcome.
    const Bound bound = loop.best >= beta ? Bound::lower : loop.best > alpha ? Bound::exact : Bound::upper;
    refine_estimate<edition>(node, ply, static_eval, loop.best, bound);
    const Move move = folded ? transform(loop.best_move, image.symmetry) : loop.best_move;
    table_->store(key, {move.without_second(), to_stored(loop.best, ply), depth, bound, left});
    return loop.best;
}

}  // namespace merel
