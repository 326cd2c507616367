#include <algorithm>
#include <array>
#include <utility>

#include "protocol/record/game_splitter.hpp"
#include "protocol/record/readers.hpp"

namespace merel {
namespace {

using TextToken = RecordToken::Kind;

constexpr std::string_view cell_marks = "\t|;,";

bool starts_with_move(const RecordLine& line, int number) {
    return !line.tokens.empty() && line.tokens[0].kind == TextToken::number && line.tokens[0].number == number;
}

// From the first cell of turns to the end of the last; empty if there is none. A colon ends a label.
std::string_view cells_of_turns(std::string_view text) {
    std::size_t begin = text.size();
    std::size_t end = text.size();
    for (std::size_t at = 0, next = 0; at < text.size(); at = next + 1) {
        next = text.find_first_of(at < begin ? "\t|;,{(:" : "\t|;,{(", at);
        if (next == text.npos || text[next] == '{' || text[next] == '(') next = text.size();
        const RecordLine cell = lex_record_line(text.substr(at, next - at));
        const bool is_text = (cell.words > 0 && cell.numbers == 0) || text.substr(next).starts_with(':');
        if (cell.turns == 0 || is_text) continue;
        begin = std::min(begin, at);
        end = next;
    }
    return text.substr(begin, end - begin);
}

// "Name = value" as in Sanmill's feedback, "Rule: value", or "setoption name Name value value" as in a script.
std::optional<Tag> parse_setting(std::string_view line) {
    const auto colon = line.find(':');
    // Titles have colons too, and "Rules:" may head anything.
    const bool names_rule =
        colon < 50 && StatedRules::is_rule(line.substr(0, colon)) && squeezed_name(line.substr(0, colon)) != "rules";
    const auto equals = names_rule ? colon : line.find('=');
    if (equals == line.npos && !equals_ignoring_case(first_word(line), "setoption")) return std::nullopt;
    const auto all_words = split_words(line.substr(0, equals));
    Words words = all_words;
    if (take_word(words, "setoption")) take_word(words, "name");
    if (words.empty() || words[0].size() < 3 || (equals != line.npos && words.size() > 1)) return std::nullopt;
    const std::string name{std::exchange(words, words.subspan(1)).front()};
    take_word(words, "value");
    const std::string_view value = equals == line.npos ? text_of(words) : trimmed(line.substr(equals + 1));
    if (name.find_first_of("{[,;") != name.npos || lex_record_line(value).turns > 0 || find_position(value))
        return std::nullopt;
    return Tag{name, std::string{value}};
}

// Leaves out a label before the turns of `text`, and makes a comment of the cells after them. True if it did, and there
// are turns enough to be a game by themselves.
bool strip_cells(RecordLine& turns, std::string_view text) {
    const bool has_more =
        turns.words > 0 || (turns.turns > 0 && turns.numerals > 0) || text.find_first_of(":#") != text.npos;
    const std::string_view cells = has_more && turns.tags == 0 && !turns.gold_token ? cells_of_turns(text) : "";
    if (cells.empty()) return false;
    const std::string_view label = text.substr(0, cells.data() - text.data());
    const std::string_view note = text.substr(label.size() + cells.size());
    const RecordLine before = lex_record_line(label);
    const RecordLine after = lex_record_line(note);
    const std::size_t count = lex_record_line(cells).turns;

    const bool is_named = before.words + before.turns > 0 || label.starts_with('#');
    const bool has_label = is_named && before.numbers == 0 && (count > 1 || label.ends_with(':'));
    // After a comma, words may as well end a sentence; and one word may be a mistyped turn.
    const bool is_row = note.starts_with('\t') || count > 2 || before.numbers + before.numerals > 0;
    const bool is_slip = after.words == 1 && (count == 1 || (note.size() <= 4 && is_ascii_digit(note.back())));
    const bool has_note = after.words + after.numerals > 0 && after.numbers == 0 && is_row && !is_slip;
    if (!has_label && !has_note) return false;
    if (has_note) text.remove_suffix(note.size());
    turns = lex_record_line(text.substr(has_label ? label.size() : 0));
    if (has_note) turns.tokens.push_back({TextToken::comment, std::string{note.substr(1)}});
    // "Round 2: b4 d2" may label a part of a game, but "Main line: d6 f4" and "Game 2: b4 d2" do not.
    const bool names_game = has_label && (before.numerals == 0 || to_lower(label).starts_with("game"));
    return count > 2 || (count == 2 && names_game);
}

// Whether the line is written for people, though it may name points. `game` is null between games.
bool is_prose(const RecordLine& line, const GameBuilder::Shape* game) {
    if (line.tokens.empty() || line.tags > 0 || line.gold_token || (game != nullptr && game->depth > 0)) return false;
    const RecordToken& first = line.tokens.front();
    const TextToken last = line.tokens.back().kind;
    const bool has_turns = game != nullptr && game->turns > 0;
    if (first.kind == TextToken::comment || first.kind == TextToken::result) return false;
    if (first.kind == TextToken::word) return line.words >= line.turns || (has_turns && line.words > 1);
    if (first.kind == TextToken::number) {
        const bool is_next = game != nullptr && first.number > game->number;
        return is_next ? line.words > 1 && line.turns + line.numerals == 0 : line.words > line.turns + line.numerals;
    }
    // PlayOK's points are numbers, which only move numbers tell from other figures.
    if (first.is_numeric() && line.turns == 0) {
        const bool may_count = has_turns && static_cast<std::size_t>(first.number) <= game->turns + 1;
        return game == nullptr || (has_turns && !game->numeric && (line.words > 0 || !may_count));
    }
    if (line.words == 0)
        return first.kind == TextToken::close_variation ||
               (game == nullptr && first.kind != TextToken::turn && line.turns == 0);
    // "b6 looks wrong to me"
    const bool lacks_number = has_turns && game->number && line.numbers + line.numerals == 0;
    return line.turns == 0 || (lacks_number && last != TextToken::result) || last == TextToken::glyph ||
           (line.words > 1 && line.words >= line.turns);
}

// Takes the words off the end of a line of turns, but not a single one where a turn could stand, which may be
// mistyped. Returns them, unless they follow a result and name nothing that could be played.
std::string take_remark(RecordLine& line) {
    auto& tokens = line.tokens;
    const auto ends_turns = [](const RecordToken& token) {
        return token.kind == TextToken::word || token.kind == TextToken::result ||
               token.kind == TextToken::open_variation;
    };
    const auto end = std::ranges::find_if(tokens, ends_turns);
    const auto word = std::ranges::find(tokens, TextToken::word, &RecordToken::kind);
    if (word == tokens.end() || end == tokens.begin() || end->kind == TextToken::open_variation) return {};
    std::string remark = word->value;
    const RecordLine rest = lex_record_line(remark);
    if (end->kind == TextToken::word) {
        const auto move =
            std::ranges::find(std::reverse_iterator{end}, tokens.rend(), TextToken::number, &RecordToken::kind);
        const bool lacks_turn =
            move == tokens.rend() || std::ranges::count(move.base(), end, TextToken::turn, &RecordToken::kind) < 2;
        if (rest.words <= std::max<std::size_t>(rest.turns, lacks_turn ? 1 : 0) || rest.numbers > 0) return {};
        tokens.erase(end, tokens.end() - (tokens.back().kind == TextToken::result ? 1 : 0));
        return remark;
    }
    if (end[1].kind == TextToken::number || end[1].is_tag()) return {};
    const bool says_more = rest.turns > 0 || end[1].kind == TextToken::turn || find_position(remark);
    tokens.erase(end + 1, tokens.end());
    return says_more ? remark : "";
}

// Each line is a remark, a setting, a position, move text or prose.
class TextReader : public KindReader {
public:
    TextReader(EntryQueue& entries, StatedRules& rules, std::optional<InputFormat> format)
        : entries_(entries), given_(rules), rules_(rules), games_(entries, rules, format), format_(format) {}

    std::size_t read(LineQueue& lines) override {
        const InputLine& line = *lines.peek();
        is_markdown_ = is_markdown_ || line.is_fence();
        in_column_ = in_column_ && !line.plain.empty();
        if (line.fault) {
            // Only tags show where a game with such a line ends.
            if (!has_tags()) games_.close_game();
            games_.fail(line.number, line.fault->message);
            if (!has_tags()) games_.close_game();
        }
        if (line.fault || line.is_gap || continue_comment(line)) return 1;
        // In a list of positions, looking for another first saves most of the time.
        const bool is_listed = line.number == under_position_ && line.text.find_first_of("\"{[") == std::string::npos;
        if (is_listed && !line.is_remark() && read_position(line.text, line.number)) return 1;
        if (starts_other_kind(lines)) return 0;
        if (read_remark(line)) return 1;

        const bool may_be_row = !has_tags() && line.text.find_first_of(cell_marks) < line.text.rfind('"') &&
                                line.text.find('{') == std::string::npos;
        const std::string text = may_be_row ? lines.peek_row(cell_marks) : line.text;
        RecordLine turns = lex_record_line(text);
        const bool is_move_text = turns.words == 0 && turns.turns > 0 && turns.tokens.back().kind != TextToken::comment;
        const bool is_read =
            turns.tags == 0 && !is_move_text && (read_setting(line) || read_position(text, line.number));
        if (!is_read) read_turns(std::move(turns), text, lines);
        return std::ranges::count(text, '\n') + 1;
    }

    void finish() override {
        abandon_comment();
        games_.close_game();
        report_prose();
        if (waiting_rule_ != 0)
            entries_.refuse(waiting_rule_, "no game follows these settings; put them above the game that they are for");
    }

private:
    [[nodiscard]] bool has_tags() const { return games_.shape() != nullptr && games_.shape()->tagged; }

    [[nodiscard]] bool has_begun() const { return entries_.seen_entry || games_.shape() != nullptr; }

    // As text, JSON would be a comment, and a table would lose its rules.
    bool starts_other_kind(LineQueue& lines) {
        if (format_ == InputFormat::pgn || format_ == InputFormat::lines) return false;
        if (has_tags() && !(lines.peek()->after_gap && games_.shape()->move_text)) return false;
        if (!opens_json(lines)) {
            if (!find_header(lines, format_ == InputFormat::csv && !has_begun())) return false;
            // A remark after a game may look like a header, but has no entry under it.
            const std::string row = lines.peek_below() != nullptr ? lines.peek_below()->text : "";
            if (has_begun() && lex_record_line(row).turns == 0 && !find_position(row)) return false;
        }
        games_.close_game();
        end_settings();
        return true;
    }

    // In another program's log, some lines look like turns by chance.
    [[nodiscard]] bool is_log_line(const RecordLine& turns) const {
        return !format_ && !has_begun() && entries_.prose.with_turns.size() > 1 && turns.numbers + turns.tags == 0 &&
               turns.turns <= 3 && !turns.gold_token;
    }

    void read_turns(RecordLine turns, std::string_view text, LineQueue& lines) {
        const InputLine& line = *lines.peek();
        const bool is_item =
            strip_cells(turns, text) || (turns.turns > 2 && (in_column_ || line.plain.starts_with("- ")));
        const std::string heading = turns.turns + turns.tags == 0 ? squeezed_name(text) : "";
        in_column_ = in_column_ || heading == "moves" || heading == "game" || heading == "opening";
        if (is_prose(turns, games_.shape()) || is_log_line(turns)) return read_prose(text, line.number);
        if (turns.turns + turns.numerals + turns.tags > 0) end_settings();

        // "1. f4" under "1. c4" is Black's turn if move 2 follows, and otherwise the next of a list of openings.
        const bool may_reply =
            games_.shape() != nullptr && games_.shape()->turns == 1 && turns.turns == 1 && starts_with_move(turns, 1);
        if (may_reply && lines.peek(1) != nullptr && starts_with_move(lex_record_line(lines.peek(1)->text), 2))
            turns.tokens[0].text = "1...";
        if (line.number == under_position_ && turns.turns > 0 && turns.numbers == 0) {
            entries_.notify(line.number,
                            "these turns are taken as a game from the start; to play them from the position above, put "
                            "them on its line");
        }
        if (turns.open_comment) comment_ = {line.number, *turns.open_comment};
        const std::string remark = take_remark(turns);

        games_.read(std::move(turns), line, is_item);
        if (!remark.empty()) read_prose(remark, line.number);
    }

    bool continue_comment(const InputLine& line) {
        if (!comment_) return false;
        // A forgotten } must not swallow the games after it.
        const bool may_end = !has_tags() && line.plain.find('}') >= line.plain.find('{');
        const bool starts_pgn =
            line.starts_with_tag() && (line.after_gap || to_lower(line.plain).starts_with("[event"));
        if (starts_pgn || (may_end && ((line.after_gap && line.plain.starts_with("1.")) || find_position(line.text)))) {
            abandon_comment();
            return false;
        }
        const auto close = line.text.find('}');
        if (comment_->message.size() <= max_record_bytes) comment_->message.append(" ").append(line.text, 0, close);
        if (close == std::string::npos) return true;
        RecordLine rest = lex_record_line(std::string_view{line.text}.substr(close + 1));
        rest.tokens.insert(rest.tokens.begin(), {TextToken::comment, std::exchange(comment_, std::nullopt)->message});
        if (rest.open_comment) comment_ = {line.number, *rest.open_comment};
        games_.read(std::move(rest), line);
        return true;
    }

    void abandon_comment() {
        if (!comment_) return;
        games_.fail(std::exchange(comment_, std::nullopt)->line, std::string{open_comment_fault});
        games_.close_game();
    }

    bool read_remark(const InputLine& line) {
        if (!line.is_remark()) return false;
        if (!line.plain.starts_with("##")) return true;
        if (games_.shape() != nullptr && !games_.shape()->number && !games_.shape()->tagged) games_.close_game();
        if (find_position(line.plain))
            entries_.notify(line.number, "a heading is a remark, so its position is left out");
        return true;
    }

    bool read_setting(const InputLine& line) {
        constexpr std::array<std::string_view, 6> of_sanmill{"nmoverule",  "mayfly",    "maxstepsledtodraw",
                                                             "skilllevel", "shuffling", "aiislazy"};
        const auto setting = parse_setting(line.plain);
        if (!setting) return false;
        const bool is_script = equals_ignoring_case(first_word(line.plain), "setoption");
        const bool is_rule = StatedRules::is_rule(setting->name);
        const bool names_sanmill = !is_script && std::ranges::count(of_sanmill, to_lower(setting->name)) > 0;
        // "Event = Club night" is a title.
        if (!is_rule && !names_sanmill)
            return is_script || in_settings_ || setting->value.find(' ') == std::string::npos;
        games_.close_game();
        // A script's options add up, but each block of settings is whole.
        if (!std::exchange(in_settings_, true) && !is_script) rules_ = given_;
        if (is_rule && waiting_rule_ == 0) waiting_rule_ = line.number;
        if (names_sanmill) rules_.imply_sanmill();
        rules_.state(setting->name, setting->value, line.number);
        return true;
    }

    void end_settings() {
        rules_.settle();
        in_settings_ = false;
        waiting_rule_ = 0;
    }

    bool read_position(std::string_view text, std::size_t line) {
        auto position = find_position(text);
        if (!position) return false;
        games_.close_game();
        end_settings();
        if (entries_.seen_entry) report_prose();
        GameBuilder{entries_, rules_, line}.finish(*position);
        // Further cells may be positions too, but not so many that looking for them takes long.
        for (int count = 1; position->notes.size() > 6 && (position = find_position(position->notes)); ++count) {
            if (count == point_count) {
                entries_.refuse(line, "the line has too many positions; give each its own");
                break;
            }
            GameBuilder{entries_, rules_, line}.finish(*position);
        }
        under_position_ = line + 1;
        return true;
    }

    void read_prose(std::string_view text, std::size_t line) {
        games_.end_lines();
        if (entries_.prose.lines == longest_page_head) {
            games_.close_game();
            report_prose();
        }
        entries_.add_prose(line, text);
        // In a list of positions it stands where one should, and a script may be waiting for the answer.
        if (line != under_position_) return;
        entries_.report_prose(false);
        ++under_position_;
    }

    // Among positions, text is more likely a damaged entry than a remark.
    void report_prose() { entries_.report_prose(entries_.seen_entry && (!entries_.last_was_position || is_markdown_)); }

    EntryQueue& entries_;
    const StatedRules given_;
    StatedRules& rules_;
    GameSplitter games_;
    std::optional<InputFormat> format_;
    std::optional<Notice> comment_;   // that is open: its line and its text
    std::size_t under_position_ = 0;  // the line right under the last one
    std::size_t waiting_rule_ = 0;    // the line of the first rule that no entry has followed yet
    bool in_settings_ = false;
    bool is_markdown_ = false;
    bool in_column_ = false;  // under a heading such as "moves"
};

}  // namespace

std::unique_ptr<KindReader> make_text_reader(EntryQueue& entries, StatedRules& rules,
                                             std::optional<InputFormat> format) {
    return std::make_unique<TextReader>(entries, rules, format);
}

}  // namespace merel
