#include "engine/levels/levels.hpp"

#include <algorithm>

#include "engine/eval/evaluator.hpp"
#include "engine/levels/luck.hpp"
#include "engine/levels/style.hpp"

namespace merel::levels {
namespace {

// A beginner watches the stone that has just moved, and little else.
constexpr int fresh_threat_percent = 55;
constexpr int other_threat_percent = 25;
constexpr int plan_percent = 55;  // of turns on which it thinks of building a mill of its own

// Far enough apart that no noise prefers a slower win.
constexpr Score won = 100'000;
constexpr Score one_ply = 1000;

// Lines with two of this side's stones and a gap.
int open_pairs(const Position& position, Side side, Variant variant) {
    return count(mill_points(position.stones(side), variant) & position.empty());
}

Score stone_lead(const Position& position, Side side) {
    return 100 * (position.total(side) - position.total(other(side)));
}

// The points on which a glance would see an opposing mill coming.
Bitboard watched_points(const Game& game, const Luck& luck) {
    const Bitboard moved = game.moves().empty() ? 0 : bit(game.moves().back().to);
    Bitboard beside = 0;
    for (const Bitboard line : lines_of(game.rules().variant)) beside |= (line & moved) != 0 ? line : 0;
    Bitboard watched = 0;
    for (const Point point : Points{all_points}) {
        if (luck.notices(point, (beside & bit(point)) != 0 ? fresh_threat_percent : other_threat_percent)) {
            watched |= bit(point);
        }
    }
    return watched;
}

// How a turn looks without a thought for the reply. The terms after the first never add up to a stone, so a
// beginner takes every mill.
Score glance(const Game& game, Move move, Bitboard watched, bool plans) {
    const Side us = game.position().side();
    const Position next = after_turn(game.position(), move, game.rules());
    if (has_lost(next, game.rules())) return won - one_ply;
    const bool in_danger = (threats_of(next, other(us), game.rules()) & watched) != 0;
    const Score promise = (threats_of(next, us, game.rules()) != 0 ? 12 : 0) +
                          3 * std::min(open_pairs(next, us, game.rules().variant), 2);
    return stone_lead(next, us) - (in_danger ? 46 : 0) + (plans ? promise : 0) - (game.occurrences(next) > 0 ? 6 : 0);
}

// Plain alpha-beta: no table, no pruning by guess, nothing kept from turn to turn.
class Lookahead {
public:
    Lookahead(const Game& game, const Style& style) : game_(game), rules_(game.rules()), style_(style) {}

    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

    // Exact if it is above `floor`.
    Score value_of(Move move, int depth, Score floor) {
        const int earlier = game_.occurrences(after_turn(game_.position(), move, rules_));
        if (game_.is_repetition(earlier + 1)) return draw_score;
        if (earlier == 0) return value_after(game_.current(), move, depth, 0, floor, won);
        // Going back is half way to a draw.
        return value_after(game_.current(), move, depth, 0, -won, won) / 2;
    }

private:
    Score value_after(const Setup& setup, Move move, int depth, int ply, Score alpha, Score beta) {
        return -search(after_turn(setup, move, rules_), depth - 1, ply + 1, -beta, -alpha);
    }

    Score search(const Setup& setup, int depth, int ply, Score alpha, Score beta) {
        ++nodes_;
        const Position& position = setup.position;
        if (has_lost(position, rules_)) return ply * one_ply - won;
        if (rules_.clock_expired(position, setup.clock) || ply >= game_.plies_to_max() ||
            rules_.is_drawn_full(position))
            return draw_score;

        Score best = depth > 0 ? -won : static_eval(position);
        const auto consider = [&](Move move) {
            if (best >= beta) return;
            best = std::max(best, value_after(setup, move, depth, ply, std::max(alpha, best), beta));
            if (best >= beta && !move.is_capture()) killers_[ply] = move;
        };
        const Gait gait = gait_of(position, rules_);
        if (depth > -mill_plies) for_each_mill(position, gait, consider, rules_);
        if (depth <= 0) return best;

        // What refuted the last try usually refutes this one, and so does stopping a mill.
        const Move killer = killers_[ply];
        const Bitboard urgent = threats_of(position, other(position.side()), rules_);
        const auto is_likely = [&](Move move) { return move == killer || (bit(move.to) & urgent) != 0; };
        for (const bool likely : {true, false}) {
            if (best >= beta) break;
            const auto consider_some = [&](Move move) {
                if (is_likely(move) == likely) consider(move);
            };
            for_each_quiet(position, gait, consider_some, rules_);
        }
        return best;
    }

    // What a player weighs: stones, mills, mills to come, and room to move.
    [[nodiscard]] Score static_eval(const Position& position) const {
        const auto prospects = [&](Side side) {
            const Bitboard stones = position.stones(side);
            const int mills_to_come = count(threats_of(position, side, rules_));
            const int slides =
                rules_.flies(count(stones), position.hand(side)) ? 8 : slides_of(position, side, rules_.variant);
            return style_.mobility * slides + 2 * count(in_mills(stones, rules_.variant)) +
                   4 * open_pairs(position, side, rules_.variant) + (mills_to_come > 1 ? 50 : 10 * mills_to_come);
        };
        const Side us = position.side();
        return stone_lead(position, us) + prospects(us) - prospects(other(us));
    }

    static constexpr int mill_plies = 2;  // an exchange of mills is followed this far past the depth

    const Game& game_;
    Rules rules_;
    Style style_;
    std::uint64_t nodes_ = 0;
    std::array<Move, style_of(Level::hard).depth + mill_plies + 1> killers_{};
};

struct Candidate {
    Move move;
    Score bias = 0;
    Score score = 0;
};

// Brings the favourite to the front, with its score. value_of(move, floor) must be exact above the floor.
template <typename Iterator, typename ValueOf>
void choose_first(Iterator first, Iterator last, const ValueOf& value_of) {
    Iterator favourite = first;
    first->score = value_of(first->move, -won);
    for (Iterator next = first + 1; next != last; ++next) {
        const Score floor = favourite->score + favourite->bias - next->bias;
        next->score = value_of(next->move, floor);
        if (next->score > floor) favourite = next;
    }
    std::rotate(first, favourite, favourite + 1);
}

std::vector<Candidate> candidates_of(const Game& game, const Limits& limits, const Luck& luck, Score noise) {
    const std::vector<Move>& allowed = limits.search_moves;
    std::vector<Candidate> candidates;
    for (const Move move : game.legal_moves()) {
        if (allowed.empty() || std::find(allowed.begin(), allowed.end(), move) != allowed.end()) {
            candidates.push_back({move, luck.bias(move, noise)});
        }
    }
    return candidates;
}

// A level's wins and losses are opinions, but for a turn that ends the game.
Line line_of(const Game& game, const Candidate& candidate) {
    const bool wins = has_lost(after_turn(game.position(), candidate.move, game.rules()), game.rules());
    const Score score = wins ? mate_in(1) : std::clamp(candidate.score, -max_evaluation, max_evaluation);
    return {.score = score, .wdl = chances(score), .pv = {candidate.move}};
}

}  // namespace

Report play_in_style(const Game& game, const Limits& limits, const SearchOptions& options, const Style& style) {
    const TimePoint start = std::chrono::steady_clock::now();
    const Luck luck{options.seed, game};
    auto candidates = candidates_of(game, limits, luck, style.noise);
    Report report;
    if (candidates.empty()) return report;

    const bool at_a_glance = luck.glances(style.glance_percent);
    const Bitboard watched = watched_points(game, luck);
    const bool plans = luck.plans(plan_percent);
    Lookahead lookahead{game, style};
    const auto value_of = [&](Move move, Score floor) {
        return at_a_glance ? glance(game, move, watched, plans) : lookahead.value_of(move, report.depth, floor);
    };

    const int deepest = at_a_glance ? 1 : std::min(style.depth, limits.depth.value_or(style.depth));
    const std::uint64_t node_limit = std::min(style.nodes, limits.nodes.value_or(style.nodes));
    do {
        ++report.depth;
        choose_first(candidates.begin(), candidates.end(), value_of);
    } while (report.depth < deepest && lookahead.nodes() < node_limit);

    report.lines.push_back(line_of(game, candidates.front()));
    for (auto next = candidates.begin() + 1; next != candidates.end(); ++next) {
        if (std::ssize(report.lines) >= options.multi_pv) break;
        choose_first(next, candidates.end(), value_of);
        report.lines.push_back(line_of(game, *next));
    }
    report.selective_depth = report.depth;
    report.nodes = at_a_glance ? candidates.size() : lookahead.nodes();
    report.elapsed = std::chrono::duration_cast<std::chrono::microseconds>(std::chrono::steady_clock::now() - start);
    return report;
}

}  // namespace merel::levels

namespace merel {

Report play_at_level(const Game& game, const Limits& limits, const SearchOptions& options) {
    return levels::play_in_style(game, limits, options, levels::style_of(options.level));
}

}  // namespace merel
