#include <algorithm>
#include <array>
#include <utility>

#include "protocol/record/list_reader.hpp"
#include "protocol/record/readers.hpp"

namespace merel {
namespace {

using TextToken = RecordToken::Kind;

constexpr std::string_view cell_marks = "\t|;,";

// "Name = value" as in Sanmill's feedback, or "setoption name Name value value" as in a script for an engine.
std::optional<Tag> parse_setting(std::string_view line) {
    const auto equals = line.find('=');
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

// A line of turns, without the label before them and the cells of notes after them, which become a comment.
struct TurnLine {
    RecordLine turns;
    bool is_item = false;  // so marked, and long enough to be a game

    explicit TurnLine(std::string_view text) : turns(lex_record_line(text)) {
        if (turns.tags > 0 || turns.gold_token ||
            (turns.words == 0 && (turns.turns == 0 || turns.numerals == 0) && text.find_first_of(":#") == text.npos))
            return;
        std::size_t begin = text.npos;
        std::size_t end = 0;
        for (std::size_t at = 0, next = 0; at < text.size(); at = next + 1) {
            next = text.find_first_of(begin == text.npos ? "\t|;,:{(" : "\t|;,{(", at);
            if (next == text.npos || text[next] == '{' || text[next] == '(') next = text.size();
            const RecordLine cell = lex_record_line(text.substr(at, next - at));
            if (cell.turns == 0 || (cell.words > 0 && cell.numbers == 0) || text.substr(next).starts_with(':'))
                continue;
            begin = std::min(begin, at);
            end = next;
        }
        if (begin == text.npos) return;
        const RecordLine before = lex_record_line(text.substr(0, begin));
        const RecordLine after = lex_record_line(text.substr(end));
        const std::size_t count = lex_record_line(text.substr(begin, end - begin)).turns;
        const bool has_colon = begin > 0 && text[begin - 1] == ':';
        const bool has_label = (before.words + before.turns > 0 || text.starts_with('#')) && before.numbers == 0 &&
                               (count > 1 || has_colon);
        // With a comma it may as well be a sentence, and after one turn a slip.
        const bool is_row = text.substr(end).starts_with('\t') || count > 2 || before.numbers + before.numerals > 0;
        const bool is_slip =
            after.words == 1 && (count == 1 || (text.size() - end <= 4 && is_ascii_digit(text.back())));
        const bool has_note = after.words + after.numerals > 0 && after.numbers == 0 && is_row && !is_slip;
        if (!has_label && !has_note) return;
        const std::size_t start = has_label ? begin : 0;
        turns = lex_record_line(text.substr(start, has_note ? end - start : text.npos));
        if (has_note) turns.tokens.push_back({TextToken::comment, std::string{text.substr(end + 1)}});
        // "Round 2: b4 d2" may label a part of a game, but "Main line: d6 f4" and "Game 2: b4 d2" do not.
        const bool names_game =
            has_label && (before.numerals + before.numbers == 0 || to_lower(text).find("game") == 0);
        is_item = count > (names_game ? 1U : 2U);
    }
};

// Whether the line is written for people, though it may name points. `game` is null between games.
bool is_prose(const RecordLine& line, const GameBuilder::Shape* game) {
    if (line.tokens.empty() || line.tags > 0 || line.gold_token || (game != nullptr && game->depth > 0)) return false;
    const RecordToken& first = line.tokens.front();
    const TextToken last = line.tokens.back().kind;
    if (first.kind == TextToken::comment || first.kind == TextToken::result) return false;
    // PlayOK's points are numbers, which only move numbers tell from other figures.
    if (line.words == 0)
        return game == nullptr && line.turns == 0 && first.kind != TextToken::number &&
               (first.kind != TextToken::turn || first.is_numeric());
    const bool has_turns = game != nullptr && game->turns > 0;
    if (first.kind == TextToken::word) return line.words >= line.turns || (has_turns && line.words > 1);
    if (first.kind == TextToken::number)
        return line.words > line.turns + line.numerals && (game == nullptr || first.number <= game->number);
    if (line.turns == 0) return game == nullptr || !game->numeric;
    // "b6 looks wrong to me"
    const bool breaks_numbers =
        has_turns && game->number && line.numbers + line.numerals == 0 && last != TextToken::result;
    return breaks_numbers || last == TextToken::glyph || line.words > std::max<std::size_t>(line.turns - 1, 1);
}

// Takes the words off the end of a line of turns: any after a result, or else several, since one may be a slip.
// Returns them, unless they follow a result and name nothing that could be played.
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
        if (rest.words <= std::max<std::size_t>(rest.turns, 1) || rest.numbers > 0) return {};
        tokens.erase(end, tokens.end() - (tokens.back().kind == TextToken::result ? 1 : 0));
        return remark;
    }
    if (end[1].kind == TextToken::number || end[1].is_tag()) return {};
    const bool says_more = rest.turns > 0 || end[1].kind == TextToken::turn || find_position(remark);
    tokens.erase(end + 1, tokens.end());
    return says_more ? remark : "";
}

bool starts_with_move(const RecordLine& line, int number) {
    return !line.tokens.empty() && line.tokens[0].kind == TextToken::number && line.tokens[0].number == number;
}

// Each line is a remark, a setting, a position, move text or prose.
class TextReader : public KindReader {
public:
    TextReader(EntryQueue& entries, StatedRules& rules, std::optional<InputFormat> format)
        : entries_(entries),
          given_(rules),
          rules_(rules),
          games_(entries, rules, format),
          is_told_(format.has_value()) {}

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
        if (line.fault || line.is_gap || continue_comment(line) || read_remark(line)) return 1;
        if (is_plain_position(line.text) && read_position(line.text, line.number)) return 1;
        // As text, JSON would be a comment, and a table would lose its rules.
        const bool in_pgn = has_tags() && !(line.after_gap && games_.shape()->move_text);
        if (!is_told_ && !in_pgn && (opens_json(lines) || (find_header(lines) && lines.peek_below() != nullptr)))
            return 0;

        const bool may_be_row = !has_tags() && line.text.find_first_of(cell_marks) < line.text.rfind('"') &&
                                line.text.find('{') == std::string::npos;
        const std::string text = may_be_row ? lines.peek_row(cell_marks) : line.text;
        const auto count = static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
        // A GoldToken page has a foot, as well as a head.
        const auto foot = gold_token_ ? to_lower(text).find("quick jump") : std::string::npos;
        read_text(text.substr(0, foot), lines);
        if (foot != std::string::npos) games_.close_game();
        in_page_foot_ = in_page_foot_ || foot != std::string::npos;
        return count;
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

    void read_text(std::string_view text, LineQueue& lines) {
        const InputLine& line = *lines.peek();
        auto [turns, is_item] = TurnLine{text};
        in_page_foot_ = in_page_foot_ && turns.turns == 0;
        const bool is_plain_turns = turns.words == 0 && turns.turns + turns.tags > 0 && text.size() < 24;
        if (in_page_foot_ ||
            (turns.tags == 0 && !is_plain_turns && (read_setting(line) || read_position(text, line.number))))
            return;
        gold_token_ = gold_token_ || turns.gold_token;
        const std::string heading = turns.turns == 0 ? squeezed_name(text) : "";
        in_column_ = in_column_ || heading == "moves" || heading == "game" || heading == "opening";
        if (is_prose(turns, games_.shape())) return read_prose(text, line.number);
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
        is_item = is_item || (turns.turns > 2 && (in_column_ || line.plain.starts_with("- ")));
        games_.read(std::move(turns), line, is_item);
        if (!remark.empty()) read_prose(remark, line.number);
    }

    bool continue_comment(const InputLine& line) {
        if (!comment_) return false;
        // A forgotten } must not swallow the games after it.
        const bool may_end = !has_tags() && line.plain.find('}') >= line.plain.find('{');
        if (line.starts_with_tag()
                ? line.after_gap || to_lower(line.plain).starts_with("[event")
                : may_end && ((line.after_gap && line.plain.starts_with("1.")) || find_position(line.text))) {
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
        const bool is_script = line.plain.find('=') == std::string::npos;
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
        if (entries_.seen_entry()) report_prose();
        GameBuilder{entries_, rules_, line}.finish(*position);
        // Further cells may be positions too, but not so many that looking for them takes long.
        for (int count = 1; (position = find_position(position->notes)); ++count) {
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
        if (entries_.prose().lines == longest_page_head) {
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
    void report_prose() { entries_.report_prose(entries_.last_was_game() || (is_markdown_ && entries_.seen_entry())); }

    EntryQueue& entries_;
    const StatedRules given_;
    StatedRules& rules_;
    ListReader games_;
    bool is_told_;
    std::optional<Notice> comment_;   // that is open: its line and its text
    std::size_t under_position_ = 0;  // the line right under the last one
    std::size_t waiting_rule_ = 0;    // the line of the first rule that no entry has followed yet
    bool in_settings_ = false;
    bool is_markdown_ = false;
    bool in_column_ = false;  // under a heading such as "moves"
    bool gold_token_ = false;
    bool in_page_foot_ = false;
};

}  // namespace

std::unique_ptr<KindReader> make_text_reader(EntryQueue& entries, StatedRules& rules,
                                             std::optional<InputFormat> format) {
    return std::make_unique<TextReader>(entries, rules, format);
}

bool starts_text_entry(const InputLine& line) {
    if (line.is_gap || line.is_remark() || parse_setting(line.plain)) return false;
    const RecordLine turns = TurnLine{line.text}.turns;
    return turns.open_comment || find_position(line.text) ||
           (turns.tags + turns.turns + turns.numerals > 0 && !is_prose(turns, nullptr));
}

}  // namespace merel
