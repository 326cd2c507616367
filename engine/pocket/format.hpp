#pragma once

#include "engine/corrections/guess.hpp"
#include "engine/corrections/ribbon.hpp"
#include "engine/pocket/guesser.hpp"
#include "engine/pocket/stored.hpp"
#include "engine/tables/format.hpp"

// The layout of a pocket file: header, directory, shards. See docs/pocket.md.
namespace merel::pocket {

inline constexpr std::array<char, 8> file_magic{'M', 'E', 'R', 'E', 'L', 'P', 'K', '\n'};
inline constexpr std::uint32_t format_version = 1;

struct Header {
    std::array<char, 8> magic = file_magic;
    std::uint32_t version = format_version;
    std::uint32_t tables = 0;
    std::uint64_t file_size = 0;
    std::uint32_t directory_size = 0;
    std::uint32_t unpacked_size = 0;
    std::uint64_t directory_checksum = 0;
    std::uint64_t checksum = 0;  // of the bytes before it
};
static_assert(sizeof(Header) == 48);

[[nodiscard]] inline std::uint64_t checksum_of(const Header& header) {
    return tables::checksum_of({reinterpret_cast<const std::uint8_t*>(&header), offsetof(Header, checksum)});
}

// A position's value is the answers to a row of questions. Each is asked in a context, for which its table has odds.
inline constexpr int coarse_bins = 16;
inline constexpr int first_long_context = 2 * Guesser::result_bins;
inline constexpr int first_plies_context = first_long_context + 2 * Guesser::plies_bins;
inline constexpr int context_count = first_plies_context + 2 * usual_rules.no_mill_limit * coarse_bins;

// The likelier answer in a context, and how sure it is.
struct Odds {
    static constexpr int never_wrong = 31;  // in place of a number of bits

    std::uint8_t byte = 0;

    [[nodiscard]] static constexpr Odds of(bool answer, int filter_bits) {
        return {static_cast<std::uint8_t>(filter_bits << 1 | (answer ? 1 : 0))};
    }
    [[nodiscard]] constexpr bool answer() const { return (byte & 1) != 0; }
    [[nodiscard]] constexpr int filter_bits() const { return byte >> 1; }
    [[nodiscard]] constexpr bool is_sure() const { return filter_bits() == never_wrong; }
};

struct TableRecord {
    std::uint8_t ply = 0;
    std::uint8_t mover = 0;
    std::uint8_t opponent = 0;
    std::uint8_t quick = 0;  // a result of up to so many plies is stored without them
    std::uint32_t shards = 0;
    std::array<Odds, context_count> odds{};

    [[nodiscard]] tables::TableId id() const { return {mover, opponent, ply}; }
    [[nodiscard]] corrections::Guess guess(std::uint32_t offset, int context) const {
        return {odds[context].answer(), odds[context].filter_bits(),
                (std::uint64_t{offset} * context_count + context) * Odds::never_wrong};
    }
};
static_assert(sizeof(TableRecord) == 8 + context_count);

// The corrections for a stretch of a table's entries: two ribbons end to end, then a checksum.
struct ShardRecord {
    static constexpr std::uint32_t most_bits = 16384;

    std::uint32_t entries = 0;
    std::uint16_t filter_bits = 0;
    std::uint16_t flip_bits = 0;

    [[nodiscard]] constexpr std::uint32_t ribbon_bytes() const { return (filter_bits + flip_bits + 7U) / 8; }
    [[nodiscard]] constexpr std::uint32_t bytes() const { return ribbon_bytes() + sizeof(std::uint32_t); }
    [[nodiscard]] bool corrected(const corrections::Guess& guess, const std::uint8_t* ribbons) const {
        return corrections::corrected(guess, corrections::Ribbon{ribbons, 0, filter_bits},
                                      corrections::Ribbon{ribbons, filter_bits, flip_bits});
    }
};

// Fails also for a sound shard that comes from another place or another file.
[[nodiscard]] inline std::uint32_t shard_checksum(const Header& header, std::uint64_t place, tables::Bytes ribbons) {
    return static_cast<std::uint32_t>(tables::checksum_of(ribbons) ^ platform::scramble(header.checksum + place));
}

// Works out a value, whose plies are 0 if it is quick. ask(context, holds) gives each answer; a writer gets it from
// holds(TableValue). plies_bin(wins) is called at most once.
template <typename PliesBin, typename Ask>
[[nodiscard]] TableValue ask_value(int result_bin, const PliesBin& plies_bin, int quick, const Ask& ask) {
    const auto is = [](Verdict verdict) { return [=](TableValue value) { return value.verdict == verdict; }; };
    const auto outlasts = [](int plies) { return [=](TableValue value) { return value.plies > plies; }; };

    Verdict verdict = Guesser::favours_mover(result_bin) ? Verdict::win : Verdict::loss;
    if (!ask(result_bin, is(verdict))) {
        verdict = opposite(verdict);
        if (!ask(Guesser::result_bins + result_bin, is(verdict))) return {};
    }
    const int wins = verdict == Verdict::win ? 1 : 0;
    const int bin = plies_bin(wins != 0);
    if (!ask(first_long_context + 2 * bin + wins, outlasts(quick))) return {verdict};
    const int first = first_plies_context + bin * coarse_bins / Guesser::plies_bins;
    int plies = quick + 1;
    while (plies < usual_rules.no_mill_limit && ask(first + (2 * plies + wins) * coarse_bins, outlasts(plies))) ++plies;
    return {verdict, plies};
}

}  // namespace merel::pocket
