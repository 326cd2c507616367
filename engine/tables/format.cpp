#include "engine/tables/format.hpp"

#include <xxhash.h>

#include <charconv>
#include <cstddef>
#include <vector>

namespace merel::tables {
namespace {

constexpr std::string_view drawing_mark = "draw-";

constexpr std::string_view game_prefix(Variant variant) {
    return variant == Variant::nine ? "" : variant == Variant::lasker ? "lasker-" : "twelve-";
}

}  // namespace

std::uint64_t checksum_of(Bytes bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::uint64_t checksum_of(const Header& header) { return XXH3_64bits(&header, offsetof(Header, checksum)); }

std::uint32_t page_checksum(const Header& header, std::uint32_t page, Bytes bytes) {
    const std::uint64_t table = XXH3_64bits(&header, offsetof(Header, longest));
    return static_cast<std::uint32_t>(XXH3_64bits_withSeed(bytes.data(), bytes.size(), table + page));
}

std::array<char, 8> TableName::magic() const {
    std::array<char, 8> letters = metric == Metric::mill ? file_magic : distance_magic;
    if (rules.variant == Variant::lasker) letters.back() = 'L';
    if (rules.variant == Variant::twelve) letters.back() = rules.full_board_draws ? 'D' : 'T';
    return letters;
}

std::string TableName::file_name() const {
    const auto versus = [](int ours, int theirs) { return std::to_string(ours) + "v" + std::to_string(theirs); };
    std::string name{game_prefix(rules.variant)};
    if (rules.full_board_draws) name += drawing_mark;
    name += rules.flying ? "fly-" : "nofly-";
    name +=
        (metric == Metric::mill ? std::to_string(rules.no_mill_limit) : "end") + (rules.count_placements ? "-" : "u-");
    if (id.is_placing()) {
        name += slides_early(id.variant) ? "hands" + versus(id.mover_hand(), id.opponent_hand())
                                         : "ply" + std::to_string(id.ply);
        name += "-";
    }
    name += versus(id.mover, id.opponent);
    return name.append(metric == Metric::mill ? file_extension : distance_extension);
}

std::optional<TableName> TableName::from_file_name(std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    const auto has = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
    const Metric metric = name.ends_with(distance_extension) ? Metric::end : Metric::mill;
    std::vector<int> numbers;
    if (metric == Metric::end) numbers.push_back(0);  // in place of the limit
    for (auto at = name.find_first_of(digits); at != std::string_view::npos; at = name.find_first_of(digits, at)) {
        std::uint32_t number = 0;
        at = std::from_chars(name.data() + at, name.data() + name.size(), number).ptr - name.data();
        numbers.push_back(static_cast<int>(std::min(number, numbers.empty() ? 1U << 30 : 1U << 8)));
    }
    if (numbers.size() < 3) return std::nullopt;

    Rules rules{.flying = !has("nofly"),
                .no_mill_limit = numbers.front(),
                .count_placements = !has("u"),
                .full_board_draws = has(drawing_mark)};
    for (const Variant variant : all_variants) {
        if (name.starts_with(game_prefix(variant))) rules.variant = variant;
    }
    const int hands = numbers.size() == 4 ? placements_in(rules.variant) - numbers[1] : 0;
    const auto [mover_hand, opponent_hand] =
        numbers.size() == 5 ? std::pair{numbers[1], numbers[2]} : std::pair{hands, 0};
    const TableName guess{
        TableId::of(rules.variant, numbers[numbers.size() - 2], numbers.back(), mover_hand, opponent_hand), rules,
        metric};
    if (!guess.id.exists() || guess.file_name() != name) return std::nullopt;
    return guess;
}

}  // namespace merel::tables
