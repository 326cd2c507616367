#pragma once

#include <cstddef>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/record/read_options.hpp"
#include "protocol/record/record.hpp"
#include "protocol/text/result.hpp"

namespace merel {

// An entry past one of these is refused.
inline constexpr std::size_t max_record_plies = 10'000;
inline constexpr std::size_t max_variation_depth = 64;
inline constexpr std::size_t max_record_tags = 256;
inline constexpr std::size_t max_record_line_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_record_bytes = std::size_t{4} << 20;

// One game or position of a file, or the reason why it was refused.
struct Entry {
    std::size_t line = 0;  // from 1: where the entry starts, or where its fault is
    Result<Record> record;
    bool is_position = false;            // a position string by itself, as a record without turns
    std::size_t title_line = 0;          // where text before the entry was taken as a title; 0 if there was none
    std::optional<Record> before_fault;  // the game as far as it was legal, if the fault is in a turn
    std::string marker;                  // the result that ends a game's move text, also "*"; empty if there is none
};

// Something that was passed over, or read in one of two possible ways, and that the user should hear of.
struct Notice {
    std::size_t line = 0;
    std::string message;
};

// Reads the games and positions of a file of any kind in docs/records.md, holding one at a time. A bad entry costs only
// itself; a file of no such kind is one bad entry.
class RecordReader {
public:
    // `rules` apply where a record's tags name none. The stream should be binary, and must outlive the reader.
    explicit RecordReader(std::istream& input, const Rules& rules = {});
    RecordReader(std::istream& input, const ReadOptions& options);
    ~RecordReader();
    RecordReader(const RecordReader&) = delete;
    RecordReader& operator=(const RecordReader&) = delete;

    // None at the end of the input.
    [[nodiscard]] std::optional<Entry> next();
    // What the last call of next() met on its way, even if it then found no entry.
    [[nodiscard]] const std::vector<Notice>& notices() const;

private:
    class Parser;
    std::unique_ptr<Parser> parser_;
};

// Every entry of a text that is already in memory.
[[nodiscard]] std::vector<Entry> read_entries(std::string_view text, const Rules& rules = {});
[[nodiscard]] std::vector<Entry> read_entries(std::string_view text, const ReadOptions& options);

}  // namespace merel
