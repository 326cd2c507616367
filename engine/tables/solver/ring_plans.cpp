#include "engine/tables/solver/ring_plans.hpp"

#include <memory>

namespace merel::tables {
namespace {

constexpr Ring whole_ring = 0xFF;

constexpr Ring spoke_point(int spoke) { return 1U << spoke; }

// The points of the ring that are in a mill if they hold a stone.
Ring ring_closers(Ring stones, unsigned held) { return rim_closers(stones) | held; }

// Those that a stone closes on the rim, with these stones on the ring.
int lines_closed(RimMill mill, Ring ring) {
    const auto on_spoke = [&](RimMill first) {
        return static_cast<int>(ring >> (static_cast<int>(mill) - static_cast<int>(first)) & 1);
    };
    if (mill <= RimMill::never) return on_spoke(RimMill{});
    return mill == RimMill::always ? 1 : mill == RimMill::twice ? 2 : 1 + on_spoke(RimMill::once_and_spoke);
}

class RingPlanner {
public:
    RingPlanner(int mover, int opponent, Kernel kernel, bool counts_lines)
        : rings_(geometry_.rings(mover, opponent)), kernel_(kernel), counts_lines_(counts_lines) {}

    // Turns that end on the rim, from one of these points of the ring, or from outside it if there are none.
    [[nodiscard]] TurnPlans to_rim(Ring origins, RimMill mill) const {
        return turns([&](RingStones ring, const auto& add) {
            const auto arrive = [&](Ring left) { add(left, lines_closed(mill, left)); };
            if (origins == 0) arrive(ring.mover);
            for_each_bit(origins & ring.mover, [&](int from) { arrive(ring.mover ^ 1U << from); });
        });
    }

    [[nodiscard]] TurnPlans to_ring(Ring targets, unsigned held) const {
        return turns([&](RingStones ring, const auto& add) { land(ring, ring.mover, targets, held, add); });
    }

    [[nodiscard]] TurnPlans in_ring(bool flying, unsigned held) const {
        return turns([&](RingStones ring, const auto& add) {
            if (flying && count(ring.mover) > fewest_stones) return;
            for_each_bit(ring.mover, [&](int from) {
                const Ring targets = flying ? whole_ring : clockwise(1U << from) | anticlockwise(1U << from);
                land(ring, ring.mover ^ 1U << from, targets, held, add);
            });
        });
    }

    // `quiet` takes the stones that are in no mill.
    [[nodiscard]] TurnPlans take(unsigned held, bool respect_mills) const {
        return turns([&](RingStones ring, const auto& add) {
            const Ring safe = respect_mills ? ring_closers(ring.mover, held) : 0;
            for_each_bit(ring.mover & ~safe, [&](int point) { add(ring.mover ^ 1U << point, 0); });
        });
    }

    [[nodiscard]] Plan turn(int symmetry, bool change_sides) const {
        std::vector<Link> links;
        for (const RingStones ring : rings_) {
            Ring mover = geometry_.turn_ring(ring.mover, symmetry);
            Ring opponent = geometry_.turn_ring(ring.opponent, symmetry);
            if (change_sides) std::swap(mover, opponent);
            links.push_back(link(ring, mover, opponent));
        }
        return {std::move(links), kernel_};
    }

private:
    [[nodiscard]] Link link(RingStones target, Ring mover, Ring opponent) const {
        return {static_cast<std::uint16_t>(geometry_.ring_slot(target.mover, target.opponent)),
                static_cast<std::uint16_t>(geometry_.ring_slot(mover, opponent))};
    }

    // list(ring, add) calls add(the mover's ring afterwards, the lines that it closes) for each turn.
    template <typename List>
    [[nodiscard]] TurnPlans turns(const List& list) const {
        std::array<std::vector<Link>, 3> links;
        for (const RingStones ring : rings_) {
            list(ring, [&](Ring after, int lines) {
                links[std::min(lines, counts_lines_ ? 2 : 1)].push_back(link(ring, after, ring.opponent));
            });
        }
        return {{std::move(links[0]), kernel_}, {std::move(links[1]), kernel_}, {std::move(links[2]), kernel_}};
    }

    template <typename Add>
    static void land(RingStones ring, Ring staying, Ring targets, unsigned held, const Add& add) {
        const Ring closers = ring_closers(staying, held);
        const Ring doubles = rim_double_closers(staying) | (rim_closers(staying) & held);
        for_each_bit(targets & ~(ring.mover | ring.opponent), [&](int to) {
            add(staying | 1U << to, static_cast<int>((closers >> to & 1) + (doubles >> to & 1)));
        });
    }

    const Geometry& geometry_ = Geometry::get();
    std::span<const RingStones> rings_;
    Kernel kernel_;
    bool counts_lines_;
};

// `rim_stones` is the most that the mover can have beside those on the ring.
void fill_ring_plans(RingPlans& plans, const RingPlanner& planner, Ring spokes, int rim_stones) {
    for (int mill = 0; mill <= static_cast<int>(plans.counts_lines ? RimMill::twice : RimMill::always); ++mill) {
        if (mill < spoke_count && (spokes & spoke_point(mill)) == 0) continue;
        plans.outside_to_rim[mill] = planner.to_rim(0, static_cast<RimMill>(mill));
        plans.fly_to_rim[mill] = planner.to_rim(whole_ring, static_cast<RimMill>(mill));
    }
    for (auto* turns : {&plans.outside_to_ring, &plans.slide_in_ring, &plans.fly_in_ring}) turns->resize(spokes + 1);
    plans.take_loose.resize(spokes + 1);
    for (unsigned held = 0; held <= spokes; ++held) {
        if ((held & ~spokes) != 0 || 2 * count(held) > rim_stones) continue;
        plans.outside_to_ring[held] = planner.to_ring(whole_ring, held);
        plans.slide_in_ring[held] = planner.in_ring(false, held);
        if (2 * count(held) <= fewest_stones) plans.fly_in_ring[held] = planner.in_ring(true, held);
        plans.take_loose[held] = planner.take(held, true).quiet;
    }
    plans.take_any = planner.take(0, false).quiet;
    // A stone that slides along a spoke leaves a gap in it, so it cannot close that spoke.
    for_each_bit(spokes, [&](int spoke) {
        plans.slide_to_ring[spoke] = planner.to_ring(spoke_point(spoke), 0);
        plans.slide_to_rim[spoke] = {planner.to_rim(spoke_point(spoke), RimMill::never),
                                     planner.to_rim(spoke_point(spoke), RimMill::always),
                                     planner.to_rim(spoke_point(spoke), RimMill::twice)};
    });
    for (int symmetry = 0; symmetry < ring_symmetries; ++symmetry) {
        plans.turn[symmetry] = planner.turn(symmetry, false);
        plans.change_sides[symmetry] = planner.turn(symmetry, true);
    }
}

}  // namespace

std::unique_ptr<const PlanBook> make_plan_book(Kernel kernel, const Rules& rules, int most_stones) {
    auto plans = std::make_unique<PlanBook>();
    for (int mover = 0; mover <= std::min(ring_points, most_stones); ++mover) {
        for (int opponent = 0; opponent <= std::min(ring_points - mover, most_stones); ++opponent) {
            RingPlans& some = (*plans)[mover][opponent];
            some.counts_lines = rules.double_mill_takes_two;
            fill_ring_plans(some, RingPlanner{mover, opponent, kernel, some.counts_lines},
                            ring_of(spoke_points(rules.variant)), most_stones - mover);
        }
    }
    return plans;
}

}  // namespace merel::tables
