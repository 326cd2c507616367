#include "engine/search/deepening.hpp"

#include <algorithm>
#include <bit>
#include <random>

#include "engine/eval/evaluator.hpp"
#include "engine/platform/dice.hpp"
#include "engine/rules/symmetry.hpp"

namespace merel {
namespace {

constexpr int first_aspiration_depth = 5;
constexpr Score seed_spread = 6;  // turns this close count as equal when there is a seed

// In a decided game all turns look alike, so pruning can hide a short mate. The first depths then go without it.
constexpr Score decided_score = 100;
constexpr int deepest_mate_hunt = 7;
constexpr double mate_hunt_part = 1.0 / 32;  // of the time or nodes

// Proven scores take no bias.
Score with_bias(Score score, Score bias) {
    return is_decisive(score) ? score : std::clamp(score + bias, -max_evaluation, max_evaluation);
}

}  // namespace

void Deepening::generate_root_moves(const Job& job) {
    const Position& position = job.game.position();
    std::vector<Move> moves = job.root_moves();

    std::optional<std::mt19937_64> random;
    if (job.options.seed != 0) {
        random.emplace(job.random_seed());
        shuffle_portably(moves, *random);
    }

    // While placing there is no history to tell mirror images apart, so one line needs only one of each.
    const bool single = job.options.multi_pv <= 1;
    std::vector<Key> images;
    turns_.clear();
    for (const Move move : moves) {
        Preference preference{move};
        if (!job.preferences.empty()) {
            const auto given = std::ranges::find(job.preferences, move, &Preference::move);
            if (given == job.preferences.end()) continue;
            preference = {move, given->tier, single ? given->bias : 0};
        }
        if (single && move.is_placement()) {
            const Key image = canonical(position.after(move)).key;
            if (std::find(images.begin(), images.end(), image) != images.end()) continue;
            images.push_back(image);
        }
        const Score noise = random ? static_cast<Score>((*random)() % seed_spread) : 0;
        const Score bias = single ? preference.bias + noise : 0;
        turns_.push_back({.line = {.pv = {move}}, .preference = preference, .bias = bias});
    }
    std::ranges::stable_sort(turns_, {}, [](const RootMove& turn) { return turn.preference.tier; });
    line_count_ = std::clamp<std::size_t>(job.options.multi_pv, 1, turns_.size());
}

int Deepening::root_reduction(std::size_t place, int depth) const {
    return std::min(tuning_.root_rate * static_cast<int>(std::bit_width(place)) / 256, depth - 2);
}

// Searches the turns from `first` to the end of its tier, and moves the best of them to that place.
Score Deepening::search_root(std::size_t first, Score alpha, Score beta, int depth) {
    const auto begin = turns_.begin() + static_cast<std::ptrdiff_t>(first);
    const auto end = std::find_if(begin, turns_.end(),
                                  [&](const RootMove& turn) { return turn.preference.tier != begin->preference.tier; });
    for (auto turn = begin; turn != end; ++turn) turn->rank = -infinite_score;
    Score best = -infinite_score;
    for (auto turn = begin; turn != end && best < beta; ++turn) {
        const Move move = turn->line.pv.front();
        const Score low = with_bias(alpha, -turn->bias);
        const Score high = std::max(with_bias(beta, -turn->bias), low + 2);
        const std::uint64_t nodes_before = tree_.nodes();
        Score score = infinite_score;
        const int reduction = tree_.is_selective() && !is_decisive(alpha) ? root_reduction(turn - begin, depth) : 0;
        if (reduction > 0) score = tree_.search_turn(move, low, low + 1, depth - reduction);
        if (turn != begin && score > low) score = tree_.search_turn(move, low, low + 1, depth);
        if (score > low) score = tree_.search_turn(move, low, high, depth);
        turn->nodes += tree_.nodes() - nodes_before;
        if (tree_.aborted()) break;

        const Score rank = with_bias(score, turn->bias);
        best = std::max(best, score > low ? std::max(rank, alpha + 1) : std::min(rank, alpha));
        if (score <= low) continue;
        turn->rank = alpha = best;
        if (score < high) {
            turn->line = {.score = score, .pv = tree_.line_after(move)};
        } else if (!is_mate(score)) {
            // A score that broke through the window comes without a line. If it is a mate, even its distance is open.
            turn->line.score = score;
            if (turn->line.pv.size() == 1) turn->line.pv = tree_.stored_line(move, depth);
        }
    }
    std::stable_sort(begin, end, [](const RootMove& a, const RootMove& b) { return a.rank > b.rank; });
    return best;
}

void Deepening::aspiration_search(std::size_t first, int depth) {
    const Score guess = with_bias(turns_[first].line.score, turns_[first].preference.bias);
    const bool aspires = depth >= first_aspiration_depth && !is_decisive(guess);
    Score margin = tuning_.aspiration_margin;
    Score alpha = aspires ? guess - margin : -infinite_score;
    Score beta = aspires ? guess + margin : infinite_score;
    while (true) {
        const Score score = search_root(first, alpha, beta, depth);
        if (tree_.aborted() || (score > alpha && score < beta)) return;
        margin *= 2;
        if (score <= alpha) {
            alpha = is_decisive(score - margin) ? -infinite_score : score - margin;
        } else {
            beta = is_decisive(score + margin) ? infinite_score : score + margin;
        }
    }
}

std::optional<Side> Deepening::side_to_hunt(Job& job, int depth) const {
    if (depth > deepest_mate_hunt || lines_.empty() || job.has_used_part(mate_hunt_part)) return std::nullopt;
    const Score score = lines_.front().score;
    if (std::abs(score) < decided_score) return std::nullopt;
    const Side mover = job.game.position().side();
    return score > 0 ? other(mover) : mover;
}

// Whether another depth is not worth its time.
bool Deepening::is_settled(Job& job) const {
    const Limits& limits = job.limits;
    const Score best = lines_.front().score;
    if (limits.mate && (depth_ >= 2 * std::min(*limits.mate, max_depth) - 1 ||
                        (best > 0 && is_mate(best) && mate_moves(best) <= *limits.mate))) {
        return true;
    }
    // Reductions can hide a nearer mate for a few depths.
    const bool solved = std::all_of(lines_.begin(), lines_.end(), [&](const Line& line) {
        return is_mate(line.score) && depth_ >= std::abs(mate_plies(line.score)) * 3 / 2 + 2;
    });
    if (solved && !limits.depth && (limits.clock || limits.move_time)) return true;
    if (turns_.size() == 1 && depth_ >= first_aspiration_depth) return job.has_used_share(0);

    const double effort = static_cast<double>(turns_.front().nodes) / static_cast<double>(tree_.nodes());
    return job.has_used_share((1.5 - 0.1 * std::min(stable_depths_, 7)) * (1.5 - effort));
}

void Deepening::run(Job& job, int thread, const OnReport& on_report) {
    const bool is_main_thread = thread == 0;
    tree_.begin(job, is_main_thread);
    tuning_ = job.tuning;
    generate_root_moves(job);
    lines_.clear();
    depth_ = stable_depths_ = 0;

    const int last_depth = std::clamp(job.limits.depth.value_or(max_depth), 1, max_depth);
    for (int depth = 1; depth <= last_depth; ++depth) {
        // Helpers skip depths, each in its own rhythm, so that they run ahead and fill the table.
        if (!is_main_thread && depth > 1 && depth < last_depth && (depth + thread / 2) % (2 + thread % 2) == 0)
            continue;
        tree_.hunt(is_main_thread ? side_to_hunt(job, depth) : std::nullopt);
        for (std::size_t line = 0; line < line_count_ && !tree_.aborted(); ++line) aspiration_search(line, depth);
        if (tree_.aborted()) {
            // A turn that took the lead in the unfinished depth has beaten the old best there.
            if (line_count_ == 1 && !lines_.empty()) lines_.front() = turns_.front().line;
            break;
        }
        const auto shown_end = turns_.begin() + static_cast<std::ptrdiff_t>(line_count_);
        std::stable_sort(turns_.begin(), shown_end, [](const RootMove& a, const RootMove& b) {
            return std::pair{a.preference.tier, b.line.score} < std::pair{b.preference.tier, a.line.score};
        });
        const bool same_best = !lines_.empty() && lines_.front().pv.front() == turns_.front().line.pv.front();
        stable_depths_ = same_best ? stable_depths_ + 1 : 0;
        lines_.clear();
        std::transform(turns_.begin(), shown_end, std::back_inserter(lines_),
                       [](const RootMove& turn) { return turn.line; });
        depth_ = depth;

        tree_.allow_abort();
        tree_.poll();
        if (tree_.aborted() || depth == last_depth || (is_main_thread && is_settled(job))) break;
        if (is_main_thread && on_report) on_report(report(job));
    }
    tree_.poll();
}

Report Deepening::report(const Job& job) const {
    Report report{.depth = depth_,
                  .selective_depth = tree_.selective_depth(),
                  .nodes = job.nodes,
                  .table_hits = job.table_hits,
                  .hash_full = job.table.fullness(),
                  .elapsed = job.elapsed(),
                  .lines = lines_};
    for (Line& line : report.lines) line.wdl = chances(line.score);
    return report;
}

}  // namespace merel
