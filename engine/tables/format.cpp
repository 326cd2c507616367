#include "engine/tables/format.hpp"

#include <xxhash.h>

#include <charconv>
#include <cstddef>

namespace merel::tables {
namespace {

constexpr std::string_view drawing_mark = "draw-";
constexpr std::string_view double_mark = "two-";
constexpr std::array<std::string_view, 3> taking_marks{"", "never-", "always-"};
constexpr std::string_view endgame_mark = "three";

constexpr int limit_bits = 20;
constexpr int limit_mask = (1 << limit_bits) - 1;
// As much as fits beside the other limit. No result takes nearly so long.
constexpr int longest_endgame_limit = (1 << (32 - limit_bits)) - 1;

std::string game_prefix(Variant variant) {
    return variant == Variant::nine ? "" : std::string{row_of(variant).name} + "-";
}

}  // namespace

std::uint64_t checksum_of(Bytes bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::uint64_t checksum_of(const Header& header) { return XXH3_64bits(&header, offsetof(Header, checksum)); }

std::uint32_t page_checksum(const Header& header, std::uint32_t page, Bytes bytes) {
    const std::uint64_t table = XXH3_64bits(&header, offsetof(Header, longest));
    return static_cast<std::uint32_t>(XXH3_64bits_withSeed(bytes.data(), bytes.size(), table + page));
}

void Header::set_rules(const Rules& rules) {
    const std::uint32_t endgame = rules.has_endgame_limit() ? rules.shortest_limit() : 0;
    limits = endgame << limit_bits | std::min(rules.no_mill_limit, limit_mask);
    flying = rules.flying;
    count_placements = rules.count_placements;
    captures = 2 * static_cast<int>(rules.take_from_mills) + (rules.double_mill_takes_two ? 1 : 0);
    version = endgame != 0 || captures != 0 ? 2 : 1;
}

Rules Header::rules_in(Rules game) const {
    game.no_mill_limit = static_cast<int>(limits & limit_mask);
    game.endgame_limit = limits >> limit_bits;
    game.flying = flying != 0;
    game.count_placements = count_placements != 0;
    game.double_mill_takes_two = captures % 2 != 0;
    game.take_from_mills = static_cast<TakeFromMills>(captures / 2 % taking_marks.size());
    return game.normalised();
}

TableName::TableName(TableId table, const Rules& solved_for, Metric counted)
    : id(table), rules(solved_for), metric(counted) {
    rules.endgame_limit = metric == Metric::mill && rules.has_endgame_limit()
                              ? std::min(rules.shortest_limit(), longest_endgame_limit)
                              : 0;
    rules.no_mill_limit = metric == Metric::mill ? std::min(rules.no_mill_limit, limit_mask) : 0;
    rules.count_placements |= !id.is_placing() || rules.shortest_limit() == no_limit;
    rules.full_board_draws &= id.mover_total() + id.opponent_total() == point_count;
    // A stone slides along a line of its point, so to close two that point must have three.
    rules.double_mill_takes_two &= id.is_placing() || has_diagonals(id.variant);
    rules = rules.without_history();
}

std::array<char, 8> TableName::magic() const {
    std::array<char, 8> letters = metric == Metric::mill ? file_magic : distance_magic;
    if (rules.variant == Variant::lasker) letters.back() = 'L';
    if (rules.variant == Variant::twelve) letters.back() = rules.full_board_draws ? 'D' : 'T';
    if (rules.variant == Variant::morabaraba) letters.back() = 'M';
    return letters;
}

std::string TableName::file_name() const {
    std::string name = game_prefix(rules.variant);
    if (rules.full_board_draws) name += drawing_mark;
    if (rules.double_mill_takes_two) name += double_mark;
    name += taking_marks[static_cast<std::size_t>(rules.take_from_mills)];
    name += rules.flying ? "fly-" : "nofly-";
    name +=
        (metric == Metric::mill ? std::to_string(rules.no_mill_limit) : "end") + (rules.count_placements ? "-" : "u-");
    if (rules.has_endgame_limit()) name.append(endgame_mark).append(std::to_string(rules.shortest_limit())).append("-");
    return name.append(short_name()).append(metric == Metric::mill ? file_extension : distance_extension);
}

std::string TableName::short_name() const {
    const auto versus = [](int ours, int theirs) { return std::to_string(ours) + "v" + std::to_string(theirs); };
    if (!id.is_placing()) return versus(id.mover, id.opponent);
    const std::string stage = slides_early(id.variant) ? "hands" + versus(id.mover_hand(), id.opponent_hand())
                                                       : "ply" + std::to_string(id.ply);
    return stage + "-" + versus(id.mover, id.opponent);
}

std::optional<TableName> TableName::from_file_name(std::string_view name) {
    const auto has = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
    // The two numbers that follow the first such part, as in 4v3; 0 for one that is not there.
    const auto numbers_after = [&](std::string_view part, std::size_t from = 0) {
        std::array<int, 2> numbers{};
        const std::size_t at = name.find(part, from);
        const char* const end = name.data() + name.size();
        const char* next = at == name.npos ? end : std::from_chars(name.data() + at + part.size(), end, numbers[0]).ptr;
        if (next != end && *next == 'v') std::from_chars(next + 1, end, numbers[1]);
        for (int& number : numbers) number = std::clamp(number, 0, limit_mask);
        return numbers;
    };
    Rules rules{.flying = !has("nofly"),
                .no_mill_limit = numbers_after("fly-")[0],
                .count_placements = !has("u"),
                .full_board_draws = has(drawing_mark),
                .double_mill_takes_two = has(double_mark),
                .endgame_limit = numbers_after(endgame_mark)[0]};
    for (const Variant variant : all_variants) {
        if (name.starts_with(game_prefix(variant))) rules.variant = variant;
    }
    for (std::size_t rule = 0; rule < taking_marks.size(); ++rule) {
        if (has(taking_marks[rule])) rules.take_from_mills = static_cast<TakeFromMills>(rule);
    }
    const auto [mover, opponent] = numbers_after("-", name.rfind('-'));
    const auto [mover_hand, opponent_hand] =
        has("ply") ? std::array{placements_in(rules.variant) - numbers_after("ply")[0], 0} : numbers_after("hands");
    const TableId id = TableId::of(rules.variant, mover, opponent, mover_hand, opponent_hand);
    if (!id.exists()) return std::nullopt;
    const TableName guess{id, rules, name.ends_with(distance_extension) ? Metric::end : Metric::mill};
    return guess.file_name() == name ? std::optional{guess} : std::nullopt;
}

}  // namespace merel::tables
