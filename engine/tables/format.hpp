#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/tables/table_id.hpp"
#include "engine/tables/value.hpp"

// The layout of a table file: header, two dictionaries, a record for each page, and the pages. See docs/tables.md.
namespace merel::tables {

static_assert(std::endian::native == std::endian::little, "table files are read and written as they lie in memory");

using Bytes = std::span<const std::uint8_t>;

inline constexpr std::array<char, 8> file_magic{'M', 'E', 'R', 'E', 'L', 'T', 'B', '\n'};
// Version 2 only adds rules to the header, and is written only where those are needed.
inline constexpr std::uint32_t format_version = 2;
inline constexpr std::string_view file_extension = ".mtb";

// What a table counts the plies to. Those that count to the end, the distance tables, know no limit on the plies
// without a mill, and have a magic and an extension of their own.
enum class Metric : std::uint8_t { mill, end };

inline constexpr std::array<char, 8> distance_magic{'M', 'E', 'R', 'E', 'L', 'T', 'D', '\n'};
inline constexpr std::string_view distance_extension = ".mtd";

inline constexpr std::uint32_t page_entries = 8192;
[[nodiscard]] constexpr std::uint32_t page_count(std::uint32_t entries) {
    return (entries + page_entries - 1) / page_entries;
}

// A page is two zstd frames: two bits for each entry, then the values of the listed ones.
// A quick result's exact plies are not stored: a short search finds them.
enum class Symbol : std::uint8_t { draw, quick_win, quick_loss, listed };
using PageSymbols = std::array<std::uint8_t, page_entries / 4>;

// A page of a distance table is one zstd frame, with a byte for each entry: N for a win with the mover's Nth turn,
// 255 - N for a loss to the opponent's Nth, and 128 for a draw. The highest N also stands for any more.
using PageDistances = std::array<std::uint8_t, page_entries>;
inline constexpr int most_distance_turns = 125;

[[nodiscard]] constexpr TableValue distance_of(std::uint8_t byte) {
    if (byte <= most_distance_turns) return {Verdict::win, 2 * byte - 1};
    if (255 - byte <= most_distance_turns) return {Verdict::loss, 2 * (255 - byte)};
    return {};
}

// The most plies of a quick result.
struct Quick {
    std::uint8_t win = 0;
    std::uint8_t loss = 0;
};

struct Header {
    std::array<char, 8> magic = file_magic;
    std::uint32_t version = 1;
    std::uint32_t limits = 0;  // the no-mill limit, and above its 20 bits any endgame limit
    std::uint8_t flying = 0;
    std::uint8_t count_placements = 0;
    std::uint8_t ply = 0;  // see TableName::stage()
    std::uint8_t mover = 0;
    std::uint8_t opponent = 0;
    Quick quick;
    std::uint8_t captures = 0;  // twice TakeFromMills, plus one if a double mill takes two
    std::uint32_t entries = 0;
    std::uint32_t longest = 0;  // the most plies of a listed value, or of a win in a distance table
    std::array<std::uint32_t, 2> dictionary_sizes{};
    std::uint64_t file_size = 0;
    std::uint64_t dictionary_checksum = 0;
    std::uint64_t checksum = 0;  // of the bytes before it

    // The rules that have a field here, and the version that they need. The magic tells the others.
    void set_rules(const Rules& rules);
    [[nodiscard]] Rules rules_in(Rules game) const;
};
static_assert(sizeof(Header) == 64);

struct PageRecord {
    std::uint32_t end = 0;  // counted from the start of the first page
    std::uint32_t checksum = 0;
};

[[nodiscard]] std::uint64_t checksum_of(Bytes bytes);
[[nodiscard]] std::uint64_t checksum_of(const Header& header);
// Fails also for a sound page that comes from another place or another table.
[[nodiscard]] std::uint32_t page_checksum(const Header& header, std::uint32_t page, Bytes bytes);

// Which table, for which rules: what a file's name and header both say.
struct TableName {
    TableId id;
    Rules rules;
    Metric metric;

    // Rules that make no difference to the table are set to their defaults, so that such sets share the file.
    TableName(TableId table, const Rules& solved_for, Metric counted = Metric::mill);

    // Its last letter tells the game, so that no release takes one game's table for another's.
    [[nodiscard]] std::array<char, 8> magic() const;
    // The stones placed; or both hands, four bits each, where that does not tell them.
    [[nodiscard]] std::uint8_t stage() const {
        return static_cast<std::uint8_t>(slides_early(id.variant) ? id.mover_hand() << 4 | id.opponent_hand() : id.ply);
    }
    [[nodiscard]] std::string file_name() const;
    // The part of that which tells the tables of one set apart, as "ply13-5v6".
    [[nodiscard]] std::string short_name() const;
    [[nodiscard]] static std::optional<TableName> from_file_name(std::string_view name);

    bool operator==(const TableName&) const = default;
};

}  // namespace merel::tables
