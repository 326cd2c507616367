#include "engine/analysis/cause.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace merel {
namespace {

constexpr int least_lead_when_shut_in = 4;  // slides
constexpr int least_change_in_room = 2;

// Ply 0 is the opponent's reply to the worse turn, so the opponent has the even plies. at_[n] is before ply n.
class CauseFinder {
public:
    CauseFinder(const Game& game, std::span<const Move> worse, std::span<const Move> better)
        : game_(game),
          rules_(game.rules()),
          before_(game.position()),
          worse_(worse.front()),
          better_(better.front()),
          line_(worse.subspan(1, std::min(worse.size() - 1, plies_in_sight))),
          after_better_(after_turn(before_, better_, rules_)),
          at_{after_turn(before_, worse_, rules_)} {
        for (const Move move : line_) at_.push_back(after_turn(at_.back(), move, rules_));
        // A mill that comes after either turn is not the difference between them.
        Bitboard shared = 0;
        for (std::size_t ply = 1; ply < std::min(better.size(), plies_in_sight + 1); ply += 2) {
            if (better[ply].is_capture()) shared |= bit(better[ply].to);
        }
        for (std::size_t ply = 0; ply < line_.size() && !mill_ply_; ply += 2) {
            if (line_[ply].is_capture() && (shared & bit(line_[ply].to)) == 0) mill_ply_ = ply;
        }
    }

    // The line is the opponent's from the game's position, which is all that there is to compare with.
    CauseFinder(const Game& game, std::span<const Move> line)
        : game_(game),
          rules_(game.rules()),
          line_(line.first(std::min(line.size(), plies_in_sight))),
          after_better_(game.position()),
          at_{game.position()} {
        for (const Move move : line_) at_.push_back(after_turn(at_.back(), move, rules_));
        for (std::size_t ply = 2; ply < line_.size() && !mill_ply_; ply += 2) {
            if (line_[ply].is_capture()) mill_ply_ = ply;
        }
    }

    [[nodiscard]] Effect pressure() const {
        return first_of({&CauseFinder::two_threats, &CauseFinder::no_waiting_move, &CauseFinder::shut_in,
                         &CauseFinder::forced_replies});
    }

    [[nodiscard]] Cause find() const {
        Cause cause{deed(), first_of({&CauseFinder::open_mill, &CauseFinder::two_threats, &CauseFinder::no_waiting_move,
                                      &CauseFinder::slow_mill, &CauseFinder::blockade, &CauseFinder::open_mills,
                                      &CauseFinder::shut_in, &CauseFinder::mill_blocked, &CauseFinder::forced_replies,
                                      &CauseFinder::point_lost, &CauseFinder::room})};
        cause.remedy = remedy(cause);
        return cause;
    }

private:
    [[nodiscard]] Effect first_of(std::initializer_list<Effect (CauseFinder::*)() const> looks) const {
        for (const auto look : looks) {
            if (const Effect effect = (this->*look)(); effect.kind != Effect::Kind::none) return effect;
        }
        return {};
    }

    [[nodiscard]] Side them() const { return at_[0].side(); }
    [[nodiscard]] Side us() const { return other(them()); }
    [[nodiscard]] Bitboard threats(const Position& position, Side side) const {
        return threats_of(position, side, rules_);
    }
    [[nodiscard]] int slides(const Position& position, Side side) const {
        return slides_of(position, side, rules_.variant);
    }
    [[nodiscard]] int lead_in_room(const Position& position) const {
        return slides(position, them()) - slides(position, us());
    }
    [[nodiscard]] bool flies(const Position& position, Side side) const {
        return rules_.flies(count(position.stones(side)), position.hand(side));
    }
    // The opponent's first ply onto one of the points.
    [[nodiscard]] std::optional<std::size_t> arrival(Bitboard points) const {
        for (std::size_t ply = 0; ply < line_.size(); ply += 2) {
            if ((bit(line_[ply].to) & points) != 0) return ply;
        }
        return std::nullopt;
    }
    [[nodiscard]] bool every_turn_allows_mill(const Position& position) const {
        const MoveList turns = legal_moves(position, rules_);
        return !turns.empty() && std::ranges::all_of(turns, [&](Move move) {
            return threats(after_turn(position, move, rules_), them()) != 0;
        });
    }
    [[nodiscard]] Effect effect_at(Effect::Kind kind, std::size_t ply, Bitboard points = 0) const {
        return {kind, {points, ply + 1}};
    }

    [[nodiscard]] Deed deed() const {
        using Kind = Deed::Kind;
        const Setup next = after_turn(game_.current(), worse_, rules_);
        if (game_.would_draw(next.position) || rules_.is_drawn_full(next.position) ||
            ((rules_.clock_expired(next.position, next.clock) || game_.plies_to_max() == 1) &&
             !has_lost(next.position, rules_))) {
            return {Kind::draws};
        }
        if (better_.is_capture() && !worse_.is_capture()) return {Kind::passes_up_mill};
        if (worse_.from == better_.from && worse_.to == better_.to) return {Kind::wrong_stone};
        if (worse_.is_capture() && !better_.is_capture()) {
            const bool reply_flies = !line_.empty() && flies(at_[0], them()) &&
                                     (neighbours(line_[0].from, rules_.variant) & bit(line_[0].to)) == 0;
            return reply_flies ? Deed{Kind::lets_fly, {.plies = 1}} : Deed{Kind::early_mill};
        }
        const std::optional<std::size_t> taken = worse_.from != better_.from ? arrival(bit(worse_.from)) : std::nullopt;
        if (taken && (mill_points(before_.theirs(), rules_.variant) & bit(worse_.from)) != 0 && taken == mill_ply_) {
            return {Kind::unblocks, {bit(worse_.from), *taken + 1}};
        }
        if (taken) return {Kind::leaves_point, {bit(worse_.from), *taken + 1}};
        const Bitboard made = threats(at_[0], us()) & ~threats(before_.without_our_ban(), us());
        if (arrival(made) == 0 && !line_[0].is_capture()) return {Kind::idle_threat, {.plies = 1}};
        return {};
    }

    [[nodiscard]] Effect open_mill() const {
        if (mill_ply_ != 0 || (threats(after_better_, them()) & bit(line_[0].to)) != 0) return {};
        return effect_at(Effect::Kind::open_mill, 0);
    }

    [[nodiscard]] Effect two_threats() const {
        if (mill_ply_.value_or(0) < 2) return {};
        const std::size_t ply = *mill_ply_ - 2;
        const Bitboard points = threats(at_[ply + 1], them());
        const bool is_fork = count(points) > 1 && every_turn_allows_mill(at_[ply + 1]);
        return is_fork ? effect_at(Effect::Kind::two_threats, ply, points) : Effect{};
    }

    [[nodiscard]] Effect no_waiting_move() const {
        for (std::size_t ply = 0; ply < mill_ply_.value_or(line_.size()); ply += 2) {
            const Position& next = at_[ply + 1];
            if (next.our_hand() == 0 && threats(next, them()) == 0 && every_turn_allows_mill(next)) {
                return effect_at(Effect::Kind::no_waiting_move, ply);
            }
        }
        return {};
    }

    [[nodiscard]] Effect slow_mill() const {
        return mill_ply_ > 0 ? effect_at(Effect::Kind::slow_mill, *mill_ply_) : Effect{};
    }

    [[nodiscard]] Effect blockade() const {
        const Position& last = at_.back();
        const bool is_blocked = last.side() == us() && has_lost(last, rules_) && !is_too_few(last.total(us()));
        return is_blocked ? effect_at(Effect::Kind::blockade, line_.size() - 1) : Effect{};
    }

    [[nodiscard]] Effect open_mills() const {
        const Bitboard open = threats(at_[0], them());
        const bool are_more = count(open) > std::max(1, count(threats(after_better_, them())));
        return are_more ? Effect{Effect::Kind::open_mills, {open}} : Effect{};
    }

    // Counted after the opponent's turns, when the player has to find one.
    [[nodiscard]] Effect shut_in() const {
        Effect worst;
        int lead = std::max(least_lead_when_shut_in, lead_in_room(after_better_) + least_change_in_room) - 1;
        for (std::size_t ply = 0; ply < line_.size(); ply += 2) {
            const Position& next = at_[ply + 1];
            const int ours = slides(next, us());
            const int theirs = slides(next, them());
            if (theirs - ours <= lead || 2 * theirs < 3 * ours || flies(next, us())) continue;
            lead = theirs - ours;
            worst = {Effect::Kind::shut_in, {0, ply + 1, ours, theirs}};
        }
        return worst;
    }

    [[nodiscard]] Effect mill_blocked() const {
        const bool blocks = arrival(threats(at_[0], us()) & ~threats(after_better_, us())) == 0;
        const bool was_open = blocks && (threats(before_, us()) & bit(line_[0].to)) != 0;
        return was_open ? effect_at(Effect::Kind::mill_blocked, 0) : Effect{};
    }

    [[nodiscard]] Effect forced_replies() const {
        Facts chain;
        for (std::size_t ply = 1; ply < line_.size(); ply += 2) {
            if (threats(at_[ply], them()) != bit(line_[ply].to) || line_[ply].is_capture()) continue;
            chain = {chain.points | bit(line_[ply].to), ply + 1};
        }
        return count(chain.points) > 1 || chain.plies == 2 ? Effect{Effect::Kind::forced_replies, chain} : Effect{};
    }

    [[nodiscard]] Effect point_lost() const {
        const std::optional<std::size_t> ply = worse_.to != better_.to ? arrival(bit(better_.to)) : std::nullopt;
        return ply ? effect_at(Effect::Kind::point_lost, *ply, bit(better_.to)) : Effect{};
    }

    [[nodiscard]] Effect room() const {
        if (flies(at_[0], us()) || flies(at_[0], them())) return {};
        const int freed = slides(at_[0], them()) - slides(after_better_, them());
        const int lost = slides(after_better_, us()) - slides(at_[0], us());
        if (freed + lost < least_change_in_room) return {};
        const Side side = freed > lost ? them() : us();
        return {side == us() ? Effect::Kind::less_room : Effect::Kind::frees_opponent,
                {.slides = slides(at_[0], side), .other_slides = slides(after_better_, side)}};
    }

    // The lines of the opponent's mill, and of the threats that lead to it.
    [[nodiscard]] Bitboard mill_in_the_making() const {
        if (!mill_ply_) return 0;
        const Bitboard closing =
            bit(line_[*mill_ply_].to) | threats(at_[std::max<std::size_t>(*mill_ply_, 1) - 1], them());
        const Bitboard stones = at_[*mill_ply_].stones(them());
        Bitboard points = bit(line_[*mill_ply_].from);
        for (const Bitboard line : lines_of(rules_.variant)) {
            if ((line & closing) != 0 && count(line & stones) >= 2) points |= line;
        }
        return points;
    }

    [[nodiscard]] Remedy remedy(const Cause& cause) const {
        using Kind = Remedy::Kind;
        if (has_lost(after_better_, rules_)) return {Kind::ends_game};
        const Bitboard needed = mill_in_the_making();
        const Bitboard target = worse_.to != better_.to ? bit(better_.to) : 0;
        if (const Bitboard taken = needed & better_.victims()) return {Kind::breaks_mill, {bit(*Points{taken})}};
        if (better_.is_capture() && !worse_.is_capture()) return {Kind::closes_mill};
        if ((target & threats(at_[0], them())) != 0) return {Kind::blocks, {target}};
        if ((target & needed) != 0 || cause.effect.kind == Effect::Kind::point_lost)
            return {Kind::gets_there, {target}};
        if (cause.deed.kind == Deed::Kind::unblocks || cause.deed.kind == Deed::Kind::leaves_point) {
            return {Kind::keeps_stone, {bit(worse_.from)}};
        }
        const Bitboard made = threats(after_better_, us()) & ~threats(at_[0], us());
        if (made != 0) return {Kind::threatens, {made}};
        if (arrival(target)) return {Kind::gets_there, {target}};
        const int kept = slides(after_better_, us()) - slides(at_[0], us());
        const int taken = slides(at_[0], them()) - slides(after_better_, them());
        const Side side = kept >= taken ? us() : them();
        if (std::max(kept, taken) < least_change_in_room || kept + taken <= 0 || flies(at_[0], side) ||
            cause.effect.kind >= Effect::Kind::frees_opponent)
            return {};
        return {side == us() ? Kind::keeps_room : Kind::takes_room,
                {.slides = slides(after_better_, side), .other_slides = slides(at_[0], side)}};
    }

    const Game& game_;
    const Rules& rules_;
    Position before_;
    Move worse_;
    Move better_;
    std::span<const Move> line_;
    Position after_better_;
    std::vector<Position> at_;
    std::optional<std::size_t> mill_ply_;  // of the opponent's first capture that the better turn would avoid
};

}  // namespace

Cause find_cause(const Game& game, std::span<const Move> worse, std::span<const Move> better) {
    return CauseFinder{game, worse, better}.find();
}

Effect find_pressure(const Game& game, std::span<const Move> line) { return CauseFinder{game, line}.pressure(); }

}  // namespace merel
