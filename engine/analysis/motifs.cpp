#include "engine/analysis/motifs.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

namespace merel {
namespace {

constexpr std::size_t most_turns_when_squeezed = 2;
constexpr int least_lead_in_room = 4;  // slides
constexpr int most_captures_shown = 3;
constexpr std::size_t near_end_plies = 6;  // a line goes on to the end of the game if that is this near its gain

// Ply n is line[n], played from before(n).
class MotifFinder {
public:
    MotifFinder(const Game& game, std::size_t first, Side gainer)
        : game_(game),
          first_(first),
          line_(std::span{game.moves()}.subspan(first)),
          outcome_(game.outcome()),
          gainer_(gainer) {}

    Demonstration run() {
        const std::optional<std::size_t> gain = lasting_gain();
        if (gain) cut_after(*gain);
        add_flying();
        add_squeeze(gain);
        if (gain) {
            add_two_threats();
            add_running_mill();
            add_stones(*gain);
        }
        add_ending();
        if (motifs_.empty()) add_room();
        return {gainer_, {line_.begin(), line_.end()}, std::move(motifs_)};
    }

private:
    [[nodiscard]] Variant variant() const { return game_.rules().variant; }
    [[nodiscard]] const Position& before(std::size_t ply) const { return game_.history()[first_ + ply].position; }
    [[nodiscard]] bool is_gainers(std::size_t ply) const { return before(ply).side() == gainer_; }
    [[nodiscard]] bool takes(std::size_t ply) const {
        return ply < line_.size() && is_gainers(ply) && line_[ply].is_capture();
    }
    // In the first so many plies.
    [[nodiscard]] int stones_lost(Side side, std::size_t plies) const {
        return before(0).total(side) - before(plies).total(side);
    }
    [[nodiscard]] int lead(std::size_t plies) const {
        return stones_lost(other(gainer_), plies) - stones_lost(gainer_, plies);
    }
    [[nodiscard]] Gait gait(const Position& position, Side side) const {
        return gait_of(count(position.stones(side)), position.hand(side), game_.rules());
    }

    // The capture from which on the gainer stays ahead. An exchange is no gain, even if the line stops halfway.
    [[nodiscard]] std::optional<std::size_t> lasting_gain() const {
        const Position& last = before(line_.size());
        const bool can_hit_back =
            !outcome_ && last.side() != gainer_ && threats_of(last, last.side(), game_.rules()) != 0;
        if (lead(line_.size()) <= (can_hit_back ? 1 : 0) || (outcome_ && outcome_->winner == other(gainer_))) {
            return std::nullopt;
        }
        std::size_t ply = line_.size();
        while (lead(ply) > 0) --ply;
        return ply;
    }

    void cut_after(std::size_t ply) {
        for (int shown = 1; shown < most_captures_shown && takes(ply + 2); ++shown) ply += 2;
        if (outcome_ && line_.size() <= ply + 1 + near_end_plies) return;
        // A stone that is lost straight back belongs in the count.
        if (ply + 1 < line_.size() && line_[ply + 1].is_capture()) ++ply;
        if (ply + 1 < line_.size()) outcome_.reset();
        line_ = line_.first(ply + 1);
    }

    void add_flying() {
        if (first_ == 0 || !game_.moves()[first_ - 1].is_capture() || !is_gainers(0)) return;
        if (gait(before(0), gainer_) != Gait::flying) return;
        for (std::size_t ply = 0; ply < line_.size(); ply += 2) {
            if ((neighbours(line_[ply].from, variant()) & bit(line_[ply].to)) != 0) continue;
            return motifs_.push_back({Motif::Kind::flying, line_[ply]});
        }
    }

    // Few turns matter if the opponent must then give way to the mill, or still has as few when the line ends.
    void add_squeeze(std::optional<std::size_t> gain) {
        if (line_.empty() || (!gain && outcome_)) return;
        const std::size_t end = gain.value_or(line_.size());
        if (end < 2) return;
        const std::size_t ply = is_gainers(end) ? end - 1 : end;
        const std::size_t turns = legal_moves(before(ply), game_.rules()).size();
        if (ply == 0 || turns > most_turns_when_squeezed || (gain && line_[ply].from != line_[*gain].to)) return;
        motifs_.push_back({.kind = Motif::Kind::squeeze, .move = line_[ply - 1], .count = static_cast<int>(turns)});
    }

    void add_two_threats() {
        const auto threats = [&](const Position& position) { return threats_of(position, gainer_, game_.rules()); };
        for (std::size_t ply = 0; ply < line_.size(); ++ply) {
            if (!takes(ply + 2) || line_[ply].is_capture()) continue;
            const Bitboard points = threats(before(ply + 1));
            const bool made_here = (points & ~threats(before(ply))) != 0;
            if (count(points) < 2 || !made_here || (points & bit(line_[ply + 2].to)) == 0) continue;
            return motifs_.push_back({Motif::Kind::two_threats, line_[ply], points});
        }
    }

    void add_running_mill() {
        for (std::size_t ply = 0; ply < line_.size(); ++ply) {
            if (!takes(ply) || !takes(ply + 2)) continue;
            if (line_[ply].from != line_[ply + 2].to || line_[ply].to != line_[ply + 2].from) continue;
            return motifs_.push_back({Motif::Kind::running_mill, line_[ply]});
        }
    }

    void add_stones(std::size_t gain) {
        motifs_.push_back({.kind = Motif::Kind::stone_lost,
                           .move = line_[gain],
                           .count = stones_lost(other(gainer_), line_.size()),
                           .given = stones_lost(gainer_, line_.size())});
    }

    void add_ending() {
        if (!outcome_ || outcome_->winner == other(gainer_)) return;
        constexpr std::array by_ending{Motif::Kind::two_stones, Motif::Kind::blockade,   Motif::Kind::repetition,
                                       Motif::Kind::no_mill,    Motif::Kind::full_board, Motif::Kind::max_plies};
        motifs_.push_back(
            {by_ending[static_cast<std::size_t>(outcome_->ending)], line_.empty() ? Move{} : line_.back()});
    }

    void add_room() {
        const Position& last = before(line_.size());
        const Side loser = other(gainer_);
        if (outcome_ || lead(line_.size()) < 0 || gait(last, loser) == Gait::flying) return;
        const auto slides = [&](const Position& position, Side side) { return slides_of(position, side, variant()); };
        const int ours = slides(last, gainer_);
        const int theirs = slides(last, loser);
        const bool has_grown = ours - theirs > slides(before(0), gainer_) - slides(before(0), loser);
        if (!has_grown || ours < std::max(2 * theirs, theirs + least_lead_in_room)) return;
        motifs_.push_back({.kind = Motif::Kind::more_room, .move = line_.back(), .count = ours, .given = theirs});
    }

    const Game& game_;
    std::size_t first_;
    std::span<const Move> line_;
    std::optional<Outcome> outcome_;  // at the end of the line
    Side gainer_;
    std::vector<Motif> motifs_;
};

}  // namespace

Demonstration find_motifs(const Game& game, std::size_t first, Side gainer) {
    return MotifFinder{game, first, gainer}.run();
}

}  // namespace merel
