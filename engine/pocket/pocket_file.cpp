#include "engine/pocket/pocket_file.hpp"

#include <zstd.h>

#include <utility>

namespace merel::pocket {
namespace {

constexpr std::uint32_t largest_directory = 32 << 20;

void require(const Source& source, bool sound, TableFault fault = TableFault::altered) {
    if (!sound) throw tables::TableError{{.fault = fault, .path = source.name, .is_pocket = true}};
}

std::size_t read_some(const Source& source, std::uint64_t offset, std::span<std::uint8_t> bytes) {
    try {
        return source.read(offset, bytes);
    } catch (const std::system_error& error) {
        throw tables::TableError{{.fault = TableFault::unreadable, .path = source.name, .error = error.code()}};
    }
}

void read_all(const Source& source, std::uint64_t offset, std::span<std::uint8_t> bytes) {
    require(source, read_some(source, offset, bytes) == bytes.size(), TableFault::truncated);
}

}  // namespace

Header read_header(const Source& source) {
    Header header{.magic = {}};
    const std::size_t size = read_some(source, 0, {reinterpret_cast<std::uint8_t*>(&header), sizeof header});
    require(source, header.magic == file_magic, TableFault::foreign);
    require(source, size == sizeof header, TableFault::truncated);
    require(source, header.version <= format_version, TableFault::newer);
    require(source, header.checksum == checksum_of(header) &&
                        std::max(header.directory_size, header.unpacked_size) <= largest_directory);
    std::uint8_t last = 0;
    read_all(source, header.file_size - 1, {&last, 1});
    return header;
}

PocketFile::PocketFile(Source source)
    : source_(std::move(source)), header_(read_header(source_)), tables_(tables::table_numbers(usual_rules.variant)) {
    read_directory();
}

void PocketFile::read_directory() {
    std::vector<std::uint8_t> packed(header_.directory_size);
    read_all(source_, sizeof header_, packed);
    require(source_, tables::checksum_of(packed) == header_.directory_checksum);
    std::vector<std::uint8_t> unpacked(header_.unpacked_size);
    require(source_,
            ZSTD_decompress(unpacked.data(), unpacked.size(), packed.data(), packed.size()) == unpacked.size());

    tables::Bytes rest{unpacked};
    const auto next = [&](auto& part) {
        require(source_, rest.size() >= sizeof part);
        std::memcpy(&part, rest.data(), sizeof part);
        rest = rest.subspan(sizeof part);
    };
    next(*networks_);
    std::uint64_t place = sizeof header_ + packed.size();
    for (std::uint32_t number = 0; number < header_.tables; ++number) {
        TableRecord record;
        next(record);
        require(source_, record.ply <= tables::placing_plies && record.id().exists());
        Table table{record, tables::TableIndex{record.id()}};
        for (std::uint64_t end = 0; table.shards.size() < record.shards;) {
            ShardRecord shard;
            next(shard);
            end += shard.entries;
            require(source_, end <= table.index.size() && shard.filter_bits + shard.flip_bits <= int{shard.most_bits} &&
                                 std::min(shard.filter_bits, shard.flip_bits) >= corrections::Ribbon::width);
            table.ends.push_back(static_cast<std::uint32_t>(end));
            table.shards.push_back({shard, std::exchange(place, place + shard.bytes())});
        }
        require(source_, !table.ends.empty() && table.ends.back() == table.index.size());
        tables_[record.id().number()] = std::make_unique<Table>(std::move(table));
    }
    require(source_, place == header_.file_size);
}

std::vector<tables::TableName> PocketFile::table_names() const {
    std::vector<tables::TableName> names;
    for (const auto& table : tables_) {
        if (table) names.emplace_back(table->record.id(), usual_rules);
    }
    return names;
}

std::uint64_t PocketFile::bytes_for(tables::TableId id) const {
    const std::vector<Shard>& shards = tables_[id.number()]->shards;
    return shards.back().place + shards.back().record.bytes() - shards.front().place;
}

void PocketFile::read_shard(const Shard& shard, ShardBytes& bytes) const {
    const std::uint32_t size = shard.record.ribbon_bytes();
    std::fill_n(&bytes[size], corrections::Ribbon::spare_bytes, 0);
    read_all(source_, shard.place, {bytes.data(), shard.record.bytes()});
    std::uint32_t checksum = 0;
    std::memcpy(&checksum, &bytes[size], sizeof checksum);
    require(source_, checksum == shard_checksum(header_, shard.place, {bytes.data(), size}));
}

void PocketFile::check_shards() const {
    ShardBytes bytes;
    for (const tables::TableName& name : table_names()) {
        for (const Shard& shard : tables_[name.id.number()]->shards) read_shard(shard, bytes);
    }
}

std::optional<tables::Entry> PocketFile::look_up(tables::TableId id, const Position& position) const {
    const Table* const table = tables_[id.number()].get();
    if (table == nullptr || !is_stored(position, id)) return std::nullopt;
    const std::uint32_t offset = table->index.offset_of(position);
    // The image that the writer guessed at.
    const Position image = *table->index.position_at(offset);

    const Shard* shard = nullptr;
    ShardBytes bytes;
    const auto ask = [&](int context, const auto& /*holds*/) {
        if (const Odds odds = table->record.odds[context]; odds.is_sure()) return odds.answer();
        if (shard == nullptr) {
            shard = &table->shards[std::ranges::upper_bound(table->ends, offset) - table->ends.begin()];
            read_shard(*shard, bytes);
        }
        return shard->record.corrected(table->record.guess(offset, context), bytes.data());
    };
    const auto plies_bin = [&](bool wins) { return guesser_.plies_bin(image, wins); };
    const auto [verdict, plies] = ask_value(guesser_.result_bin(image), plies_bin, table->record.quick, ask);
    if (verdict == Verdict::draw || plies > 0) return tables::Entry{verdict, plies, plies};
    return tables::Entry{verdict, verdict == Verdict::win ? 1 : 0, table->record.quick};
}

}  // namespace merel::pocket
