#include "engine/tables/format.hpp"

#include <xxhash.h>

#include <charconv>
#include <cstddef>
#include <vector>

namespace merel::tables {

std::uint64_t checksum_of(Bytes bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::uint64_t checksum_of(const Header& header) { return XXH3_64bits(&header, offsetof(Header, checksum)); }

std::uint32_t page_checksum(const Header& header, std::uint32_t page, Bytes bytes) {
    const std::uint64_t table = XXH3_64bits(&header, offsetof(Header, longest));
    return static_cast<std::uint32_t>(XXH3_64bits_withSeed(bytes.data(), bytes.size(), table + page));
}

std::string TableName::file_name() const {
    std::string name = rules.flying ? "fly-" : "nofly-";
    name +=
        (metric == Metric::mill ? std::to_string(rules.no_mill_limit) : "end") + (rules.count_placements ? "-" : "u-");
    if (id.is_placing()) name += "ply" + std::to_string(id.ply) + "-";
    name += std::to_string(id.mover) + "v" + std::to_string(id.opponent);
    return name.append(metric == Metric::mill ? file_extension : distance_extension);
}

std::optional<TableName> TableName::from_file_name(std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    const Metric metric = name.ends_with(distance_extension) ? Metric::end : Metric::mill;
    std::vector<int> numbers;
    if (metric == Metric::end) numbers.push_back(0);  // in place of the limit
    for (auto at = name.find_first_of(digits); at != std::string_view::npos; at = name.find_first_of(digits, at)) {
        std::uint32_t number = 0;
        at = std::from_chars(name.data() + at, name.data() + name.size(), number).ptr - name.data();
        numbers.push_back(static_cast<int>(std::min(number, 1U << 30)));
    }
    if (numbers.size() != 3 && numbers.size() != 4) return std::nullopt;
    const TableId id{numbers[numbers.size() - 2], numbers.back(), numbers.size() == 4 ? numbers[1] : placing_plies};
    const Rules rules{name.starts_with("fly"), numbers.front(), name.find('u') == std::string_view::npos};
    const TableName guess{id, rules, metric};
    if (!id.exists() || guess.file_name() != name) return std::nullopt;
    return guess;
}

}  // namespace merel::tables
