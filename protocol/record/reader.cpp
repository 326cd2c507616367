#include "protocol/record/reader.hpp"

#include <sstream>
#include <utility>

#include "protocol/record/readers.hpp"

namespace merel {

// The reader of text starts, and takes the titles and settings. A header or JSON before the first entry hands the rest
// of the file to the reader of that kind.
class RecordReader::Parser {
public:
    Parser(std::istream& input, const ReadOptions& options)
        : lines_(input),
          rules_(options),
          is_told_(options.format == InputFormat::json),
          reader_(is_told_ ? make_json_reader(entries_, rules_) : make_text_reader(entries_, rules_, options.format)) {}

    std::optional<Entry> next() {
        entries_.notices.clear();
        while (entries_.ready.empty() && reader_) advance();
        if (entries_.ready.empty()) return std::nullopt;
        Entry entry = std::move(entries_.ready.front());
        entries_.ready.pop_front();
        return entry;
    }

    [[nodiscard]] const std::vector<Notice>& notices() const { return entries_.notices; }

private:
    void advance() {
        const InputLine* const line = lines_.peek();
        const bool is_foreign = !entries_.seen_entry && entries_.prose.lines >= longest_page_head;
        if (line == nullptr || is_foreign) return std::exchange(reader_, nullptr)->finish();
        if (const std::size_t count = reader_->read(lines_); count > 0) return lines_.drop(count);

        entries_.report_prose(true);
        if (!std::exchange(is_told_, true) && !entries_.seen_entry) {
            reader_ = (opens_json(lines_) ? make_json_reader : make_table_reader)(entries_, rules_);
            return;
        }
        std::exchange(reader_, nullptr)->finish();
        entries_.refuse(
            line->number,
            "another kind of record starts here, so the rest is not read; give PGN, tables and JSON a file each");
    }

    LineQueue lines_;
    EntryQueue entries_;
    StatedRules rules_;
    bool is_told_;                        // the file's kind
    std::unique_ptr<KindReader> reader_;  // null at the end
};

RecordReader::RecordReader(std::istream& input, const Rules& rules) : RecordReader(input, ReadOptions{rules}) {}

RecordReader::RecordReader(std::istream& input, const ReadOptions& options)
    : parser_(std::make_unique<Parser>(input, options)) {}

RecordReader::~RecordReader() = default;

std::optional<Entry> RecordReader::next() { return parser_->next(); }

const std::vector<Notice>& RecordReader::notices() const { return parser_->notices(); }

std::vector<Entry> read_entries(std::string_view text, const Rules& rules) {
    return read_entries(text, ReadOptions{rules});
}

std::vector<Entry> read_entries(std::string_view text, const ReadOptions& options) {
    std::istringstream input{std::string{text}};
    RecordReader reader{input, options};
    std::vector<Entry> entries;
    while (auto entry = reader.next()) entries.push_back(std::move(*entry));
    return entries;
}

}  // namespace merel
