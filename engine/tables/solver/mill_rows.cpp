#include "engine/tables/solver/mill_rows.hpp"

#include <algorithm>
#include <memory>

#include "engine/tables/page_reader.hpp"
#include "engine/tables/parallel.hpp"

namespace merel::tables {
namespace {

class MillCodeReader {
public:
    MillCodeReader(const TableFile& file, int slowest_loss) : page_(file), slowest_loss_(slowest_loss) {
        const std::array<Code, 4> by_symbol{mill_draws, mill_loses,
                                            worth_of({Verdict::loss, file.header().quick.loss})};
        for (int byte = 0; byte < 256; ++byte) {
            for (int entry = 0; entry < 4; ++entry) expansions_[byte][entry] = by_symbol[byte >> 2 * entry & 3];
        }
    }

    void read(std::uint32_t offset, std::span<Code> codes) {
        while (!codes.empty()) {
            if (page_.turn_to(offset / page_entries) && !page_.has_distances()) translate_page();
            const auto& page = page_.has_distances() ? page_.distances() : codes_;
            const auto size = std::min<std::uint32_t>(codes.size(), page_entries - offset % page_entries);
            std::memcpy(codes.data(), &page[offset % page_entries], size);
            codes = codes.subspan(size);
            offset += size;
        }
    }

private:
    [[nodiscard]] Code worth_of(TableValue victims) const {
        return victims.verdict == Verdict::win ? mill_loses : victims.plies <= slowest_loss_ ? mill_wins : mill_draws;
    }

    void translate_page() {
        const PageSymbols& symbols = page_.symbols();
        const PageList& list = page_.list();
#pragma GCC unroll 8
        for (std::size_t byte = 0; byte < symbols.size(); ++byte) {
            std::memcpy(&codes_[4 * byte], expansions_[symbols[byte]].data(), 4);
        }
        std::uint32_t rank = 0;
        for (std::uint32_t entry = 0; entry < page_entries && !list.empty(); entry += 32) {
            for (std::uint64_t listed = listed_bits(symbols, entry); listed != 0; listed &= listed - 1) {
                codes_[entry + std::countr_zero(listed) / 2] = worth_of(list[rank++]);
            }
        }
    }

    PageReader page_;
    int slowest_loss_;
    std::array<std::array<Code, 4>, 256> expansions_{};  // by a byte of symbols
    std::array<Code, page_entries> codes_{};
};

}  // namespace

MillRows rows_of(const TableFile& file, int slowest_loss) {
    return {file.index().id(), [&file, slowest_loss] {
                return [reader = std::make_shared<MillCodeReader>(file, slowest_loss)](
                           const Row& row, std::span<Code> codes) { reader->read(row.offset, codes); };
            }};
}

MillRows rows_of(const WorkTable& table) {
    const auto copy = [&table](const Row& row, std::span<Code> codes) {
        std::copy_n(table.codes() + row.offset, codes.size(), codes.begin());
    };
    return {table.id(), [copy] { return ReadRow{copy}; }};
}

MillRows lost_rows(TableId id) {
    return {id, [] { return [](const Row& /*row*/, std::span<Code> codes) { std::ranges::fill(codes, mill_wins); }; }};
}

MillRows either_rows(const MillRows& first, const MillRows& second) {
    return {first.id, [first, second] {
                return [read = first.make_reader(), read_second = second.make_reader(), others = std::vector<Code>{}](
                           const Row& row, std::span<Code> codes) mutable {
                    others.resize(codes.size());
                    read(row, codes);
                    read_second(row, others);
                    std::ranges::transform(codes, others, codes.begin(), [](Code a, Code b) { return a != 0 ? a : b; });
                };
            }};
}

void load_rows(WorkTable& table, const MillRows& rows, int threads) {
    table.reset(rows.id);
    std::vector<ReadRow> readers(threads);
    parallel_for(table.index().row_count(), threads, [&](std::size_t number, int worker) {
        if (!readers[worker]) readers[worker] = rows.make_reader();
        const Row row = table.index().row(static_cast<std::uint32_t>(number));
        readers[worker](row, {table.codes() + row.offset, row.size});
    });
}

}  // namespace merel::tables
