#pragma once

#include <memory>
#include <vector>

#include "engine/pocket/format.hpp"
#include "engine/pocket/source.hpp"
#include "engine/tables/page_cache.hpp"

namespace merel::pocket {

// Checks all that can be told without reading much. Throws TableError.
[[nodiscard]] Header read_header(const Source& source);

// A pocket file, with its directory in memory. A look-up reads one shard and checks it, so nothing else is kept.
// Nothing in it is trusted: whatever finds it unsound throws TableError. Thread-safe.
class PocketFile {
public:
    explicit PocketFile(Source source);

    [[nodiscard]] const Header& header() const { return header_; }
    [[nodiscard]] std::vector<tables::TableName> table_names() const;
    // Of the corrections for one of those.
    [[nodiscard]] std::uint64_t bytes_for(tables::TableId id) const;
    [[nodiscard]] const Evaluator& evaluator() const { return guesser_.evaluator(); }

    // None if the position, which must belong to that table, is not stored.
    [[nodiscard]] std::optional<tables::Entry> look_up(tables::TableId id, const Position& position) const;
    void check_shards() const;

private:
    struct Shard {
        ShardRecord record;
        std::uint64_t place;
    };
    struct Table {
        TableRecord record;
        tables::TableIndex index;
        std::vector<std::uint32_t> ends;  // of each shard's entries
        std::vector<Shard> shards;
    };
    using ShardBytes = std::array<std::uint8_t, ShardRecord::most_bits / 8 + corrections::Ribbon::spare_bytes>;

    void read_directory();
    void read_shard(const Shard& shard, ShardBytes& bytes) const;

    Source source_;
    Header header_;
    std::unique_ptr<Networks> networks_ = std::make_unique<Networks>();
    Guesser guesser_{*networks_};
    std::vector<std::unique_ptr<const Table>> tables_;  // by number
};

}  // namespace merel::pocket
