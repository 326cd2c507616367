#include "engine/tables/table_file.hpp"

#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <new>

namespace merel::tables {

Unpacker::Unpacker() : context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!context_) throw std::bad_alloc{};
}

std::uint32_t PageList::rank(const PageSymbols& symbols, std::uint32_t entry) const {
    std::uint32_t before = listed_before_[entry / stride];
    std::uint32_t at = entry / stride * stride;
    for (; at + 32 <= entry; at += 32) before += std::popcount(listed_bits(symbols, at));
    return before + std::popcount(listed_bits(symbols, at) & ((std::uint64_t{1} << entry % 32 * 2) - 1));
}

template <typename Use>
std::uint64_t TableFile::with_file(const Use& use) const {
    try {
        return use(*files_->open(path_));
    } catch (const std::system_error& error) {
        files_->close(path_);  // a handle on a network drive can go stale
        throw TableError{{.fault = TableFault::unreadable, .path = path_, .error = error.code()}};
    }
}

TableFile::TableFile(const std::filesystem::path& path, const TableName& name, std::shared_ptr<OpenFiles> files)
    : path_(path), files_(std::move(files)), index_(name.id), metric_(name.metric) {
    files_->close(path);
    size_ = with_file([](const platform::File& file) { return file.size(); });
    read_header(name);
    read_dictionaries();
}

TableFile::TableFile(Bytes bytes, const TableName& name)
    : path_(name.file_name()), bytes_(bytes), size_(bytes.size()), index_(name.id), metric_(name.metric) {
    read_header(name);
    read_dictionaries();
}

void TableFile::require(bool sound, TableFault fault) const {
    if (sound) return;
    if (files_) files_->close(path_);  // on Windows it could not be replaced while it is open
    throw TableError{{.fault = fault, .path = path_}};
}

Bytes TableFile::read(std::uint64_t offset, std::size_t size, std::vector<std::uint8_t>& buffer) const {
    require(offset + size <= size_);
    if (!files_) return bytes_.subspan(offset, size);
    buffer.resize(size);
    const auto read_all = [&](const platform::File& file) { return file.read_at(offset, buffer); };
    require(with_file(read_all) == size, TableFault::truncated);
    return buffer;
}

void TableFile::read_header(const TableName& name) {
    // What a short file lacks keeps its default, so the first tests pass for it.
    header_.magic = name.magic();
    std::vector<std::uint8_t> buffer;
    std::ranges::copy(read(0, std::min<std::uint64_t>(size_, sizeof header_), buffer),
                      reinterpret_cast<std::uint8_t*>(&header_));
    require(header_.magic == name.magic(), TableFault::foreign);
    require(header_.version <= format_version, TableFault::newer);
    require(size_ >= sizeof header_, TableFault::truncated);
    require(header_.version > 0 && header_.checksum == checksum_of(header_));

    const Rules rules = header_.rules_in(name.rules);
    if (rules != name.rules) throw TableError{{.fault = TableFault::other_rules, .path = path_, .rules = rules}};
    require(header_.mover == name.id.mover && header_.opponent == name.id.opponent && header_.ply == name.stage() &&
                header_.entries == index_.size(),
            TableFault::foreign);
    require(size_ >= header_.file_size, TableFault::truncated);
    require(size_ == header_.file_size);
}

void TableFile::read_dictionaries() {
    const std::size_t size = std::size_t{header_.dictionary_sizes[0]} + header_.dictionary_sizes[1];
    first_record_ = sizeof header_ + size;
    first_page_ = first_record_ + page_count(header_.entries) * sizeof(PageRecord);
    std::vector<std::uint8_t> buffer;
    Bytes rest = read(sizeof header_, size, buffer);
    require(first_page_ <= size_ && checksum_of(rest) == header_.dictionary_checksum);
    for (const int frame : {0, 1}) {
        const Bytes dictionary = rest.first(header_.dictionary_sizes[frame]);
        rest = rest.subspan(dictionary.size());
        if (dictionary.empty()) continue;
        dictionaries_[frame] = {ZSTD_createDDict(dictionary.data(), dictionary.size()), ZSTD_freeDDict};
        require(dictionaries_[frame] != nullptr);
    }
}

Bytes TableFile::records(std::size_t first, std::size_t count, std::vector<std::uint8_t>& buffer) const {
    constexpr std::uint32_t pages_for_a_read = 256;
    Records& all = *records_;
    if (files_ && !all.are_kept && all.reads++ == page_count(header_.entries) / pages_for_a_read + 1) {
        static_cast<void>(read(first_record_, first_page_ - first_record_, all.bytes));
        all.are_kept = true;
    }
    if (all.are_kept) return Bytes{all.bytes}.subspan(first * sizeof(PageRecord), count * sizeof(PageRecord));
    return read(first_record_ + first * sizeof(PageRecord), count * sizeof(PageRecord), buffer);
}

std::array<Bytes, 2> TableFile::frames(std::uint32_t page, std::vector<std::uint8_t>& buffer) const {
    // A page starts where the one before it ends. The first has none before it, and starts at zero.
    std::array<PageRecord, 2> pair{};
    const std::size_t count = page == 0 ? 1 : 2;
    std::ranges::copy(records(page + 1 - count, count, buffer), reinterpret_cast<std::uint8_t*>(&pair[2 - count]));
    const auto [before, record] = pair;
    require(before.end < record.end);
    const Bytes bytes = read(first_page_ + before.end, record.end - before.end, buffer);
    require(record.checksum == page_checksum(header_, page, bytes));
    const std::size_t first = ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());
    require(ZSTD_isError(first) == 0);
    return {bytes.first(first), bytes.subspan(first)};
}

void TableFile::check_pages() const {
    std::vector<std::uint8_t> buffer;
    for (std::uint32_t page = 0; page < page_count(header_.entries); ++page) static_cast<void>(frames(page, buffer));
}

std::size_t TableFile::unpack(std::uint32_t page, int frame, Unpacker& unpacker, std::span<std::uint8_t> into) const {
    const Bytes packed = frames(page, unpacker.packed_)[frame];
    const std::size_t size = ZSTD_decompress_usingDDict(unpacker.context_.get(), into.data(), into.size(),
                                                        packed.data(), packed.size(), dictionaries_[frame].get());
    require(ZSTD_isError(size) == 0);
    return size;
}

void TableFile::unpack_symbols(std::uint32_t page, Unpacker& unpacker, PageSymbols& symbols) const {
    require(unpack(page, 0, unpacker, symbols) == symbols.size());
}

void TableFile::unpack_list(std::uint32_t page, Unpacker& unpacker, const PageSymbols& symbols, PageList& list) const {
    list.clear();
    std::uint32_t count = 0;
    for (std::uint32_t entry = 0; entry < page_entries; entry += 32) {
        if (entry % PageList::stride == 0) list.listed_before_[entry / PageList::stride] = count;
        if (const std::uint64_t listed = listed_bits(symbols, entry); listed != 0) count += std::popcount(listed);
    }
    if (count == 0) return;
    // Low bytes, and then the high bytes if any value needs one.
    list.bytes_.resize(header_.longest < 128 ? count : 2 * count);
    const std::size_t size = unpack(page, 1, unpacker, list.bytes_);
    require(size == count || size == 2 * count);
    list.bytes_.resize(size);
    list.count_ = count;
}

void TableFile::unpack_distances(std::uint32_t page, Unpacker& unpacker, PageDistances& distances) const {
    require(unpack(page, 0, unpacker, distances) == distances.size());
}

}  // namespace merel::tables
