#include "protocol/record/reader.hpp"

#include <sstream>
#include <utility>

#include "protocol/record/lexer.hpp"
#include "protocol/record/readers.hpp"

namespace merel {

// The first line that is no title, remark or setting tells the file's kind, and the reader of that kind has the rest.
class RecordReader::Parser {
public:
    Parser(std::istream& input, const ReadOptions& options)
        : lines_(input),
          format_(options.format),
          rules_(options),
          reader_(make_text_reader(entries_, rules_, format_)) {
        if (format_ == InputFormat::pgn || format_ == InputFormat::lines) kind_ = InputFormat::pgn;
    }

    std::optional<Entry> next() {
        entries_.notices().clear();
        while (entries_.empty() && !ended_) advance();
        return entries_.pop();
    }

    [[nodiscard]] const std::vector<Notice>& notices() { return entries_.notices(); }

private:
    void advance() {
        const InputLine* const line = lines_.peek();
        if (line == nullptr) return end();
        if (!kind_ && !line->fault) tell_kind(*line);
        if (ended_) return;
        if (const std::size_t count = reader_->read(lines_); count > 0) return lines_.drop(count);
        end();
        entries_.refuse(
            line->number,
            "another kind of record starts here, so the rest is not read; give PGN, tables and JSON a file each");
    }

    // Until it is told, the reader of text takes the titles and settings.
    void tell_kind(const InputLine& line) {
        const bool opens_value = line.plain.find_first_of("{[\"") == 0 && !line.starts_with_tag();
        if (format_ == InputFormat::json ? opens_value : opens_json(lines_)) {
            kind_ = InputFormat::json;
        } else if (find_header(lines_)) {
            kind_ = InputFormat::csv;
        } else if (starts_text_entry(line)) {
            kind_ = InputFormat::pgn;
        }
        // A table without a header is read as lines.
        const bool may_be_table = format_ == InputFormat::csv && kind_ == InputFormat::pgn && !line.starts_with_tag();
        if (kind_ && format_ && kind_ != format_ && !may_be_table) {
            entries_.refuse(line.number, "this is not of the kind that --input-format names");
            ended_ = true;
        } else if (kind_ == InputFormat::pgn ? is_foreign(line) : entries_.prose().lines == longest_page_head) {
            end();
        } else if (kind_ && kind_ != InputFormat::pgn) {
            rules_.settle();
            entries_.report_prose(true);
            reader_ = (kind_ == InputFormat::csv ? make_table_reader : make_json_reader)(entries_, rules_);
        }
    }

    // In another program's log, some lines look like turns by chance.
    [[nodiscard]] bool is_foreign(const InputLine& line) const {
        const RecordLine turns = lex_record_line(line.text);
        return entries_.prose().with_turns.size() > 1 && turns.numbers + turns.tags == 0 && turns.turns > 0 &&
               turns.turns <= 3 && !turns.gold_token;
    }

    void end() {
        reader_->finish();
        ended_ = true;
    }

    LineQueue lines_;
    EntryQueue entries_;
    std::optional<InputFormat> format_;
    std::optional<InputFormat> kind_;
    StatedRules rules_;
    std::unique_ptr<KindReader> reader_;
    bool ended_ = false;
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
