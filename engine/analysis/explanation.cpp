#include "engine/analysis/explanation.hpp"

#include <algorithm>

#include "engine/analysis/finding.hpp"
#include "engine/analysis/prober.hpp"

namespace merel {
namespace {

constexpr std::size_t longest_estimated_line = 16;  // the far end of a search's line is a guess
constexpr std::size_t longest_drawn_line = 3;       // nothing is forced in a draw
constexpr std::size_t plies_past_the_point = 2;     // enough to see a stone won back, or a second one taken

// Plays a line out in the replay's game, and takes it back at the end.
class LineFollower {
public:
    // The demonstration starts after the line's first `skipped` turns.
    LineFollower(Oracle& oracle, Replay& replay, const Line& line, std::size_t skipped, std::size_t plies)
        : oracle_(oracle),
          replay_(replay),
          game_(replay.game()),
          line_(line),
          verdict_(proven_verdict(line)),
          mover_(game_.position().side()),
          start_(game_.moves().size()),
          first_(start_ + skipped),
          end_(first_ + std::min(plies, !verdict_                   ? longest_estimated_line
                                        : verdict_ == Verdict::draw ? longest_drawn_line
                                                                    : plies)) {}
    ~LineFollower() { take_back_to(game_, start_); }
    LineFollower(const LineFollower&) = delete;
    LineFollower& operator=(const LineFollower&) = delete;

    Demonstration show(Side gainer) {
        play(first_turns(line_, verdict_ ? 1 : longest_estimated_line));
        Demonstration shown = find_motifs(game_, first_, gainer);
        while (shown.moves.size() + plies_past_the_point > game_.moves().size() - first_ && go_on()) {
            shown = find_motifs(game_, first_, gainer);
        }
        if (shown.motifs.empty() && !verdict_) shown.moves.resize(std::min(shown.moves.size(), plies_in_sight));
        shown.is_forced =
            verdict_ && verdict_ != Verdict::draw && shown.moves.size() <= forced_plies_ - (first_ - start_);
        return shown;
    }

    // The line from its first turn, as far as it is in sight, whatever show() has left off.
    std::vector<Move> turns_in_sight() {
        while (game_.moves().size() < first_ + plies_in_sight && go_on()) continue;
        return {game_.moves().begin() + static_cast<std::ptrdiff_t>(start_), game_.moves().end()};
    }

private:
    [[nodiscard]] bool can_go_on() const {
        return game_.moves().size() < end_ && !game_.outcome() && !oracle_.is_stopped();
    }

    void play(std::span<const Move> moves) {
        for (std::size_t ply = 0; ply < moves.size() && (game_.moves().size() == start_ || can_go_on()); ++ply) {
            game_.play(moves[ply]);
        }
    }

    // False where the line ends.
    bool go_on() {
        if (!can_go_on()) return false;
        const std::size_t before = game_.moves().size();
        play(verdict_ ? proven_turns() : oracle_.best_line(replay_, oracle_.short_limits()).pv);
        return game_.moves().size() > before;
    }

    std::vector<Move> proven_turns() {
        const TableSources& tables = oracle_.tables(replay_);
        const std::size_t played = game_.moves().size() - start_;
        if (const Move move = forced_turn(tables, game_); !move.is_none()) {
            if (played == forced_plies_) ++forced_plies_;
            return {move};
        }
        if (played == 1 && is_mate(line_.score)) return {line_.pv.begin() + 1, line_.pv.end()};

        const Verdict ours = game_.position().side() == mover_ ? *verdict_ : opposite(*verdict_);
        // Of the turns that draw, a mill is the one that a player would make.
        for (const Move move : game_.legal_moves()) {
            if (ours == Verdict::draw && move.is_capture() && result_of_turn(tables, game_, move) == ours)
                return {move};
        }
        const Line next = oracle_.best_line(replay_, oracle_.short_limits());
        const Move move = next.pv.front();
        if (proven_verdict(next) == ours && is_mate(next.score)) return next.pv;
        const bool is_proven = proven_verdict(next) == ours || result_of_turn(tables, game_, move) == ours;
        return is_proven ? std::vector{move} : std::vector<Move>{};
    }

    Oracle& oracle_;
    Replay& replay_;
    Game& game_;
    const Line& line_;
    std::optional<Verdict> verdict_;
    Side mover_;
    // As counts of the game's turns.
    std::size_t start_;
    std::size_t first_;
    std::size_t end_;
    std::size_t forced_plies_ = 1;  // of the line, for as long as the tables have chosen them
};

void drop_flying(Demonstration& shown) {
    std::erase_if(shown.motifs, [](const Motif& one) { return one.kind == Motif::Kind::flying; });
}

}  // namespace

Demonstration demonstrate(Oracle& oracle, Replay& replay, const Line& line, std::size_t plies) {
    // A stone that the turn takes is plain to see. What it is worth comes after that.
    const Move move = line.pv.front();
    const bool has_rival = move.is_capture() && captures_after(move.step(), replay.game()).size() > 1;
    Demonstration shown =
        LineFollower{oracle, replay, line, has_rival ? 1U : 0U, plies}.show(replay.setup().position.side());
    if (has_rival) shown.moves.insert(shown.moves.begin(), move);
    // That the mover can fly is the last turn's doing, and no merit of this one.
    drop_flying(shown);
    shown.pressure = find_pressure(replay.game(), shown.moves);
    return shown;
}

Explanation explain(Oracle& oracle, Replay& replay, const Line& better, const Line& worse, std::size_t plies) {
    const Side opponent = other(replay.setup().position.side());
    Explanation explanation{.worse = worse, .better = better};
    Demonstration& punishment = explanation.punishment;
    std::vector<Move> line;
    {
        LineFollower follower{oracle, replay, worse, 1, plies};
        punishment = follower.show(opponent);
        line = follower.turns_in_sight();
    }
    // If the better turn leaves three stones too, their flying is not the fault.
    if (better.pv.front().is_capture()) drop_flying(punishment);
    if (better.wdl.win - worse.wdl.win > (worse.wdl.loss - better.wdl.loss) / 2) {
        Demonstration missed = demonstrate(oracle, replay, better, plies);
        if (!missed.motifs.empty() || missed.pressure.kind != Effect::Kind::none)
            explanation.missed = std::move(missed);
    }
    explanation.cause =
        find_cause(replay.game(), line, explanation.missed.moves.empty() ? better.pv : explanation.missed.moves);
    // The first gain may come after either turn, and the difference only later.
    const std::size_t told = std::max(explanation.cause.deed.facts.plies, explanation.cause.effect.facts.plies);
    while (punishment.moves.size() < told) punishment.moves.push_back(line[punishment.moves.size() + 1]);
    return explanation;
}

}  // namespace merel
