#pragma once

#include <string>

#include "engine/tables/solver/packing.hpp"
#include "engine/tables/storage_policy.hpp"

namespace merel::test {

// A sound file with made-up values: fill(std::span<Code>) writes them. Header-only, since the fuzzer shares it.
template <typename Fill>
std::string made_up_table(const tables::TableName& name, const Fill& fill) {
    tables::WorkTable table{tables::TableIndex{name.id}.size()};
    table.reset(name.id);
    fill(std::span{table.codes(), table.index().size()});
    std::string file;
    for (const auto& piece : tables::pack_table(table, name.rules, tables::quick_plies(name.id), 1)) {
        file.append(piece.begin(), piece.end());
    }
    return file;
}

}  // namespace merel::test
