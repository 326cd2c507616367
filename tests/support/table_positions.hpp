#pragma once

#include <random>

#include "engine/tables/table_id.hpp"

namespace merel::test {

// Any position of this table. Header-only, since bench/ shares it.
[[nodiscard]] inline Position position_in(tables::TableId id, std::mt19937_64& random) {
    const auto scatter = [&](int stones, Bitboard taken) {
        Bitboard points = 0;
        while (count(points) < stones) points |= bit(point_at(static_cast<int>(random() % point_count))) & ~taken;
        return points;
    };
    const Bitboard ours = scatter(id.mover, 0);
    return id.position(ours, scatter(id.opponent, ours));
}

}  // namespace merel::test
