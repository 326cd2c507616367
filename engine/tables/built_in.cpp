#include "engine/tables/built_in.hpp"

#include <algorithm>
#include <cstring>

namespace merel::tables {
namespace {

bool suits(const BuiltInFile& file, const Rules& rules) {
    return file.flying == rules.flying && file.id.variant == rules.variant;
}

// Only endings are shared between games.
TableId in_game(TableId id, Variant variant) {
    return id.variant == variant ? id : TableId::of(variant, id.mover, id.opponent);
}

// The store takes the files for what `named_for` says, and their headers for what `solved_for` does.
std::unique_ptr<Store> open_embedded(std::span<const BuiltInFile> files, const Rules& rules, const Rules& named_for,
                                     const Rules& solved_for) {
    std::vector<TableName> tables;
    for (const BuiltInFile& file : files) {
        if (suits(file, solved_for)) tables.emplace_back(in_game(file.id, rules.variant), named_for);
    }
    return std::make_unique<Store>(tables, rules, [files, solved_for](const TableName& name) {
        const TableId id = in_game(name.id, solved_for.variant);
        const auto file =
            std::ranges::find_if(files, [&](const BuiltInFile& one) { return suits(one, solved_for) && one.id == id; });
        const Bytes bytes{reinterpret_cast<const std::uint8_t*>(file->bytes.data()), file->bytes.size()};
        return std::make_unique<TableFile>(bytes, TableName{id, solved_for});
    });
}

}  // namespace

std::unique_ptr<Store> open_built_in(const Rules& rules) {
    const auto files = built_in_stones_for(rules) > 0 ? built_in_files() : std::span<const BuiltInFile>{};
    return open_embedded(files, rules, rules, built_in_rules(rules));
}

std::unique_ptr<Store> open_built_in_openings(const Rules& rules) {
    const Rules usual{.flying = rules.flying};
    return has_built_in_openings(rules) ? open_embedded(built_in_opening_files(), rules, usual, usual) : nullptr;
}

int exact_built_in_stones(const Rules& rules) {
    int stones = built_in_stones_for(rules);
    for (const BuiltInFile& file : built_in_files()) {
        if (!suits(file, built_in_rules(rules))) continue;
        Header header;
        std::memcpy(static_cast<void*>(&header), file.bytes.data(), sizeof header);
        const int longest = std::max<int>({static_cast<int>(header.longest), header.quick.win, header.quick.loss});
        if (longest > rules.limit_in(file.id.any_position()))
            stones = std::min(stones, file.id.mover + file.id.opponent);
    }
    return stones;
}

}  // namespace merel::tables
