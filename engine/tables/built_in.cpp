#include "engine/tables/built_in.hpp"

#include <algorithm>
#include <cstring>

namespace merel::tables {
namespace {

bool suits(const BuiltInFile& file, const Rules& rules) {
    return file.flying == rules.flying && file.id.variant == rules.variant;
}

std::unique_ptr<Store> open_embedded(std::span<const BuiltInFile> files, const Rules& rules, const Rules& solved_for) {
    std::vector<TableId> tables;
    for (const BuiltInFile& file : files) {
        if (suits(file, rules)) tables.push_back(file.id);
    }
    return std::make_unique<Store>(tables, rules, [files, solved_for](TableId id) {
        const auto file =
            std::ranges::find_if(files, [&](const BuiltInFile& one) { return suits(one, solved_for) && one.id == id; });
        const Bytes bytes{reinterpret_cast<const std::uint8_t*>(file->bytes.data()), file->bytes.size()};
        return std::make_unique<TableFile>(bytes, TableName{id, solved_for});
    });
}

}  // namespace

std::unique_ptr<Store> open_built_in(const Rules& rules) {
    return open_embedded(built_in_files(), rules,
                         {.flying = rules.flying, .no_mill_limit = 0, .variant = rules.variant});
}

std::unique_ptr<Store> open_built_in_openings(const Rules& rules) {
    return has_built_in_openings(rules) ? open_embedded(built_in_opening_files(), rules, rules) : nullptr;
}

int exact_built_in_stones(const Rules& rules) {
    int stones = built_in_stones_for(rules);
    for (const BuiltInFile& file : built_in_files()) {
        if (!suits(file, rules) || rules.no_mill_limit == 0) continue;
        Header header;
        std::memcpy(static_cast<void*>(&header), file.bytes.data(), sizeof header);
        const int longest = std::max<int>({static_cast<int>(header.longest), header.quick.win, header.quick.loss});
        if (longest > rules.no_mill_limit) stones = std::min(stones, file.id.mover + file.id.opponent);
    }
    return stones;
}

}  // namespace merel::tables
