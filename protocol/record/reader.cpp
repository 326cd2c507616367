#include "protocol/record/reader.hpp"

#include <sstream>
#include <utility>

#include "protocol/record/pgn_reader.hpp"
#include "protocol/record/plain_reader.hpp"
#include "protocol/record/rows/json_reader.hpp"
#include "protocol/record/rows/table_reader.hpp"

namespace merel {

// Gives each part of the input to the reader for its kind. The first lines of JSON, of a table or of PGN decide the
// kind, and its reader keeps the input for as long as that goes on. Most files have one part. The rest is plain lines.
class RecordReader::Parser {
public:
    Parser(std::istream& input, const Rules& rules)
        : lines_(input), games_(entries_, rules), plain_(entries_, games_, lists_, rules) {}

    std::optional<Entry> next() {
        entries_.notices().clear();
        while (entries_.empty() && !ended_) advance();
        return entries_.pop();
    }

    [[nodiscard]] const std::vector<Notice>& notices() { return entries_.notices(); }

private:
    void advance() {
        const InputLine* const line = lines_.peek();
        if (line == nullptr) return finish();
        const std::size_t number = line->place.number;
        lines_.drop(read(*line));

        GameBuilder* const game = games_.game();
        if (game == nullptr) return;
        if (game->shape().ended && !games_.open_comment()) return games_.close_game();
        if (!lists_.is_undecided(number)) entries_.push(game->take_fault());
    }

    // Returns how many lines were read.
    std::size_t read(const InputLine& line) {
        if (line.fault || line.is_fence()) json_.finish();
        if (line.fault) {
            refuse_line(line);
        } else if (json_.is_in_value()) {
            json_.read(line);
        } else if (line.is_gap()) {
            if (line.is_fence()) plain_.read_fence();
        } else if (!pgn_.read_comment(line)) {
            return read_by_kind(line);
        }
        return 1;
    }

    std::size_t read_by_kind(const InputLine& line) {
        if (const std::size_t count = table_.read_own_row(lines_); count > 0) return count;
        // Text that waits to become a title has ended the game, even one without a result.
        const bool in_pgn = pgn_.is_in_game(line) && entries_.prose().empty();
        std::size_t count = 1;
        if (!in_pgn && json_.starts_value(lines_)) {
            json_.read(line);
        } else if (count = table_.read(lines_, in_pgn); count > 0) {
            if (table_.has_header()) plain_.expect_prose();
        } else {
            count = 1;
            rows_.end_played_game();
            if (!pgn_.read(line)) {
                plain_.read(lines_);
                return count;
            }
        }
        plain_.end_settings();
        return count;
    }

    // Only tags show where a game with such a line ends.
    void refuse_line(const InputLine& line) {
        if (games_.shape() != nullptr && !games_.shape()->tagged) games_.close_game();
        games_.fail(line.place.number, line.fault->message);
        if (!games_.shape()->tagged) games_.close_game();
    }

    void finish() {
        json_.finish();
        pgn_.abandon_comment();
        games_.close_game();
        plain_.finish();
        entries_.report_prose(true);
        ended_ = true;
    }

    LineQueue lines_;
    EntryQueue entries_;
    GameSplitter games_;
    ListReader lists_{entries_, games_};
    RowReader rows_{entries_, games_, lists_};
    JsonReader json_{entries_, rows_};
    TableReader table_{entries_, rows_};
    PgnReader pgn_{games_};
    PlainReader plain_;
    bool ended_ = false;
};

RecordReader::RecordReader(std::istream& input, const Rules& rules) : parser_(std::make_unique<Parser>(input, rules)) {}

RecordReader::RecordReader(std::istream& input, const ReadOptions& options) : RecordReader(input, options.rules) {}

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
