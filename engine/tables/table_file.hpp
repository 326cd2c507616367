#pragma once

#include <atomic>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <vector>

#include "engine/tables/format.hpp"
#include "engine/tables/index.hpp"
#include "engine/tables/open_files.hpp"
#include "engine/tables/problem.hpp"
#include "engine/tables/value.hpp"

struct ZSTD_DCtx_s;
struct ZSTD_DDict_s;

namespace merel::tables {

class TableError : public std::runtime_error {
public:
    explicit TableError(TableProblem cause) : std::runtime_error(cause.path.string()), problem(std::move(cause)) {}
    TableProblem problem;
};

// Working memory for unpacking pages, for one thread at a time.
class Unpacker {
public:
    Unpacker();

private:
    friend class TableFile;
    std::shared_ptr<ZSTD_DCtx_s> context_;
    std::vector<std::uint8_t> packed_;
};

// The values of one page's listed entries, in order.
class PageList {
public:
    [[nodiscard]] bool empty() const { return count_ == 0; }
    void clear() { count_ = 0; }

    [[nodiscard]] TableValue operator[](std::uint32_t rank) const {
        const int value = bytes_[rank] | (bytes_.size() > count_ ? bytes_[count_ + rank] << 8 : 0);
        return {value % 2 != 0 ? Verdict::win : Verdict::loss, value / 2};
    }
    // Of the listed entry at this place in the page.
    [[nodiscard]] std::uint32_t rank(const PageSymbols& symbols, std::uint32_t entry) const;

private:
    friend class TableFile;
    static constexpr std::uint32_t stride = 128;  // entries

    std::uint32_t count_ = 0;
    std::vector<std::uint8_t> bytes_;
    std::array<std::uint16_t, page_entries / stride> listed_before_{};
};

[[nodiscard]] constexpr Symbol symbol_at(const PageSymbols& symbols, std::uint32_t entry) {
    return static_cast<Symbol>(symbols[entry / 4] >> entry % 4 * 2 & 3);
}

// The low bit of each listed symbol among the 32 from this entry on, which must be a multiple of 32.
[[nodiscard]] inline std::uint64_t listed_bits(const PageSymbols& symbols, std::uint32_t entry) {
    std::uint64_t word = 0;
    std::memcpy(&word, &symbols[entry / 4], sizeof word);
    return word & word >> 1 & 0x5555555555555555;
}

// One table as stored. Nothing in it is trusted: whatever finds it unsound throws TableError.
// A file is read and never mapped, since touching a mapped file that somebody has cut short kills the process.
class TableFile {
public:
    TableFile(const std::filesystem::path& path, const TableName& name,
              std::shared_ptr<OpenFiles> files = std::make_shared<OpenFiles>());
    // The bytes must outlive this.
    TableFile(Bytes bytes, const TableName& name);

    [[nodiscard]] const Header& header() const { return header_; }
    [[nodiscard]] const TableIndex& index() const { return index_; }
    [[nodiscard]] Metric metric() const { return metric_; }

    // Every page's checksum. Unpacking a page checks only its own.
    void check_pages() const;

    void unpack_symbols(std::uint32_t page, Unpacker& unpacker, PageSymbols& symbols) const;
    void unpack_list(std::uint32_t page, Unpacker& unpacker, const PageSymbols& symbols, PageList& list) const;
    // A distance table has these instead.
    void unpack_distances(std::uint32_t page, Unpacker& unpacker, PageDistances& distances) const;

private:
    void read_header(const TableName& name);
    void read_dictionaries();
    void require(bool sound, TableFault fault = TableFault::altered) const;
    template <typename Use>
    std::uint64_t with_file(const Use& use) const;
    // These three give bytes that may lie in `buffer`.
    [[nodiscard]] Bytes records(std::size_t first, std::size_t count, std::vector<std::uint8_t>& buffer) const;
    [[nodiscard]] Bytes read(std::uint64_t offset, std::size_t size, std::vector<std::uint8_t>& buffer) const;
    [[nodiscard]] std::array<Bytes, 2> frames(std::uint32_t page, std::vector<std::uint8_t>& buffer) const;
    std::size_t unpack(std::uint32_t page, int frame, Unpacker& unpacker, std::span<std::uint8_t> into) const;

    std::filesystem::path path_;
    std::shared_ptr<OpenFiles> files_;
    Bytes bytes_;  // if there are no files
    std::uint64_t size_ = 0;
    std::uint64_t first_record_ = 0;
    std::uint64_t first_page_ = 0;
    Header header_;
    TableIndex index_;
    Metric metric_;
    std::array<std::shared_ptr<ZSTD_DDict_s>, 2> dictionaries_;

    // The pages' records are kept once the file has been read so often that this saves time.
    struct Records {
        std::atomic<std::uint64_t> reads{0};
        std::atomic<bool> are_kept{false};
        std::vector<std::uint8_t> bytes;
    };
    std::unique_ptr<Records> records_ = std::make_unique<Records>();
};

}  // namespace merel::tables
