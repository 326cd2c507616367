#pragma once

#include <optional>

#include "engine/tables/table_file.hpp"

namespace merel::tables {

// Keeps one page of a table unpacked, without the cache that probes share. For one thread. Throws TableError.
class PageReader {
public:
    explicit PageReader(const TableFile& file) : file_(file) {}

    // False if it had that page already.
    bool turn_to(std::uint32_t page) {
        if (page == page_) return false;
        if (has_distances()) {
            file_.unpack_distances(page, unpacker_, distances_);
        } else {
            file_.unpack_symbols(page, unpacker_, symbols_);
            file_.unpack_list(page, unpacker_, symbols_, list_);
        }
        page_ = page;
        return true;
    }

    // A page has these, or else symbols and a list.
    [[nodiscard]] bool has_distances() const { return file_.metric() == Metric::end; }
    [[nodiscard]] const PageDistances& distances() const { return distances_; }
    [[nodiscard]] const PageSymbols& symbols() const { return symbols_; }
    [[nodiscard]] const PageList& list() const { return list_; }

private:
    const TableFile& file_;
    Unpacker unpacker_;
    std::optional<std::uint32_t> page_;
    PageSymbols symbols_{};
    PageList list_;
    PageDistances distances_{};
};

}  // namespace merel::tables
