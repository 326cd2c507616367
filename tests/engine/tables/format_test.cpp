// Users keep their tables for years. If one of the first two tests must change, so must format_version.
#include <gmock/gmock.h>

#include <sstream>

#include "engine/tables/page_cache.hpp"
#include "tests/engine/tables/small_tables.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::tables {
namespace {

const TableName tiny_name{{0, 1, 1}, {.no_mill_limit = 0}};

// Written from docs/tables.md without the solver, with made-up values.
std::vector<std::uint8_t> tiny_file() {
    std::istringstream text{
        "4d 45 52 45 4c 54 42 0a "                          // magic
        "01 00 00 00 00 00 00 00 "                          // version, limit
        "01 01 01 00 01 01 02 00 "                          // flying, counting, ply, stones, quick plies
        "0a 00 00 00 97 00 00 00 "                          // entries, longest
        "00 00 00 00 00 00 00 00 "                          // no dictionaries
        "67 00 00 00 00 00 00 00 "                          // file size
        "c2 94 d3 38 05 80 06 2d "                          // the dictionaries' checksum
        "18 2a 93 1b 6a d7 7d f8 "                          // the header's
        "1f 00 00 00 b1 af 1e d0 "                          // the page's end and checksum
        "28 b5 2f fd 00 08 18 00 00 e4 03 0d eb 3f 00 00 "  // three bytes of symbols, then a run of zeros
        "28 b5 2f fd 00 08 31 00 00 0f 14 2f 00 00 01"};    // three low bytes, three high bytes
    std::vector<std::uint8_t> bytes;
    for (unsigned byte = 0; text >> std::hex >> byte;) bytes.push_back(static_cast<std::uint8_t>(byte));
    return bytes;
}

std::string entry_text(Entry entry) {
    if (entry.verdict == Verdict::draw) return "draw";
    return (entry.verdict == Verdict::win ? "win " : "loss ") + std::to_string(entry.fewest) + "-" +
           std::to_string(entry.most);
}

std::optional<TableFault> fault_in(Bytes bytes, const TableName& name = tiny_name) {
    try {
        TableFile{bytes, name}.check_pages();
        return std::nullopt;
    } catch (const TableError& error) {
        return error.problem.fault;
    }
}

}  // namespace

TEST(TableFormat, ReadsAFileOfVersionOne) {
    const std::vector<std::uint8_t> bytes = tiny_file();
    const TableFile file{bytes, tiny_name};
    PageCache cache{1};
    std::vector<std::string> entries;
    entries.reserve(file.index().size());
    for (std::uint32_t offset = 0; offset < file.index().size(); ++offset) {
        entries.push_back(entry_text(cache.read(file, 0, offset)));
    }
    EXPECT_THAT(entries, testing::ElementsAre("draw", "win 1-1", "loss 0-2", "win 7-7", "loss 10-10", "draw", "draw",
                                              "draw", "win 1-1", "win 151-151"));
}

TEST(TableFormat, EntriesKeepTheirPlaces) {
    const auto digest = [](TableId id) {
        const TableName name{id, {}};
        const TableFile file{test::small_tables() / name.file_name(), name};
        PageCache cache{1};
        std::vector<std::uint8_t> values;
        for (std::uint32_t offset = 0; offset < file.index().size(); offset += 7) {
            const Entry entry = cache.read(file, 0, offset);
            values.push_back(static_cast<std::uint8_t>(3 * entry.most + static_cast<int>(entry.verdict)));
        }
        return checksum_of(values);
    };
    EXPECT_EQ(digest({3, 3}), 790542645615813299U);
    EXPECT_EQ(digest({3, 4}), 8215917604111152359U);
    EXPECT_EQ(digest({2, 3, 17}), 7461387671542415065U);
}

TEST(TableFormat, NamesTellTheRulesAndTheTable) {
    for (const auto& [name, text] : {std::pair{TableName{{4, 3}, {}}, "fly-50-4v3.mtb"},
                                     {{{9, 9}, {false, 0, false}}, "nofly-0-9v9.mtb"},
                                     {{{5, 6, 13}, {true, 100, false}}, "fly-100u-ply13-5v6.mtb"}}) {
        EXPECT_EQ(name.file_name(), text);
        EXPECT_EQ(TableName::from_file_name(text), name);
    }
    for (const char* text : {"", "fly-50-2v3.mtb", "fly-050-3v3.mtb", "fly-50u-3v3.mtb", "fly-50-ply99-3v3.mtb",
                             "fly-99999999999-3v3.mtb", "fly-50-3v3.mtb.part"}) {
        EXPECT_FALSE(TableName::from_file_name(text)) << text;
    }
}

TEST(TableFormat, EveryChangedBitIsNoticed) {
    std::vector<std::uint8_t> bytes = tiny_file();
    ASSERT_FALSE(fault_in(bytes));
    for (std::size_t at = 0; at < 8 * bytes.size(); ++at) {
        bytes[at / 8] ^= 1U << at % 8;
        const bool raises_version = at > 64 && at < 96;
        EXPECT_EQ(fault_in(bytes), at < 64          ? TableFault::foreign
                                   : raises_version ? TableFault::newer
                                                    : TableFault::altered);
        bytes[at / 8] ^= 1U << at % 8;
    }
}

TEST(TableFormat, EveryChangedLengthIsNoticed) {
    std::vector<std::uint8_t> bytes = tiny_file();
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_EQ(fault_in(Bytes{bytes}.first(size)), TableFault::truncated) << size;
    }
    bytes.push_back(0);
    EXPECT_EQ(fault_in(bytes), TableFault::altered);
}

TEST(TableFormat, ARenamedFileIsNoticed) {
    EXPECT_EQ(fault_in(tiny_file(), {{0, 1, 3}, tiny_name.rules}), TableFault::foreign);
    EXPECT_EQ(fault_in(tiny_file(), {tiny_name.id, {}}), TableFault::other_rules);
}

}  // namespace merel::tables
