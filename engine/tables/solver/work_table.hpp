#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "engine/platform/memory.hpp"
#include "engine/tables/index.hpp"
#include "engine/tables/solver/codes.hpp"

namespace merel::tables {

// A table in memory, a byte for each entry. One serves for many tables in turn, since fresh memory is slow to get.
class WorkTable {
public:
    // Throws std::bad_alloc.
    explicit WorkTable(std::size_t capacity);

    // The codes are then unspecified.
    void reset(TableId id);

    [[nodiscard]] const TableIndex& index() const { return *index_; }
    [[nodiscard]] TableId id() const { return index_->id(); }
    [[nodiscard]] Code* codes() { return codes_; }
    [[nodiscard]] const Code* codes() const { return codes_; }

    // With the clock at zero.
    [[nodiscard]] TableValue value(std::uint32_t offset) const {
        TableValue found = value_of(codes_[offset]);
        if (const auto entry = far_plies.find(offset); entry != far_plies.end()) found.plies = entry->second;
        return found;
    }

    // The plies of the entries at or past the horizon, by offset.
    std::map<std::uint32_t, int> far_plies;
    // By block: the same stones with the other player to move have changed since this table's last sweep.
    std::vector<std::atomic<bool>> stirred;

private:
    platform::LargeBuffer memory_;
    Code* codes_;
    std::optional<TableIndex> index_;
};

}  // namespace merel::tables
