#include "engine/perfect/perfect.hpp"

#include <algorithm>
#include <random>

#include "engine/perfect/line.hpp"
#include "engine/perfect/repetition.hpp"
#include "engine/perfect/traps.hpp"

namespace merel {
namespace {

constexpr double trap_spread = 0.03;  // draws whose traps are this close count as equal when there is a seed

class PerfectRoot {
public:
    PerfectRoot(Job& job, tables::Store& store) : job_(job), game_(job.game), resolver_(store) {}

    std::optional<Report> run() {
        if (!list_turns()) return std::nullopt;
        RepetitionJudge judge{job_, resolver_};
        measure_turns(judge);
        if (resolver_.failed()) return std::nullopt;
        weigh_draws();

        Report report;
        for (const Turn& turn : shown()) report.lines.push_back(line_of(turn, judge));
        if (!judge.has_obstacles()) announce_mates(report.lines);
        const auto length = static_cast<int>(report.lines.front().pv.size());
        // No search could go deeper, so any depth that was asked for is reached.
        report.depth = std::clamp(job_.limits.depth.value_or(length), 1, max_depth);
        report.selective_depth = std::max(length, report.depth);
        report.table_hits = resolver_.look_ups();
        report.nodes = job_.nodes + turns_.size();
        report.hash_full = job_.table.fullness();
        report.elapsed = job_.elapsed();
        return report;
    }

private:
    struct Turn {
        Move move;
        Setup next;
        TableValue next_value;  // its plies are known only once measured
        bool exact = true;
        double luck = 0;
        Trap trap;

        [[nodiscard]] TableValue value() const { return before_turn(next_value, move.is_capture()); }
    };

    [[nodiscard]] std::span<Turn> shown() {
        return std::span{turns_}.first(std::clamp<std::size_t>(job_.options.multi_pv, 1, turns_.size()));
    }

    bool list_turns() {
        std::mt19937_64 random{job_.random_seed()};
        for (const Move move : job_.root_moves()) {
            const Setup next = after_turn(game_.current(), move, game_.rules());
            const auto verdict = game_.would_draw(next.position) ? Verdict::draw : resolver_.verdict(next);
            if (!verdict) return false;
            const double luck = job_.options.seed == 0 ? 0 : static_cast<double>(random() % 1024) / 1024;
            turns_.push_back({.move = move, .next = next, .next_value = {*verdict}, .luck = luck});
        }
        // A few forced turns or a spent clock need no table, but then the position may well lie outside them all.
        return resolver_.verdict(game_.current()).has_value();
    }

    void sort_turns() {
        std::ranges::stable_sort(turns_, [](const Turn& a, const Turn& b) {
            if (a.value().verdict != b.value().verdict) return a.value().verdict > b.value().verdict;
            // A win that a repetition may spoil comes last; a loss that one may save, first.
            if (a.exact != b.exact) return a.exact == (a.value().verdict == Verdict::win);
            if (a.value() != b.value()) return is_better(a.value(), b.value());
            // Mills all count one ply, so look at what follows them.
            if (a.next_value != b.next_value) return is_better(b.next_value, a.next_value);
            return a.trap.chance + trap_spread * a.luck > b.trap.chance + trap_spread * b.luck;
        });
    }

    // Plies cost far more than verdicts, so they are found only for the turns that could be shown.
    void measure_turns(RepetitionJudge& judge) {
        sort_turns();
        const Verdict last_shown = judge.has_obstacles() ? Verdict::loss : shown().back().value().verdict;
        for (Turn& turn : turns_) {
            if (turn.value().verdict == Verdict::draw || turn.value().verdict < last_shown) continue;
            turn.next_value = resolver_.value(turn.next).value_or(turn.next_value);
        }
        sort_turns();
        if (judge.has_obstacles()) count_repetitions(judge);
    }

    void count_repetitions(RepetitionJudge& judge) {
        for (auto turn = turns_.begin(); turn != turns_.end(); ++turn) {
            // Repetitions can only slow a win down, so one that is quick enough already need not be compared with more.
            const auto stays_ahead = [&](const Turn& earlier) {
                return earlier.exact && earlier.value().verdict == Verdict::win &&
                       !is_better(turn->value(), earlier.value());
            };
            if (std::count_if(turns_.begin(), turn, stays_ahead) >= std::ssize(shown())) break;
            if (turn->move.is_capture()) continue;
            const std::optional<TableValue> corrected = judge.correct(turn->next, turn->next_value);
            turn->next_value = corrected.value_or(turn->next_value);
            turn->exact = corrected.has_value();
        }
        sort_turns();
    }

    void weigh_draws() {
        const auto is_draw = [](const Turn& turn) { return turn.next_value.verdict == Verdict::draw; };
        if (std::ranges::none_of(shown(), is_draw)) return;
        std::vector<Move> draws;
        for (const Turn& turn : turns_) {
            if (is_draw(turn)) draws.push_back(turn.move);
        }
        auto turn = std::ranges::find_if(turns_, is_draw);
        for (const Trap& trap : weigh_traps(job_, resolver_, draws)) (turn++)->trap = trap;
        sort_turns();
    }

    Line line_of(const Turn& turn, const RepetitionJudge& judge) {
        const TableValue value = turn.value();
        Line line{.exact = turn.exact, .pv = {turn.move}};
        if (value.verdict == Verdict::draw) {
            if (!turn.trap.reply.is_none() && !judge.has_obstacles()) line.pv.push_back(turn.trap.reply);
            return line;
        }
        const bool wins = value.verdict == Verdict::win;
        line.score = (wins ? 1 : -1) * (turn.exact ? table_win_score - value.plies : max_evaluation);
        const int decided = turn.exact ? 1000 : 500;
        line.wdl = {wins ? decided : 0, 1000 - decided, wins ? 0 : decided};
        if (judge.has_obstacles() || job_.must_stop()) return line;
        Game next = game_;
        next.play(turn.move);
        std::ranges::copy(best_line(std::move(next), turn.next_value, resolver_), std::back_inserter(line.pv));
        return line;
    }

    // A mate lies beyond every other win or loss, so it may be announced only where the lines stay in order.
    void announce_mates(std::vector<Line>& lines) {
        EndProver prover{resolver_};
        const auto plies_to_end = [&](const Turn& turn) -> std::optional<int> {
            const int plies = turn.value().plies;
            const bool may_look = plies == 1 || !job_.must_stop();
            const bool ends = may_look && plies < max_ply &&
                              prover.ends_within(turn.next.position, {turn.next_value.verdict, plies - 1});
            return ends ? std::optional{plies} : std::nullopt;
        };
        for (std::size_t rank = 0; rank < lines.size() && turns_[rank].value().verdict == Verdict::win; ++rank) {
            const std::optional<int> plies = plies_to_end(turns_[rank]);
            if (!plies) break;
            lines[rank].score = mate_in(*plies);
        }
        // From the very last turn, since one that is not shown could still put off the end.
        if (shown().back().value().verdict != Verdict::loss) return;
        for (std::size_t rank = turns_.size(); rank-- > 0 && turns_[rank].value().verdict == Verdict::loss;) {
            const std::optional<int> plies = plies_to_end(turns_[rank]);
            if (!plies) break;
            if (rank < lines.size()) lines[rank].score = mated_in(*plies);
        }
    }

    Job& job_;
    const Game& game_;
    tables::Resolver resolver_;
    std::vector<Turn> turns_;
};

}  // namespace

std::optional<Report> play_perfectly(Job& job, tables::Store& store) {
    return store.empty() ? std::nullopt : PerfectRoot{job, store}.run();
}

}  // namespace merel
