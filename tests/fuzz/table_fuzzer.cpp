#include <fuzzer/FuzzedDataProvider.h>

#include <cstdlib>

#include "engine/tables/page_cache.hpp"
#include "tests/support/made_up_table.hpp"

namespace merel::tables {
namespace {

using FileBytes = std::vector<std::uint8_t>;

// Runs of every code, so that each page has all four symbols.
struct SoundFile {
    explicit SoundFile(TableId id) : name(id, {}) {
        const std::string file = test::made_up_table(name, [](std::span<Code> codes) {
            for (std::size_t entry = 0; entry < codes.size(); ++entry) codes[entry] = 1 + entry / 4 * 37 % 255;
        });
        bytes.assign(file.begin(), file.end());
    }

    TableName name;
    FileBytes bytes;
};

// Most damage goes near the start, where the header, the dictionaries and the page records lie.
void damage(FileBytes& bytes, FuzzedDataProvider& input) {
    while (input.remaining_bytes() > 0 && !bytes.empty()) {
        const std::size_t reach = input.PickValueInArray<std::size_t>({sizeof(Header), 2048, bytes.size()});
        const auto at = input.ConsumeIntegralInRange<std::size_t>(0, std::min(reach, bytes.size()) - 1);
        const auto byte = input.ConsumeIntegral<std::uint8_t>();
        switch (input.ConsumeIntegralInRange(0, 15)) {
            case 0: bytes.resize(at); break;
            case 1: bytes.insert(bytes.begin() + static_cast<std::ptrdiff_t>(at), byte); break;
            default: bytes[at] = byte;
        }
    }
    bytes.shrink_to_fit();  // so that the sanitizer sees a read past the end
}

void mend_page_checksums(const Header& header, std::span<std::uint8_t> rest) {
    const std::size_t records_size = page_count(header.entries) * sizeof(PageRecord);
    if (records_size > rest.size()) return;
    const Bytes pages = rest.subspan(records_size);
    std::uint32_t start = 0;
    for (std::uint32_t page = 0; page < page_count(header.entries); ++page) {
        std::uint8_t* place = &rest[page * sizeof(PageRecord)];
        PageRecord record;
        std::memcpy(&record, place, sizeof record);
        if (start < record.end && record.end <= pages.size()) {
            record.checksum = page_checksum(header, page, pages.subspan(start, record.end - start));
            std::memcpy(place, &record, sizeof record);
        }
        start = record.end;
    }
}

// Without this the checksums would hide the rest of the reader from the fuzzer.
void mend_checksums(FileBytes& bytes) {
    Header header;
    if (bytes.size() < sizeof header) return;
    std::memcpy(&header, bytes.data(), sizeof header);
    const std::span rest = std::span{bytes}.subspan(sizeof header);
    const std::size_t dictionaries = std::size_t{header.dictionary_sizes[0]} + header.dictionary_sizes[1];
    if (dictionaries <= rest.size()) {
        header.dictionary_checksum = checksum_of(rest.first(dictionaries));
        mend_page_checksums(header, rest.subspan(dictionaries));
    }
    header.file_size = bytes.size();
    header.checksum = checksum_of(header);
    std::memcpy(bytes.data(), &header, sizeof header);
}

// Entries from the first pages and the last, and from one more.
std::vector<Entry> read_some(const TableFile& file, std::uint32_t any_offset) {
    PageCache cache{1};
    const std::uint32_t size = file.index().size();
    std::vector<Entry> entries;
    for (const std::uint32_t first : {0U, page_entries - 16, size - 32, any_offset}) {
        for (std::uint32_t step = 0; step < 32; ++step) entries.push_back(cache.read(file, 0, (first + step) % size));
    }
    return entries;
}

bool is_same(Entry a, Entry b) { return a.verdict == b.verdict && a.fewest == b.fewest && a.most == b.most; }

}  // namespace
}  // namespace merel::tables

// The input says how to damage a sound file. The reader may only throw TableError. Unless the checksums were mended,
// it must notice the damage, and give no changed value before it does.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace merel::tables;
    const std::string_view text{reinterpret_cast<const char*>(data), size};
    if (const auto name = TableName::from_file_name(text); name && name->file_name() != text) std::abort();

    // One page, a few pages, and enough of them to have dictionaries.
    static const std::array sound_files{SoundFile{{0, 1, 1}}, SoundFile{{2, 3, 5}}, SoundFile{{4, 3}}};
    FuzzedDataProvider input{data, size};
    const SoundFile& sound = sound_files[input.ConsumeIntegralInRange<std::size_t>(0, sound_files.size() - 1)];
    const bool mended = input.ConsumeBool();
    const auto any_offset = input.ConsumeIntegral<std::uint32_t>();
    FileBytes bytes = sound.bytes;
    damage(bytes, input);
    if (mended) mend_checksums(bytes);
    try {
        const TableFile file{bytes, sound.name};
        const std::vector<Entry> entries = read_some(file, any_offset);
        if (!mended && !std::ranges::equal(entries, read_some({sound.bytes, sound.name}, any_offset), is_same)) {
            std::abort();
        }
        file.check_pages();
        if (!mended && bytes != sound.bytes) std::abort();
    } catch (const TableError&) {
        if (bytes == sound.bytes) std::abort();
    }
    return 0;
}
