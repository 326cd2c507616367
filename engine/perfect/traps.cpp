#include "engine/perfect/traps.hpp"

#include <algorithm>
#include <queue>
#include <utility>

#include "engine/perfect/opponent.hpp"
#include "engine/rules/symmetry.hpp"

namespace merel {
namespace {

// Work is counted in the opponent's nodes.
constexpr std::uint64_t look_up_work = 24;
constexpr std::uint64_t usual_work = 80'000;  // nothing deeper is begun after this
constexpr std::uint64_t most_work = 400'000;
constexpr double most_part = 0.5;  // of the time or nodes; the rest is the search's

constexpr double carelessness = 0.03;     // how often the opponent plays any turn at all
constexpr double patience = 0.85;         // what a chance is worth one move later
constexpr double lasting_pressure = 0.2;  // where many replies lose, so will many later ones
constexpr double plausible = 0.15;
constexpr double repeat_penalty = 0.02;

// A best-first tree of draws: our turns, the opponent's likely replies, our turns again.
class TrapSearch {
public:
    TrapSearch(Job& job, tables::Resolver& resolver)
        : job_(job), resolver_(resolver), first_look_up_(resolver.look_ups()), opponent_(resolver.rules()) {}

    std::vector<Trap> run(std::span<const Move> turns) {
        const Game& game = job_.game;
        std::vector<std::size_t> roots;
        std::vector<Key> images;
        for (const Move move : turns) {
            const Setup next = after_turn(game.current(), move, game.rules());
            // While placing there is no history to tell mirror images apart.
            const Key image = move.is_placement() ? canonical(next.position).key : next.position.key();
            const auto twin = static_cast<std::size_t>(std::ranges::find(images, image) - images.begin());
            roots.push_back(twin < images.size() ? roots[twin] : add_offer(next, 1));
            images.push_back(image);
        }
        while (job_.limits.depth != 1 && !frontier_.empty() && work() < usual_work && !must_stop()) {
            const Lead lead = frontier_.top();
            frontier_.pop();
            follow(lead);
        }

        std::vector<Trap> traps;
        for (std::size_t turn = 0; turn < turns.size(); ++turn) {
            const Offer& offer = offers_[roots[turn]];
            const Position next = after_turn(game.position(), turns[turn], game.rules());
            const bool has_reply = !offer.replies.empty() && offer.setup.position == next;
            traps.push_back({chance_of(offer) - repeat_penalty * game.occurrences(next),
                             has_reply ? offer.replies.front().move : Move{}});
        }
        return traps;
    }

private:
    struct Reply {
        Move move;
        double likelihood = 0;
        std::vector<std::size_t> offers;  // after our drawing turns; empty until followed
    };
    // A drawn position with the opponent to move.
    struct Offer {
        Setup setup;
        bool ends_game = false;
        double risk = 0;             // that the very next reply loses
        double pressure = 0;         // a guess at the chances after that
        std::vector<Reply> replies;  // those that hold the draw, likeliest first
    };
    struct Lead {
        double promise;
        double reach;
        std::size_t offer;
        std::size_t reply;

        bool operator<(const Lead& other) const { return promise < other.promise; }
    };

    [[nodiscard]] std::uint64_t work() const {
        return opponent_.nodes() + look_up_work * (resolver_.look_ups() - first_look_up_);
    }

    bool must_stop() {
        // Without the network, four of its nodes cost about as much as one of the search's.
        const std::uint64_t nodes = opponent_.nodes() / 4;
        job_.nodes += nodes - std::exchange(counted_nodes_, nodes);
        return work() > most_work || resolver_.failed() || job_.must_stop() || job_.has_used_part(most_part);
    }

    [[nodiscard]] bool is_drawn_by_rule(const Setup& setup) const {
        const Rules& rules = resolver_.rules();
        return rules.clock_expired(setup.position, setup.clock) || rules.is_drawn_full(setup.position) ||
               job_.game.would_draw(setup.position);
    }

    std::size_t add_offer(const Setup& setup, double reach) {
        Offer offer{.setup = setup, .ends_game = is_drawn_by_rule(setup)};
        if (!offer.ends_game && !must_stop()) judge_replies(offer);
        for (std::size_t reply = 0; reply < offer.replies.size(); ++reply) {
            const double likelihood = offer.replies[reply].likelihood;
            if (likelihood < plausible) break;
            const double further = reach * patience * likelihood;
            frontier_.push({further * (lasting_pressure + offer.pressure), further, offers_.size(), reply});
        }
        offers_.push_back(std::move(offer));
        return offers_.size() - 1;
    }

    void judge_replies(Offer& offer) {
        const MoveList moves = legal_moves(offer.setup.position, resolver_.rules());
        const std::vector<double> chances = opponent_.chances(offer.setup.position, moves);
        const double share = 1.0 / static_cast<double>(moves.size());
        for (std::size_t turn = 0; turn < moves.size() && !must_stop(); ++turn) {
            const Setup next = after_turn(offer.setup, moves[turn], resolver_.rules());
            const double likelihood = (1 - carelessness) * chances[turn] + carelessness * share;
            if (is_drawn_by_rule(next)) continue;
            if (resolver_.within(Verdict::win, next.position, resolver_.plies_left(next))) {
                offer.risk += likelihood;
                offer.pressure += lasting_pressure * share;
            } else {
                offer.replies.push_back({moves[turn], likelihood});
            }
        }
        std::ranges::stable_sort(offer.replies, std::greater{}, &Reply::likelihood);
    }

    void follow(const Lead& lead) {
        const Rules& rules = resolver_.rules();
        const Setup ours = after_turn(offers_[lead.offer].setup, offers_[lead.offer].replies[lead.reply].move, rules);
        for (const Move move : legal_moves(ours.position, rules)) {
            const Setup next = after_turn(ours, move, rules);
            if (work() > 2 * usual_work || must_stop()) return;
            if (resolver_.within(Verdict::win, next.position, resolver_.plies_left(next))) continue;
            const std::size_t offer = add_offer(next, lead.reach);
            offers_[lead.offer].replies[lead.reply].offers.push_back(offer);
        }
    }

    [[nodiscard]] double chance_of(const Offer& offer) const {
        if (offer.ends_game) return -1;
        double chance = offer.risk;
        for (const Reply& reply : offer.replies) {
            double later = reply.offers.empty() ? offer.pressure : 0;
            for (const std::size_t next : reply.offers) later = std::max(later, chance_of(offers_[next]));
            chance += patience * reply.likelihood * later;
        }
        return chance;
    }

    Job& job_;
    tables::Resolver& resolver_;
    std::uint64_t first_look_up_;
    FallibleOpponent opponent_;
    std::uint64_t counted_nodes_ = 0;
    std::vector<Offer> offers_;
    std::priority_queue<Lead> frontier_;
};

}  // namespace

std::vector<Trap> weigh_traps(Job& job, tables::Resolver& resolver, std::span<const Move> turns) {
    return TrapSearch{job, resolver}.run(turns);
}

}  // namespace merel
