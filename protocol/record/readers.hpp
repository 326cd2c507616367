#pragma once

#include <memory>
#include <optional>

#include "protocol/record/entry_queue.hpp"
#include "protocol/record/line_queue.hpp"
#include "protocol/record/stated_rules.hpp"

// One reader for each kind of file. What they are given must outlive them.
namespace merel {

class KindReader {
public:
    virtual ~KindReader() = default;

    // Reads the next line, and returns how many lines that took; 0 if it starts a file of another kind.
    virtual std::size_t read(LineQueue& lines) = 0;
    virtual void finish() = 0;
};

// PGN, and lines as people type and paste them. Its settings change `rules`.
[[nodiscard]] std::unique_ptr<KindReader> make_text_reader(EntryQueue& entries, StatedRules& rules,
                                                           std::optional<InputFormat> format);
// Whether the line has a position, turns or a tag, and is no title, remark or setting.
[[nodiscard]] bool starts_text_entry(const InputLine& line);

// Rows under a header, which is the next line.
[[nodiscard]] std::unique_ptr<KindReader> make_table_reader(EntryQueue& entries, const StatedRules& rules);
// The delimiter of the next line, if it is a header. Titles have commas too, so it must have names that Merel knows.
[[nodiscard]] std::optional<char> find_header(LineQueue& lines);

// JSON and JSON lines.
[[nodiscard]] std::unique_ptr<KindReader> make_json_reader(EntryQueue& entries, const StatedRules& rules);
// Whether the next line opens JSON, and not a comment or a tag of PGN.
[[nodiscard]] bool opens_json(LineQueue& lines);

}  // namespace merel
