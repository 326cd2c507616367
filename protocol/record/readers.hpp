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

    // Reads on from the next line, and returns how many lines it is done with; 0 if another kind of file starts there.
    virtual std::size_t read(LineQueue& lines) = 0;
    virtual void finish() = 0;
};

// PGN, and lines as people type and paste them. Its settings change `rules`.
[[nodiscard]] std::unique_ptr<KindReader> make_text_reader(EntryQueue& entries, StatedRules& rules,
                                                           std::optional<InputFormat> format);

// Rows under a header, which is the next line.
[[nodiscard]] std::unique_ptr<KindReader> make_table_reader(EntryQueue& entries, const StatedRules& rules);
// The delimiter of the next line, if it is a header. Titles have commas too, so a header needs names that Merel knows,
// unless `any_names` will do.
[[nodiscard]] std::optional<char> find_header(LineQueue& lines, bool any_names);

// JSON and JSON lines.
[[nodiscard]] std::unique_ptr<KindReader> make_json_reader(EntryQueue& entries, const StatedRules& rules);
// Whether the next line opens JSON, and not a comment or a tag of PGN.
[[nodiscard]] bool opens_json(LineQueue& lines);

}  // namespace merel
