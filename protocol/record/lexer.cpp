#include "protocol/record/lexer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/notation/notation.hpp"
#include "protocol/text/unicode.hpp"
#include "protocol/text/words.hpp"

namespace merel {
namespace {

using TokenKind = RecordToken::Kind;

constexpr std::string_view digit_set = "0123456789";
constexpr std::string_view word_ends = " \t,;/|\"()[]";

bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }
bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

template <typename List>
bool is_among(std::string_view word, const List& list) {
    return std::find(list.begin(), list.end(), word) != list.end();
}

// Reads move text: what lies between tags and comments.
class MoveTextScanner {
public:
    MoveTextScanner(std::string_view text, RecordLine& line)
        : text_(plain_punctuation(text)), lower_(to_lower(text_)), line_(line) {}

    void run() {
        while (at_ < lower_.size()) {
            if (take_result() || take_move_number() || take_capture() || take_turn() || take_ring_move()) continue;
            if (!take_sign()) take_word();
        }
    }

private:
    [[nodiscard]] char peek(std::size_t at) const { return at < lower_.size() ? lower_[at] : '\n'; }
    [[nodiscard]] bool has(std::size_t at, std::string_view text) const {
        return lower_.compare(at, text.size(), text) == 0;
    }
    [[nodiscard]] std::size_t skip(std::size_t at, std::string_view set) const {
        return std::min(lower_.find_first_not_of(set, at), lower_.size());
    }
    [[nodiscard]] bool is_boundary(std::size_t at) const {
        return !is_ascii_letter(peek(at)) && !is_ascii_digit(peek(at)) && static_cast<unsigned char>(peek(at)) < 0x80;
    }
    [[nodiscard]] int value_of(std::size_t from, std::size_t to) const {
        return to - from > 6 ? 999'999 : std::stoi(lower_.substr(from, to - from));
    }

    // The end of the point that starts at `at`, or `at` itself. Any letter will do: "h9" is a faulty turn, not a word.
    [[nodiscard]] std::size_t end_of_point(std::size_t at, bool numeric) const {
        if (numeric) return skip(at, digit_set);
        return is_ascii_letter(peek(at)) && peek(at) != 'x' && is_ascii_digit(peek(at + 1)) ? at + 2 : at;
    }

    // Dates and times belong to titles.
    [[nodiscard]] bool at_date() const {
        const std::size_t first = skip(at_, digit_set);
        const std::size_t second = skip(first + 1, digit_set);
        if (first == at_ || second <= first + 1) return false;
        if (peek(first) == ':') return true;
        return std::string_view{"./-"}.find(peek(first)) != std::string_view::npos && peek(second) == peek(first) &&
               is_ascii_digit(peek(second + 1));
    }

    bool emit(TokenKind kind, std::string text, std::size_t end, int number = 0) {
        if (kind != TokenKind::turn && kind != TokenKind::capture) side_.reset();
        line_.tokens.push_back({kind, std::move(text), {}, number, side_});
        at_ = end;
        return true;
    }

    bool take_result() {
        if (peek(at_) == '*' && peek(at_ + 1) != '*') return emit(TokenKind::result, "*", at_ + 1);
        constexpr std::array<std::array<std::string_view, 3>, 4> results{
            {{"1/2", "1/2", "1/2-1/2"}, {"0.5", "0.5", "1/2-1/2"}, {"1", "0", "1-0"}, {"0", "1", "0-1"}}};
        for (const auto& [white, black, result] : results) {
            if (!has(at_, white)) continue;
            const std::size_t dash = skip(at_ + white.size(), " ");
            if (peek(dash) != '-' && peek(dash) != ':') continue;
            const std::size_t second = skip(dash + 1, " ");
            if (has(second, black) && is_boundary(second + black.size())) {
                return emit(TokenKind::result, std::string{result}, second + black.size());
            }
        }
        return false;
    }

    bool take_move_number() {
        const std::size_t end = skip(at_, digit_set);
        if (end == at_ || at_date()) return false;
        const int number = value_of(at_, end);
        const std::size_t next = skip(end + 1, " \t");
        if ((peek(end) == ')' || peek(end) == ':') && end_of_point(next, false) != next) {
            return emit(TokenKind::number, std::to_string(number) + ".", next, number);
        }
        if (peek(end) != '.') return false;
        const std::size_t last = skip(end, ". \t");
        const bool black = std::count(lower_.begin() + end, lower_.begin() + last, '.') > 1;
        return emit(TokenKind::number, std::to_string(number) + (black ? "..." : "."), last, number);
    }

    bool take_capture() {
        for (const std::string_view verb : {"x", "takes", "take"}) {
            if (!has(at_, verb)) continue;
            const std::size_t start = skip(at_ + verb.size(), " ");
            const std::size_t end = end_of_point(start, is_ascii_digit(peek(start)));
            if (end == start || (!is_boundary(end) && peek(end) != 'x')) continue;
            return emit(TokenKind::capture, "x" + lower_.substr(start, end - start), end);
        }
        return false;
    }

    bool take_turn() {
        const bool numeric = is_ascii_digit(peek(at_));
        std::size_t end = end_of_point(at_, numeric);
        if (end == at_ || at_date()) return false;
        std::string turn = lower_.substr(at_, end - at_);
        int number = numeric ? value_of(at_, end) : 0;
        const std::size_t link = skip(end, " ");
        const bool linked = peek(link) == '-' || peek(link) == '>';
        const std::size_t second = linked ? skip(link, "-> ") : end;
        if (const std::size_t last = end_of_point(second, numeric); last != second) {
            turn.append("-").append(lower_, second, last - second);
            end = last;
            number = 0;
        }
        if (!is_boundary(end) && peek(end) != 'x') return false;
        // "d6-" is half a turn, but old Sanmill lists have "d6-/xb4".
        if (peek(end) == '-' && !has(end, "-/x") && !has(end, "-x")) return false;
        return emit(TokenKind::turn, std::move(turn), end, number);
    }

    // The end of the "(1,7)" or "(1, 7)" that starts at `at`; else 0.
    [[nodiscard]] std::size_t end_of_ring_point(std::size_t at) const {
        if (peek(at) != '(' || !is_ascii_digit(peek(at + 1)) || peek(at + 2) != ',') return 0;
        const std::size_t point = skip(at + 3, " ");
        return is_ascii_digit(peek(point)) && peek(point + 1) == ')' ? point + 2 : 0;
    }
    [[nodiscard]] bool at_ring_point(std::size_t at) const { return end_of_ring_point(at) != 0; }

    // Ring 1 is the inner one, and its point 1 the top middle. Empty if there is no such point.
    [[nodiscard]] std::string ring_point(std::size_t at) const {
        const int ring = peek(at + 1) - '0';
        const int point = peek(end_of_ring_point(at) - 2) - '0';
        if (ring < 1 || ring > 3 || point < 1 || point > 8) return {};
        return std::string{to_text(point_at((3 - ring) * 8 + point % 8))};
    }

    // Sanmill's older moves: (1,7) places, (1,7)->(1,8) slides and -(2,3) captures.
    bool take_ring_move() {
        const bool capture = peek(at_) == '-';
        const std::size_t first = at_ + (capture ? 1 : 0);
        if (!at_ring_point(first)) return false;
        const std::size_t arrow = skip(end_of_ring_point(first), " ");
        const bool slide = !capture && has(arrow, "->") && at_ring_point(skip(arrow + 2, " "));
        const std::size_t last = slide ? skip(arrow + 2, " ") : first;
        const std::size_t end = end_of_ring_point(last);
        if (ring_point(first).empty() || ring_point(last).empty()) {
            return emit(TokenKind::word, text_.substr(at_, end - at_), end);
        }
        if (capture) return emit(TokenKind::capture, "x" + ring_point(first), end);
        return emit(TokenKind::turn, ring_point(first) + (slide ? "-" + ring_point(last) : ""), end);
    }

    bool take_sign() {
        const char sign = peek(at_);
        if (sign == '(') return emit(TokenKind::open_variation, "(", at_ + 1);
        if (sign == ')') return emit(TokenKind::close_variation, ")", at_ + 1);
        if (sign == '$' && is_ascii_digit(peek(at_ + 1))) {
            const std::size_t end = skip(at_ + 1, digit_set);
            return emit(TokenKind::glyph, "$", end, value_of(at_ + 1, end));
        }
        // In "e3,?,c4" it stands for a turn that nobody remembers.
        if (at_ > 0 && (has(at_ - 1, ",?,") || has(at_ - 1, ";?;"))) return false;
        if (sign == '!' || sign == '?') {
            constexpr std::array<std::string_view, 6> glyphs{"!", "?", "!!", "??", "!?", "?!"};
            const std::size_t end = skip(at_, "!?");
            const std::string marks = lower_.substr(at_, std::min<std::size_t>(2, end - at_));
            return emit(TokenKind::glyph, "$", end,
                        std::find(glyphs.begin(), glyphs.end(), marks) - glyphs.begin() + 1);
        }
        std::size_t end = skip(at_, sign == '*' ? "*" : " \t,;/|\"'`[].:-+=#_>");
        if (end > at_ + 1 && peek(end - 1) == '-' && at_ring_point(end)) --end;
        return std::exchange(at_, end) != end;
    }

    void take_word() {
        constexpr std::array<std::string_view, 19> fillers{
            "white", "black",  "win",     "wins",     "won",   "lose",  "loses", "lost",   "draw", "drawn",
            "move",  "resign", "resigns", "resigned", "moves", "place", "to",    "result", "turn"};
        line_.gold_token = line_.gold_token || has(at_, "place to ");
        const std::size_t end = std::min(lower_.find_first_of(word_ends, at_ + 1), lower_.size());
        std::string word = lower_.substr(at_, end - at_);
        word.erase(word.find_last_not_of(".:!") + 1);
        // In "d6 White a7 Black" the names follow their turns.
        const bool follows = !line_.tokens.empty() && line_.tokens.back().kind == TokenKind::turn && !side_;
        side_ = follows ? std::nullopt : side_named(word);
        if (!is_among(word, fillers)) emit(TokenKind::word, text_.substr(at_, end - at_), end);
        at_ = end;
    }

    std::string text_;
    std::string lower_;
    RecordLine& line_;
    std::size_t at_ = 0;
    std::optional<Side> side_;  // as in "Black: a7"
};

std::size_t length_of_quote(std::string_view text) {
    for (const std::string_view mark : {"\"", "\u201C", "\u201D", "\u201E"}) {
        if (text.starts_with(mark)) return mark.size();
    }
    return 0;
}

std::string_view after_blanks(std::string_view text) {
    while (true) {
        text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
        if (!text.starts_with("\u00A0")) return text;
        text.remove_prefix(2);
    }
}

// Reads up to the closing quote and bracket. Few writers escape quotes, so only one before the bracket closes.
std::optional<std::string> take_tag_value(std::string_view& rest, bool straight) {
    std::string value;
    for (std::size_t at = 0; at < rest.size(); ++at) {
        const std::string_view here = rest.substr(at);
        if (here != "\\\"]" && (here.starts_with("\\\"") || here.starts_with("\\\\"))) {
            value += rest[++at];
            continue;
        }
        if (const std::size_t mark = length_of_quote(here); mark != 0) {
            const std::string_view after = after_blanks(here.substr(mark));
            if (after.starts_with(']') && (mark == 1 || !straight || after == "]")) {
                rest = after.substr(1);
                return value;
            }
        }
        value += rest[at];
    }
    return std::nullopt;
}

// `rest` starts with a bracket. None, with `rest` as it was, if that opens no tag.
std::optional<RecordToken> take_tag(std::string_view& rest) {
    constexpr std::array<std::string_view, 13> known{"event",   "site",   "date",     "round", "white",
                                                     "black",   "result", "fen",      "setup", "gametype",
                                                     "variant", "flying", "nmoverule"};
    std::string_view text = after_blanks(rest.substr(1));
    const auto* const name_end = std::find_if_not(text.begin(), text.end(), [](char c) {
        return is_ascii_letter(c) || is_ascii_digit(c) || c == '_' || c == '-';
    });
    const std::string name{text.begin(), name_end};
    text = after_blanks(text.substr(name.size()));
    if (name.empty() || !is_ascii_letter(name.front())) return std::nullopt;

    std::optional<std::string> value;
    if (const std::size_t mark = length_of_quote(text); mark != 0) {
        text.remove_prefix(mark);
        value = take_tag_value(text, mark == 1);
    } else if (!is_among(to_lower(name), known)) {
        return std::nullopt;
    } else if (const auto end = text.find(']'); end != std::string_view::npos) {
        value = text.substr(0, end);
        text.remove_prefix(end + 1);
    }
    if (!value) return RecordToken{TokenKind::broken_tag, std::string{std::exchange(rest, {})}};
    rest = text;
    return RecordToken{TokenKind::tag, name, std::move(*value)};
}

// A semicolon opens a comment, except in "1;d6;f4" and "1. d6 f4; 2. b4", where no words follow it up to the next one.
bool semicolon_separates(std::string_view line, std::size_t at, bool after_separator) {
    if (!after_separator && (at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t')) return false;
    RecordLine rest;
    MoveTextScanner{line.substr(at, line.find(';', at + 1) - at), rest}.run();
    return std::none_of(rest.tokens.begin(), rest.tokens.end(),
                        [](const RecordToken& token) { return token.kind == TokenKind::word; });
}

}  // namespace

bool RecordToken::is_numeric() const {
    return (kind == Kind::turn || kind == Kind::capture) && is_ascii_digit(text[kind == Kind::capture ? 1 : 0]);
}

std::optional<Side> side_named(std::string_view word) {
    if (word != "white" && word != "black") return std::nullopt;
    return word == "white" ? Side::white : Side::black;
}

RecordLine lex_record_line(std::string_view line) {
    RecordLine lexed;
    bool semicolons_separate = false;
    for (std::size_t at = 0; (at = line.find_first_of("{[;#", at)) != std::string_view::npos;) {
        const char mark = line[at];
        std::string_view rest = line.substr(at);
        if (mark == ';') semicolons_separate = semicolon_separates(line, at, semicolons_separate);
        auto tag = mark == '[' ? take_tag(rest) : std::nullopt;
        const bool mate_sign = mark == '#' && at > 0 && is_ascii_digit(line[at - 1]);
        if ((mark == ';' && semicolons_separate) || (mark == '[' && !tag) || mate_sign) {
            ++at;
            continue;
        }
        MoveTextScanner{line.substr(0, at), lexed}.run();
        at = 0;
        if (tag) {
            lexed.tokens.push_back(std::move(*tag));
            line = rest;
            continue;
        }
        const auto close = mark == '{' ? rest.find('}') : std::string_view::npos;
        std::string comment{rest.substr(0, close).substr(1)};
        if (mark == '{' && close == std::string_view::npos) {
            lexed.open_comment = std::move(comment);
        } else {
            lexed.tokens.push_back({TokenKind::comment, std::move(comment)});
        }
        line = close == std::string_view::npos ? std::string_view{} : rest.substr(close + 1);
    }
    MoveTextScanner{line, lexed}.run();
    return lexed;
}

}  // namespace merel
