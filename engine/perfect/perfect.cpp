#include "engine/perfect/perfect.hpp"

#include <algorithm>
#include <map>

#include "engine/perfect/line.hpp"
#include "engine/perfect/solved_root.hpp"
#include "engine/perfect/traps.hpp"
#include "engine/search/thread_pool.hpp"

namespace merel {
namespace {

using RootTurn = SolvedRoot::Turn;

// What the tables add to the search's scores.
constexpr Score sure_trap_bias = 200;  // with much more, traps are bought with the better position
constexpr Score ply_bias = 5;          // for each ply that a winner needs to the next mill
// Added when the turn is itself that mill, and the plies are those to the one after.
constexpr int plies_for_a_mill = 4;
constexpr int usual_plies = 6;        // for a turn whose own are not known
constexpr Score detour_bias = -1000;  // where it could repeat a position unawares; only a proof outweighs it

// For checking each line. While time counts, that may take about a twentieth of it.
constexpr std::uint64_t most_look_ups = 1000;
constexpr std::uint64_t nodes_for_a_look_up = 2000;

bool is_drawn(const RootTurn& turn) { return turn.value().verdict == Verdict::draw; }

Score haste_bias(const RootTurn& turn) {
    if (turn.value().verdict != Verdict::win) return 0;
    return -ply_bias *
           ((turn.is_measured ? turn.next_value.plies : usual_plies) + (turn.converts ? plies_for_a_mill : 0));
}

// A front-end that sends each position without its turns may still count repetitions.
bool may_hide_repetitions(const Game& game) {
    constexpr int shortest_cycle = 4;
    return game.moves().empty() && game.rules().forced_placements(game.position()) == 0 &&
           game.clock() >= shortest_cycle;
}

// Plies that are not known are 0, and score as slow ones.
Score table_score(int plies) { return table_win_score - (plies > 0 ? plies : Rules{}.no_mill_limit); }

int known_plies(const RootTurn& turn) { return turn.exact && turn.has_plies() ? turn.value().plies : 0; }

// With no line but the turn itself.
Line verdict_line(const RootTurn& turn) {
    Line line{.exact = turn.exact, .pv = {turn.move}};
    if (is_drawn(turn)) return line;
    const bool wins = turn.value().verdict == Verdict::win;
    const Score proven = turn.plies_to_mate > 0 ? mate_in(turn.plies_to_mate) : table_score(known_plies(turn));
    line.score = (wins ? 1 : -1) * (turn.exact ? proven : max_evaluation);
    line.plies_to_mill = known_plies(turn);
    line.least_plies_to_end = turn.exact ? turn.distance : 0;
    const int decided = turn.exact ? 1000 : 500;
    line.wdl = {wins ? decided : 0, 1000 - decided, wins ? 0 : decided};
    return line;
}

class PerfectPlayer {
public:
    PerfectPlayer(Job& job, const SolvedRoot& root, bool is_opening = false)
        : job_(job), root_(root), resolver_(root.store()), is_opening_(is_opening) {
        resolver_.give_up_if([&job] { return job.is_short_of_time(); });
    }

    Report by_tables() {
        Report report;
        for (const RootTurn& turn : root_.shown()) report.lines.push_back(table_line(turn));
        if (has_choice_of_draws()) {
            const std::vector<Trap> traps = weigh_draws();
            const auto best = std::ranges::max_element(traps, {}, &Trap::chance);
            report.lines = {verdict_line(root_.turns()[best - traps.begin()])};
        }
        report.plies_to_mill = plies_to_mill();
        report.selective_depth = static_cast<int>(report.lines.front().pv.size());
        report.depth = std::min(report.selective_depth, max_depth);
        report.table_hits = root_.look_ups() + resolver_.look_ups();
        report.nodes = job_.nodes + root_.turns().size();
        report.hash_full = job_.table.fullness();
        report.elapsed = job_.elapsed();
        return report;
    }

    [[nodiscard]] bool needs_search() const {
        const RootTurn& best = root_.turns().front();
        if (job_.limits.mate && !root_.is_open()) {
            const bool may_be_in_time = !is_drawn(best) && (best.value().plies + 1) / 2 <= *job_.limits.mate;
            if (!may_be_in_time || (best.distance + 1) / 2 > *job_.limits.mate) return false;
        }
        // A script that names a depth may be waiting to read it.
        return job_.limits.depth ||
               !std::ranges::all_of(root_.shown(), [](const RootTurn& turn) { return turn.plies_to_mate > 0; });
    }

    Report by_search(ThreadPool& threads, const OnReport& on_report) {
        job_.preferences = preferences();
        // To a script, table hits in the opening would say that it had files.
        if (!is_opening_) job_.table_hits = root_.look_ups() + resolver_.look_ups();
        const OnReport stream = [&](const Report& report) { on_report(vouch_for(report, true)); };
        const bool is_timed = job_.limits.move_time || job_.limits.clock;
        return vouch_for(threads.search(job_, on_report ? stream : OnReport{}), is_timed);
    }

private:
    [[nodiscard]] bool has_choice_of_draws() const {
        return root_.shown().size() == 1 && is_drawn(root_.turns().front()) && root_.contenders().size() > 1;
    }

    // Of the position. Its best turn by that measure need not be its first.
    [[nodiscard]] int plies_to_mill() const {
        const RootTurn& first = root_.turns().front();
        const RootTurn* best = &first;
        for (const RootTurn& turn : root_.turns()) {
            if (turn.exact && turn.value().verdict == first.value().verdict && is_better(turn.value(), best->value())) {
                best = &turn;
            }
        }
        return first.exact ? known_plies(*best) : 0;
    }

    // One for each contender.
    std::vector<Trap> weigh_draws() {
        std::vector<Move> draws;
        for (const RootTurn& turn : root_.contenders()) draws.push_back(turn.move);
        return weigh_traps(job_, resolver_, draws);
    }

    std::vector<Preference> preferences() {
        const std::span<const RootTurn> turns = root_.contenders();
        const std::vector<Trap> traps =
            has_choice_of_draws() && !is_opening_ ? weigh_draws() : std::vector<Trap>(turns.size());
        const bool must_hurry = turns.front().value().verdict == Verdict::win && may_hide_repetitions(job_.game);
        const int quickest = plies_to_mill();
        std::vector<Preference> all;
        for (std::size_t place = 0; place < turns.size(); ++place) {
            const RootTurn& turn = turns[place];
            const int tier = place == 0 ? 0 : all.back().tier + (turn.rank() != turns[place - 1].rank() ? 1 : 0);
            Score bias = haste_bias(turn) + static_cast<Score>(sure_trap_bias * traps[place].chance);
            if (must_hurry && turn.value().plies > quickest) bias += detour_bias;
            all.push_back({turn.move, tier, bias});
        }
        return all;
    }

    Line table_line(const RootTurn& turn) {
        Line line = verdict_line(turn);
        const bool is_clear = turn.plies_to_mate > 0 || !root_.has_repeated();
        if (is_drawn(turn) || !turn.is_measured || !is_clear || job_.must_stop()) return line;
        // A long game is slow to copy, and matters only where a repetition can end the line.
        Game next = root_.has_repeated() ? job_.game : job_.game.from_here();
        next.play(turn.move);
        const std::vector<Move> rest = turn.distance > 0 && turn.plies_to_mate > 0
                                           ? line_to_end(std::move(next), {turn.next_value.verdict, turn.distance - 1},
                                                         root_.store(), [&] { return job_.must_stop(); })
                                           : best_line(std::move(next), turn.next_value, resolver_);
        line.pv.insert(line.pv.end(), rest.begin(), rest.end());
        return line;
    }

    // The tables' score, unless the search has found a mate; and the search's line, as far as it keeps the result.
    Line vouch_for(const Line& searched, std::uint64_t look_ups) {
        const RootTurn& turn = *std::ranges::find(root_.turns(), searched.pv.front(), &RootTurn::move);
        if (turn.plies_to_mate > 0) {
            const auto [known, is_new] = mate_lines_.try_emplace(&turn);
            return is_new ? known->second = table_line(turn) : known->second;
        }
        if (turn.may_be_late) return searched;
        Line line = verdict_line(turn);
        // A single line speaks for the position, in which another turn may win.
        line.exact &= !root_.is_open() || root_.shown().size() > 1;
        // A draw under the usual limit is nearly always one under a longer. Under a shorter it tells little.
        if (turn.is_open() && root_.store().stand_in_limit() < Rules{}.no_mill_limit) return searched;
        if (is_decisive(line.score) && is_mate(searched.score) && (searched.score > 0) == (line.score > 0)) {
            line.score = searched.score;
            line.pv = searched.pv;
            return line;
        }
        // A single line speaks for the position, whichever way to the result it takes.
        if (root_.shown().size() == 1 && is_decisive(line.score)) {
            line.score = (line.score > 0 ? 1 : -1) * table_score(plies_to_mill());
        }
        const auto rest =
            sound_part(turn.next, turn.next_value.verdict, std::span{searched.pv}.subspan(1), root_.store(), look_ups);
        line.pv.insert(line.pv.end(), rest.begin(), rest.end());
        return line;
    }

    Report vouch_for(Report report, bool in_haste) {
        const std::uint64_t look_ups =
            in_haste && !is_opening_ ? 1 + report.nodes / nodes_for_a_look_up / report.lines.size() : most_look_ups;
        for (Line& line : report.lines) line = vouch_for(line, std::min(look_ups, most_look_ups));
        std::ranges::stable_sort(report.lines, std::greater{}, &Line::score);
        report.plies_to_mill = plies_to_mill();
        return report;
    }

    Job& job_;
    const SolvedRoot& root_;
    tables::Resolver resolver_;
    bool is_opening_;
    std::map<const RootTurn*, Line> mate_lines_;
};

}  // namespace

std::optional<Report> play_perfectly(Job& job, tables::Store& store) {
    const std::optional<SolvedRoot> root = SolvedRoot::find(job, store);
    return root ? std::optional{answer_by_tables(job, *root)} : std::nullopt;
}

Report answer_by_tables(Job& job, const SolvedRoot& root) { return PerfectPlayer{job, root}.by_tables(); }

Report search_solved_root(Job& job, const SolvedRoot& root, ThreadPool& threads, const OnReport& on_report) {
    PerfectPlayer player{job, root};
    return player.needs_search() ? player.by_search(threads, on_report) : player.by_tables();
}

Report search_opening(Job& job, const SolvedRoot& root, ThreadPool& threads, const OnReport& on_report) {
    return PerfectPlayer{job, root, true}.by_search(threads, on_report);
}

}  // namespace merel
