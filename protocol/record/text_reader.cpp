#include <algorithm>
#include <array>
#include <utility>

#include "protocol/record/list_reader.hpp"
#include "protocol/record/readers.hpp"
#include "protocol/record/text_line.hpp"

namespace merel {
namespace {

using TextToken = RecordToken::Kind;

constexpr std::string_view cell_marks = "\t|;,";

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
        // In a list of positions, looking for another first saves most of the time.
        const bool is_listed = line.number == under_position_ && line.text.find_first_of("\"{[") == std::string::npos;
        if (is_listed && read_position(line.text, line.number)) return 1;
        // As text, JSON would be a comment, and a table would lose its rules.
        const bool may_be_other = !is_told_ && !(has_tags() && (!line.after_gap || !games_.shape()->move_text));
        if (may_be_other && opens_json(lines)) return 0;

        const bool may_be_row = !has_tags() && line.text.find_first_of(cell_marks) < line.text.rfind('"') &&
                                line.text.find('{') == std::string::npos;
        std::string text = may_be_row ? lines.peek_row(cell_marks) : line.text;
        const auto count = static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
        // A GoldToken page has a foot, as well as a head.
        const auto foot = gold_token_ ? to_lower(text).find("quick jump") : std::string::npos;
        text.resize(std::min(foot, text.size()));
        RecordLine turns = lex_record_line(text);
        gold_token_ = gold_token_ || turns.gold_token;
        in_page_foot_ = in_page_foot_ && turns.turns == 0;
        if (in_page_foot_) return count;
        const bool is_move_text = turns.words == 0 && turns.turns > 0 && turns.tokens.back().kind != TextToken::comment;
        if (turns.tags == 0 && !is_move_text) {
            if (read_setting(line) || read_position(text, line.number)) return count;
            if (may_be_other && find_header(lines) && lines.peek_below() != nullptr) return 0;
        }
        read_turns(std::move(turns), text, lines);
        in_page_foot_ = foot != std::string::npos;
        if (in_page_foot_) games_.close_game();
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

    void read_turns(RecordLine turns, std::string_view text, LineQueue& lines) {
        const InputLine& line = *lines.peek();
        const bool is_item =
            strip_cells(turns, text) || (turns.turns > 2 && (in_column_ || line.plain.starts_with("- ")));
        const std::string heading = turns.turns + turns.tags == 0 ? squeezed_name(text) : "";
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
        if (entries_.seen_entry()) report_prose();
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
    RecordLine turns = lex_record_line(line.text);
    strip_cells(turns, line.text);
    return turns.open_comment || find_position(line.text) ||
           (turns.tags + turns.turns + turns.numerals > 0 && !is_prose(turns, nullptr));
}

}  // namespace merel
