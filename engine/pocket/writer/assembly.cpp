#include "engine/pocket/writer/assembly.hpp"

#include <zstd.h>

#include <new>

#include "engine/pocket/format.hpp"
#include "engine/pocket/writer/encoder.hpp"

namespace merel::pocket {
namespace {

template <typename Record>
Record take(std::string_view& bytes) {
    Record record;
    std::memcpy(&record, bytes.data(), sizeof record);
    bytes.remove_prefix(sizeof record);
    return record;
}

std::string packed(std::string_view bytes) {
    constexpr int level = 9;
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size = ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), level);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc{};
    return frame.substr(0, size);
}

}  // namespace

std::string assemble(const Networks& networks, std::span<const std::string> encoded_tables) {
    std::string directory{bytes_of(networks)};
    std::vector<std::string_view> shards;
    std::uint64_t shard_bytes = 0;
    for (std::string_view records : encoded_tables) {
        const auto table = take<TableRecord>(records);
        std::string_view ribbons = records.substr(table.shards * sizeof(ShardRecord));
        records.remove_suffix(ribbons.size());
        directory.append(bytes_of(table)).append(records);
        while (!records.empty()) {
            const auto shard = take<ShardRecord>(records);
            shards.push_back(ribbons.substr(0, shard.ribbon_bytes()));
            ribbons.remove_prefix(shard.ribbon_bytes());
            shard_bytes += shard.bytes();
        }
    }
    const std::string frame = packed(directory);
    Header header{.tables = static_cast<std::uint32_t>(encoded_tables.size()),
                  .file_size = sizeof header + frame.size() + shard_bytes,
                  .directory_size = static_cast<std::uint32_t>(frame.size()),
                  .unpacked_size = static_cast<std::uint32_t>(directory.size()),
                  .directory_checksum = tables::checksum_of(as_bytes(frame))};
    header.checksum = checksum_of(header);

    std::string file = std::string{bytes_of(header)} + frame;
    for (const std::string_view ribbons : shards) {
        const std::uint32_t checksum = shard_checksum(header, file.size(), as_bytes(ribbons));
        file.append(ribbons).append(bytes_of(checksum));
    }
    return file;
}

}  // namespace merel::pocket
