#include "engine/tables/geometry.hpp"

#include "engine/rules/symmetry.hpp"

namespace merel::tables {

const Geometry& Geometry::get() {
    static const Geometry geometry;
    return geometry;
}

Geometry::Geometry() {
    for (Ring ring = 0; ring < 256; ++ring) {
        stones_[ring] = static_cast<std::uint8_t>(count(ring));
        for (int symmetry = 0; symmetry < ring_symmetries; ++symmetry) {
            turned_[symmetry][ring] = static_cast<std::uint8_t>(transform(ring, symmetry));
        }
    }
    list_rings();
    list_rims();
}

void Geometry::list_rings() {
    // With the mover's stones as the major key, neighbouring entries differ least, and compress best.
    for (Ring mover = 0; mover < 256; ++mover) {
        const Ring free = mover ^ 0xFF;
        Ring opponent = 0;
        for (unsigned packed = 0; packed < 1U << stones_[free]; ++packed, opponent = (opponent - free) & free) {
            squeezed_[free][opponent] = static_cast<std::uint8_t>(packed);
            spread_[free][packed] = static_cast<std::uint8_t>(opponent);
            auto& block = rings_[stones_[mover]][stones_[opponent]];
            ring_slots_[mover][opponent] = static_cast<std::uint16_t>(block.size());
            block.push_back({static_cast<std::uint8_t>(mover), static_cast<std::uint8_t>(opponent)});
        }
    }
}

void Geometry::list_rims() {
    for (Rim rim = 0; rim <= whole_rim; ++rim) {
        auto& subsets = subsets_[stones(rim)];
        ranks_[rim] = static_cast<std::uint16_t>(subsets.size());
        subsets.push_back(static_cast<std::uint16_t>(rim));
        if (classes_[rim].symmetries != 0) continue;

        auto& least = least_rims_[stones(rim)];
        for (int symmetry = 0; symmetry < symmetry_count; ++symmetry) {
            RimClass& image = classes_[turn_rim(rim, symmetry)];
            image.number = static_cast<std::uint16_t>(least.size());
            image.symmetries |= 1U << inverse_symmetry(symmetry);
        }
        least.push_back(static_cast<std::uint16_t>(rim));
    }
}

}  // namespace merel::tables
