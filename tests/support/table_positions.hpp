#pragma once

#include <random>

#include "engine/rules/scatter.hpp"
#include "engine/tables/table_id.hpp"

namespace merel::test {

// Any position of this table. Header-only, since bench/ shares it.
[[nodiscard]] inline Position position_in(tables::TableId id, std::mt19937_64& random) {
    const Bitboard ours = scatter(random, id.mover);
    return id.position(ours, scatter(random, id.opponent, ours));
}

}  // namespace merel::test
