#include "engine/tables/solver/packing.hpp"

#include <zdict.h>
#include <zstd.h>

#include <memory>
#include <stdexcept>

#include "engine/tables/parallel.hpp"
#include "engine/tables/storage_policy.hpp"
#include "engine/tables/table_file.hpp"

namespace merel::tables {
namespace {

using ByteVector = std::vector<std::uint8_t>;

constexpr int shortest_distance_match = 7;  // shorter ones cost more than their bytes
constexpr std::uint32_t pages_per_piece = 64;

// A table, and the file that it is to become.
struct Source {
    const WorkTable& table;
    TableName name;
    Quick quick;
    int zstd_level = quick_zstd_level;
};

// One page before compression.
class PageContent {
public:
    void read(const Source& source, std::uint32_t page) {
        const WorkTable& table = source.table;
        const std::uint32_t first = page * page_entries;
        const std::uint32_t size = std::min(page_entries, table.index().size() - first);
        const Code* codes = table.codes() + first;
        if (size < page_entries) {
            last_page_.assign(codes, codes + size);
            last_page_.resize(page_entries, open_draw);
            codes = last_page_.data();
        }
        if (source.name.metric == Metric::end) return read_distances(codes);
        read_symbols(codes, source.quick);
        read_list(table, first);
        frames_ = {Bytes{symbols_}, Bytes{list_}};
    }

    [[nodiscard]] Bytes frame(int number) const { return frames_[number]; }
    // Over all pages read so far.
    [[nodiscard]] int longest() const { return longest_; }

private:
    void read_distances(const Code* codes) {
        // The highest win is the nearest code below a draw's.
        Codes nearest = all_codes(255);
        for (std::uint32_t entry = 0; entry < page_entries; entry += sizeof(Codes)) {
            nearest = least(nearest, most_distance_turns - load_codes(codes + entry));
        }
        const int turns = most_distance_turns - std::ranges::min(std::bit_cast<std::array<Code, 16>>(nearest));
        longest_ = std::max(longest_, 2 * turns - 1);
        frames_ = {Bytes{codes, page_entries}};
    }

    void read_symbols(const Code* codes, Quick quick) {
        const Codes last_quick_win = all_codes(quick.win + 1);
        const Codes last_quick_loss = all_codes(255 - quick.loss);
        for (std::uint32_t entry = 0; entry < page_entries; entry += sizeof(Codes)) {
            const Codes some = load_codes(codes + entry);
            // A listed result has both bits: each is set unless the entry is a draw or quick for the other side.
            const auto decided = (some < safe_draw) | (some > mill_draws);
            const auto symbols = decided & (((some < last_quick_loss) & 1) | ((some > last_quick_win) & 2));
            std::uint8_t* byte = &symbols_[entry / 4];
            for (const std::uint32_t four : std::bit_cast<std::array<std::uint32_t, 4>>(symbols)) {
                *byte++ = static_cast<std::uint8_t>(four * 0x01041040 >> 24);  // bits 0, 8, 16, 24 to 24, 26, 28, 30
            }
        }
    }

    void read_list(const WorkTable& table, std::uint32_t first) {
        std::size_t count = 0;
        int longest = 0;
        for (std::uint32_t entry = 0; entry < page_entries; entry += 32) {
            for (std::uint64_t listed = listed_bits(symbols_, entry); listed != 0; listed &= listed - 1) {
                const TableValue value = table.value(first + entry + std::countr_zero(listed) / 2);
                values_[count++] =
                    static_cast<std::uint16_t>(2 * value.plies + (value.verdict == Verdict::win ? 1 : 0));
                longest = std::max(longest, value.plies);
            }
        }
        longest_ = std::max(longest_, longest);
        list_.assign(values_.begin(), values_.begin() + count);
        for (std::size_t rank = 0; longest >= 128 && rank < count; ++rank) list_.push_back(values_[rank] >> 8);
    }

    std::array<Bytes, 2> frames_;
    PageSymbols symbols_{};
    std::array<std::uint16_t, page_entries> values_{};
    ByteVector list_;
    ByteVector last_page_;
    int longest_ = 0;
};

// The dictionaries hold little but entropy tables. Pages that share them pack and unpack twice as fast.
// Distances differ too much from page to page for that, and would take a fifth more room.
std::array<ByteVector, 2> make_dictionaries(const Source& source) {
    constexpr std::uint32_t sample_count = 128;
    constexpr std::size_t content_size = 128;
    const std::uint32_t pages = page_count(source.table.index().size());
    if (pages < sample_count || source.name.metric == Metric::end) return {};
    std::array<ByteVector, 2> samples;
    std::array<std::vector<std::size_t>, 2> sizes;
    const auto page = std::make_unique<PageContent>();
    for (std::uint32_t sample = 0; sample < sample_count; ++sample) {
        page->read(source, sample * pages / sample_count);
        for (const int frame : {0, 1}) {
            const Bytes bytes = page->frame(frame);
            samples[frame].insert(samples[frame].end(), bytes.begin(), bytes.end());
            if (!bytes.empty()) sizes[frame].push_back(bytes.size());
        }
    }
    std::array<ByteVector, 2> dictionaries;
    for (const int frame : {0, 1}) {
        if (samples[frame].size() < 4 * content_size) continue;
        ByteVector& dictionary = dictionaries[frame];
        dictionary.resize(1024);
        const std::size_t size =
            ZDICT_finalizeDictionary(dictionary.data(), dictionary.size(), &samples[frame][samples[frame].size() / 2],
                                     content_size, samples[frame].data(), sizes[frame].data(),
                                     static_cast<unsigned>(sizes[frame].size()), {source.zstd_level});
        dictionary.resize(ZDICT_isError(size) != 0 ? 0 : size);
    }
    return dictionaries;
}

class PagePacker {
public:
    PagePacker(const Source& source, const std::array<ByteVector, 2>& dictionaries) {
        for (const int frame : {0, 1}) {
            contexts_[frame] = {ZSTD_createCCtx(), ZSTD_freeCCtx};
            ZSTD_CCtx* context = contexts_[frame].get();
            if (context == nullptr) throw std::bad_alloc{};
            checked(ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, source.zstd_level));
            if (source.name.metric == Metric::end)
                checked(ZSTD_CCtx_setParameter(context, ZSTD_c_minMatch, shortest_distance_match));
            checked(ZSTD_CCtx_setParameter(context, ZSTD_c_dictIDFlag, 0));
            checked(ZSTD_CCtx_setParameter(context, ZSTD_c_contentSizeFlag, 0));
            checked(ZSTD_CCtx_loadDictionary(context, dictionaries[frame].data(), dictionaries[frame].size()));
        }
    }

    // Valid until the next call.
    Bytes pack(const Source& source, std::uint32_t page) {
        content_.read(source, page);
        std::size_t size = 0;
        for (const int frame : {0, 1}) {
            const Bytes bytes = content_.frame(frame);
            if (bytes.empty()) continue;
            size += checked(ZSTD_compress2(contexts_[frame].get(), &packed_[size], packed_.size() - size, bytes.data(),
                                           bytes.size()));
        }
        return Bytes{packed_}.first(size);
    }

    [[nodiscard]] int longest() const { return content_.longest(); }

private:
    static std::size_t checked(std::size_t result) {
        if (ZSTD_isError(result) != 0) throw std::runtime_error{ZSTD_getErrorName(result)};
        return result;
    }

    PageContent content_;
    std::array<std::shared_ptr<ZSTD_CCtx>, 2> contexts_;
    std::array<std::uint8_t, 3 * page_entries> packed_{};
};

Header header_of(const Source& source) {
    const TableName& name = source.name;
    Header header{.magic = name.magic(),
                  .ply = name.stage(),
                  .mover = static_cast<std::uint8_t>(name.id.mover),
                  .opponent = static_cast<std::uint8_t>(name.id.opponent),
                  .quick = source.quick,
                  .entries = source.table.index().size()};
    header.set_rules(name.rules);
    return header;
}

template <typename T>
ByteVector bytes_of(const T* items, std::size_t count) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(items);
    return {first, first + count * sizeof(T)};
}

FileImage pack_source(const Source& source, int threads) {
    Header header = header_of(source);
    const std::array<ByteVector, 2> dictionaries = make_dictionaries(source);
    const std::uint32_t pages = page_count(header.entries);
    std::vector<PageRecord> records(pages);
    FileImage image((pages + pages_per_piece - 1) / pages_per_piece);
    std::vector<std::unique_ptr<PagePacker>> packers(threads);
    parallel_for(image.size(), threads, [&](std::size_t piece, int worker) {
        if (!packers[worker]) packers[worker] = std::make_unique<PagePacker>(source, dictionaries);
        const auto first = static_cast<std::uint32_t>(piece * pages_per_piece);
        for (std::uint32_t page = first; page < std::min(pages, first + pages_per_piece); ++page) {
            const Bytes bytes = packers[worker]->pack(source, page);
            records[page] = {static_cast<std::uint32_t>(bytes.size()), page_checksum(header, page, bytes)};
            image[piece].insert(image[piece].end(), bytes.begin(), bytes.end());
        }
    });
    for (std::uint32_t page = 1; page < pages; ++page) records[page].end += records[page - 1].end;
    for (const auto& packer : packers) {
        if (packer) header.longest = std::max<std::uint32_t>(header.longest, packer->longest());
    }

    ByteVector both = dictionaries[0];
    both.insert(both.end(), dictionaries[1].begin(), dictionaries[1].end());
    for (const int frame : {0, 1}) header.dictionary_sizes[frame] = dictionaries[frame].size();
    header.dictionary_checksum = checksum_of(both);
    header.file_size = sizeof header + both.size() + pages * sizeof(PageRecord) + records.back().end;
    header.checksum = checksum_of(header);
    image.insert(image.begin(), {bytes_of(&header, 1), both, bytes_of(records.data(), pages)});
    return image;
}

}  // namespace

FileImage pack_table(const WorkTable& table, const Rules& rules, Quick quick, int threads) {
    return pack_table(table, rules, quick, threads, quick_zstd_level);
}

FileImage pack_table(const WorkTable& table, const Rules& rules, Quick quick, int threads, int zstd_level) {
    return pack_source({table, {table.id(), rules}, quick, zstd_level}, threads);
}

FileImage pack_distances(const WorkTable& table, const Rules& rules, int threads) {
    return pack_source({table, {table.id(), rules, Metric::end}, {}}, threads);
}

}  // namespace merel::tables
