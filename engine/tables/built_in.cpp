#include "engine/tables/built_in.hpp"

#include <algorithm>
#include <cstring>

namespace merel::tables {
namespace {

Header header_of(Bytes file) {
    Header header;
    std::memcpy(static_cast<void*>(&header), file.data(), sizeof header);
    return header;
}

std::vector<BuiltInFile> files_for(const Rules& solved_for, bool openings) {
    std::vector<BuiltInFile> files;
    std::ranges::copy_if(built_in_files(), std::back_inserter(files), [&](const BuiltInFile& file) {
        return file.flying == solved_for.flying && file.id.variant == solved_for.variant &&
               file.is_opening() == openings;
    });
    return files;
}

// Only endings are shared between games.
TableId in_game(TableId id, Variant variant) {
    return id.variant == variant ? id : TableId::of(variant, id.mover, id.opponent);
}

// The store takes the files for what `named_for` says, and their headers for what `solved_for` does.
std::unique_ptr<Store> open_embedded(std::vector<BuiltInFile> files, const Rules& rules, const Rules& named_for,
                                     const Rules& solved_for) {
    std::vector<TableName> tables;
    tables.reserve(files.size());
    for (const BuiltInFile& file : files) tables.emplace_back(in_game(file.id, rules.variant), named_for);
    return std::make_unique<Store>(tables, rules, [files = std::move(files), solved_for](const TableName& name) {
        const TableId id = in_game(name.id, solved_for.variant);
        return std::make_unique<TableFile>(std::ranges::find(files, id, &BuiltInFile::id)->bytes,
                                           TableName{id, solved_for});
    });
}

}  // namespace

std::vector<BuiltInFile> split_files(Bytes bytes) {
    std::vector<BuiltInFile> files;
    while (!bytes.empty()) {
        const Header header = header_of(bytes);
        for (const Variant variant : all_variants) {
            const TableId id{header.mover, header.opponent, header.ply, variant};
            if (TableName{id, {.variant = variant}}.magic() == header.magic)
                files.push_back({header.flying != 0, id, bytes.first(header.file_size)});
        }
        bytes = bytes.subspan(header.file_size);
    }
    return files;
}

std::unique_ptr<Store> open_built_in(const Rules& rules) {
    const Rules solved_for = built_in_rules(rules);
    return open_embedded(built_in_stones_for(rules) > 0 ? files_for(solved_for, false) : std::vector<BuiltInFile>{},
                         rules, rules, solved_for);
}

std::unique_ptr<Store> open_built_in_openings(const Rules& rules) {
    const Rules usual{.flying = rules.flying};
    return has_built_in_openings(rules) ? open_embedded(files_for(usual, true), rules, usual, usual) : nullptr;
}

int exact_built_in_stones(const Rules& rules) {
    const std::vector<BuiltInFile> files = files_for(built_in_rules(rules), false);
    int stones = files.empty() ? 0 : built_in_stones_for(rules);
    for (const BuiltInFile& file : files) {
        const Header header = header_of(file.bytes);
        const int longest = std::max<int>({static_cast<int>(header.longest), header.quick.win, header.quick.loss});
        if (longest > rules.limit_in(file.id.any_position()))
            stones = std::min(stones, file.id.mover + file.id.opponent);
    }
    return stones;
}

}  // namespace merel::tables
