#include "protocol/record/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <sstream>
#include <utility>

#include "protocol/record/line_kind.hpp"
#include "protocol/record/line_source.hpp"
#include "protocol/record/position_line.hpp"
#include "protocol/record/unicode.hpp"
#include "protocol/text.hpp"

namespace merel {

// Decides where entries begin and end. What a game's tokens mean is GameBuilder's business.
class RecordReader::Parser {
public:
    Parser(std::istream& input, const Rules& rules) : lines_(input), rules_(rules) {}

    std::optional<Entry> next() {
        while (ready_.empty() && !ended_) read_line();
        if (ready_.empty()) return std::nullopt;
        Entry entry = std::move(ready_.front());
        ready_.pop_front();
        return entry;
    }

private:
    using Kind = RecordToken::Kind;

    // A line that is neither a position nor part of a game: a title or a fault, according to what follows.
    struct Prose {
        std::size_t line;
        std::string text;
    };

    static constexpr std::size_t longest_title = 5;         // in lines
    static constexpr std::size_t longest_page_head = 2000;  // the lines of a web page above its game
    static constexpr std::size_t longest_prose = 200;       // in bytes

    void read_line() {
        const auto line = lines_.next();
        if (!line) {
            if (comment_) abandon_comment();
            close_game();
            refuse_prose();
            ended_ = true;
        } else if (!*line) {
            if (!game_ || !game_->shape().tagged) open_game(longest_title);
            game_->fail(lines_.number(), line->error().message);
            if (!game_->shape().tagged) close_game();
        } else if (const std::string plain = plain_punctuation(**line); is_blank(plain)) {
            after_blank_ = true;
        } else {
            read_text(**line, std::string_view{plain}.substr(plain.find_first_not_of(" \t")));
            after_blank_ = false;
        }
        if (!game_) return;
        if (game_->shape().ended && !comment_) return close_game();
        push(game_->take_fault());
    }

    static bool is_blank(std::string_view text) { return text.find_first_not_of(" \t,;\"") == std::string_view::npos; }

    void read_text(std::string_view text, std::string_view plain) {
        if (comment_ && ends_stray_comment(text, plain)) abandon_comment();
        if (comment_) return continue_comment(text);
        if (plain.starts_with('%') || plain.starts_with('#') || plain.starts_with("//")) return;
        const auto page_foot = gold_token_ ? to_lower(plain).find("quick jump") : std::string::npos;
        if (page_foot != std::string::npos) text = plain.substr(0, page_foot);

        if (auto position = in_page_foot_ || plain.starts_with(';') ? std::nullopt : find_position(text)) {
            return add_position(*position);
        }
        RecordLine line = lex_without_label(text);
        in_page_foot_ = in_page_foot_ && !line.gold_token;
        if (in_page_foot_) return;
        gold_token_ = gold_token_ || line.gold_token;
        if (is_prose(line, game_ ? &game_->shape() : nullptr)) {
            add_prose(text);
        } else {
            if (starts_unnumbered_game(line)) close_game();
            add_tokens(line);
        }
        if (page_foot != std::string::npos) {
            close_game();
            prose_.clear();
            in_page_foot_ = true;
        }
    }

    // A forgotten } must not swallow the games after it.
    [[nodiscard]] bool ends_stray_comment(std::string_view text, std::string_view plain) const {
        if (plain.starts_with('[')) {
            const auto tokens = lex_record_line(text).tokens;
            return !tokens.empty() && tokens[0].kind == Kind::tag &&
                   (after_blank_ || to_lower(tokens[0].text) == "event");
        }
        if ((game_ && game_->shape().tagged) || plain.find('}') < plain.find('{')) return false;
        return (after_blank_ && plain.starts_with("1.")) || find_position(text).has_value();
    }

    void abandon_comment() {
        if (!game_) open_game(longest_title);
        game_->fail(comment_line_, "the comment that opens here is never closed with }");
        comment_.reset();
        close_game();
    }

    void continue_comment(std::string_view text) {
        const auto close = text.find('}');
        if (comment_->size() <= max_record_bytes) comment_->append(" ").append(text.substr(0, close));
        if (close == std::string_view::npos) return;
        RecordLine line = lex_record_line(text.substr(close + 1));
        line.tokens.insert(line.tokens.begin(), {Kind::comment, std::move(*comment_)});
        add_tokens(line);
    }

    void add_prose(std::string_view text) {
        if (prose_.size() == longest_page_head) {
            close_game();
            refuse_prose();
        }
        const std::string words = join_words(split_words(printable(text)));
        std::size_t size = std::min(words.size(), longest_prose);
        while (size < words.size() && (words[size] & 0xC0) == 0x80) ++size;  // keep a character whole
        prose_.push_back({lines_.number(), words.substr(0, size)});
        if (last_position_line_ != 0 && lines_.number() == last_position_line_ + 1) {
            refuse_prose();  // it stands where the next position should
            ++last_position_line_;
        }
    }

    void refuse_prose() {
        for (const Prose& prose : std::exchange(prose_, {})) {
            push(Entry{prose.line, Error{fmt::format("{} is neither a position nor a game; start a remark with #",
                                                     quote(prose.text))}});
        }
    }

    void add_position(const PositionLine& position) {
        const RecordLine turns = lex_record_line(position.moves);
        const auto is_comment = [](const RecordToken& token) { return token.kind == Kind::comment; };
        last_position_line_ = lines_.number();
        if (position.setup && !std::all_of(turns.tokens.begin(), turns.tokens.end(), is_comment)) {
            open_game(seen_entry_ ? 0 : longest_title);
            game_->set_up(*position.setup);
            for (const RecordToken& token : turns.tokens) {
                game_->add(token.kind == Kind::tag ? RecordToken{Kind::word, token.text} : token, lines_.number());
            }
            return close_game();
        }
        close_game();
        // In a list of positions, text further down is more likely a damaged entry than a title.
        if (seen_entry_ || prose_.size() > longest_title) refuse_prose();
        const std::size_t title_line = prose_.empty() ? 0 : prose_.front().line;
        prose_.clear();
        opening_comment_.clear();
        if (!position.setup) return push(Entry{lines_.number(), position.setup.error(), true, title_line});
        Record record{Game{rules_, *position.setup}};
        if (!turns.tokens.empty()) record.notes[0].comment = turns.tokens.front().text;
        push(Entry{lines_.number(), std::move(record), true, title_line});
    }

    // Turns without numbers: an empty line parts games, and so does a line of turns that cannot go on from the last.
    bool starts_unnumbered_game(const RecordLine& line) {
        if (!game_ || game_->shape().tagged || game_->shape().turns == 0 || line.tokens.empty()) return false;
        const GameBuilder::Shape& shape = game_->shape();
        const RecordToken& first = line.tokens.front();
        const TokenCounts counts = count_tokens(line);
        if (first.kind != Kind::turn || first.is_numeric() || first.text.size() != 2 || counts.numbers > 0)
            return false;
        if (!shape.numbered && (after_blank_ || game_for_each_line_ || !prose_.empty())) return true;
        const bool one_line = !shape.numbered && shape.turns > 2 && shape.last_turn_line == game_->first_line();
        if (counts.lettered_turns <= 2 || (!one_line && !after_blank_)) return false;
        GameBuilder trial = *game_;
        for (const RecordToken& token : line.tokens) trial.add(token, 0);
        trial.play_pending();
        game_for_each_line_ = game_for_each_line_ || (one_line && trial.failed());
        return trial.failed();
    }

    [[nodiscard]] bool starts_game(const RecordToken& token, bool leads_line) const {
        if (!game_) return true;
        const GameBuilder::Shape& shape = game_->shape();
        if (token.kind == Kind::tag || token.kind == Kind::broken_tag) {
            const bool repeated = game_->has_tag(token.text) && (after_blank_ || to_lower(token.text) == "event");
            return shape.move_text || repeated;
        }
        if (token.kind != Kind::number || token.number != 1 || token.is_continuation()) {
            return shape.ended && (token.kind == Kind::turn || token.kind == Kind::number);
        }
        return shape.ended || (shape.turns > 0 && (shape.depth == 0 || (leads_line && after_blank_ && !shape.tagged)));
    }

    void add_tokens(RecordLine& line) {
        const bool lettered_line = count_tokens(line).lettered_turns > 0;
        bool after_number = false;
        for (RecordToken& token : line.tokens) {
            // Among lettered points, a bare number is a move number without its dot.
            const bool lettered = lettered_line || (game_ && game_->shape().lettered);
            if (token.kind == Kind::turn && token.number > 0 && lettered && !after_number) {
                token = {Kind::number, token.text + ".", {}, token.number};
            }
            after_number = token.kind == Kind::number;
            add_token(token, &token == line.tokens.data(), line.gold_token);
        }
        comment_ = std::move(line.open_comment);
        comment_line_ = lines_.number();
    }

    void add_token(const RecordToken& token, bool leads_line, bool gold_token) {
        if (!game_ && token.kind == Kind::result) return;
        if (!game_ && token.kind == Kind::comment) {
            opening_comment_ = token.text;
            return;
        }
        if (starts_game(token, leads_line)) {
            open_game(gold_token ? longest_page_head : longest_title);
        } else if (game_->shape().ended && token.kind != Kind::comment) {
            return;  // such as "1-0 (on time)"
        } else if (!prose_.empty() && token.kind != Kind::comment) {
            game_->play_pending();
            game_->fail(prose_.front().line, fmt::format("{} stands inside a game and is not a turn; put remarks in "
                                                         "{{braces}}",
                                                         quote(prose_.front().text)));
            prose_.clear();
        }
        game_->add(token, lines_.number());
    }

    void open_game(std::size_t title_lines) {
        close_game();
        if (prose_.size() > title_lines) refuse_prose();
        game_.emplace(rules_, lines_.number());
        if (!prose_.empty()) game_->set_title(prose_.size() > longest_title ? "" : prose_[0].text, prose_[0].line);
        prose_.clear();
        game_->add({Kind::comment, std::exchange(opening_comment_, {})}, lines_.number());
    }

    void close_game() {
        if (game_) push(game_->finish());
        game_.reset();
    }

    void push(std::optional<Entry> entry) {
        if (!entry) return;
        ready_.push_back(std::move(*entry));
        seen_entry_ = true;
    }

    LineSource lines_;
    Rules rules_;
    std::deque<Entry> ready_;
    std::optional<GameBuilder> game_;
    std::vector<Prose> prose_;
    std::optional<std::string> comment_;  // still open at the end of the last line
    std::size_t comment_line_ = 0;
    std::string opening_comment_;
    std::size_t last_position_line_ = 0;
    bool after_blank_ = false;
    bool seen_entry_ = false;
    bool game_for_each_line_ = false;
    bool gold_token_ = false;
    bool in_page_foot_ = false;  // of a GoldToken page, from "Quick Jump" on
    bool ended_ = false;
};

RecordReader::RecordReader(std::istream& input, const Rules& rules) : parser_(std::make_unique<Parser>(input, rules)) {}

RecordReader::~RecordReader() = default;

std::optional<Entry> RecordReader::next() { return parser_->next(); }

std::vector<Entry> read_entries(std::string_view text, const Rules& rules) {
    std::istringstream input{std::string{text}};
    RecordReader reader{input, rules};
    std::vector<Entry> entries;
    while (auto entry = reader.next()) entries.push_back(std::move(*entry));
    return entries;
}

}  // namespace merel
