#pragma once

#include <functional>
#include <string>

#include "engine/pocket/guesser.hpp"
#include "engine/tables/format.hpp"
#include "engine/tables/solver/work_table.hpp"

namespace merel::pocket {

// A table's record, its shards' records, and then their ribbons. Every stored position is read back from those and
// compared with the table; std::logic_error is thrown if one differs. on_progress() gets the part that is done.
[[nodiscard]] std::string encode_table(const tables::WorkTable& table, const Guesser& guesser, int threads,
                                       const std::function<void(double)>& on_progress);

// What the answers in one context take, if so many are no and so many yes.
[[nodiscard]] double bits_for(std::uint64_t no, std::uint64_t yes);

template <typename Record>
[[nodiscard]] std::string_view bytes_of(const Record& record) {
    return {reinterpret_cast<const char*>(&record), sizeof record};
}

[[nodiscard]] inline tables::Bytes as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace merel::pocket
