#include "protocol/record/lexer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/notation/notation.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

using TokenKind = RecordToken::Kind;

constexpr std::string_view digit_set = "0123456789";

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
        return peek(at) == text[0] && lower_.compare(at, text.size(), text) == 0;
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
        if (first == at_ || !is_ascii_digit(peek(first + 1))) return false;
        const std::size_t second = skip(first + 1, digit_set);
        return peek(first) == ':' || (std::string_view{"./-"}.find(peek(first)) != std::string_view::npos &&
                                      peek(second) == peek(first) && is_ascii_digit(peek(second + 1)));
    }

    bool emit(TokenKind kind, std::string text, std::size_t end, int number = -1) {
        if (kind != TokenKind::turn && kind != TokenKind::capture) side_.reset();
        line_.tokens.push_back({kind, std::move(text), {}, number, side_});
        at_ = end;
        return true;
    }

    [[nodiscard]] bool follows_turn() const {
        return !line_.tokens.empty() && line_.tokens.back().kind == TokenKind::turn;
    }

    bool take_result() {
        if (peek(at_) == '*' && peek(at_ + 1) != '*') return emit(TokenKind::result, "*", at_ + 1);
        constexpr std::array<std::array<std::string_view, 3>, 4> results{
            {{"1/2", "1/2", "1/2-1/2"}, {"0.5", "0.5", "1/2-1/2"}, {"1", "0", "1-0"}, {"0", "1", "0-1"}}};
        for (const auto& [white, black, result] : results) {
            if (!has(at_, white)) continue;
            const std::size_t dash = skip(at_ + white.size(), " ");
            const std::size_t second = skip(dash + 1, " ");
            if ((peek(dash) == '-' || peek(dash) == ':') && has(second, black) && is_boundary(second + black.size())) {
                return emit(TokenKind::result, std::string{result}, second + black.size());
            }
        }
        return false;
    }

    bool take_move_number() {
        const std::size_t end = skip(at_, digit_set);
        if (end == at_ || at_date()) return false;
        const std::size_t next = skip(end + 1, ". \t");
        const bool is_marked = (peek(end) == ')' || peek(end) == ':') && end_of_point(next, false) != next;
        if (peek(end) != '.' && !is_marked) return false;
        const bool black = std::count(lower_.begin() + end, lower_.begin() + next, '.') > 1;
        return emit(TokenKind::number, std::to_string(value_of(at_, end)) + (black ? "..." : "."), next,
                    value_of(at_, end));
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
        const std::size_t link = skip(end, " ");
        const std::size_t second = peek(link) == '-' || peek(link) == '>' ? skip(link, "-> ") : end;
        const std::size_t last = end_of_point(second, numeric);
        const int number = numeric && last == second ? value_of(at_, end) : -1;
        if (last != second) {
            turn.append("-").append(lower_, second, last - second);
            end = last;
        }
        if (!is_boundary(end) && peek(end) != 'x') return false;
        // "d6-" is half a turn, but old Sanmill lists have "d6-/xb4".
        if (peek(end) == '-' && !has(end, "-/x") && !has(end, "-x")) return false;
        return emit(TokenKind::turn, std::move(turn), end, number);
    }

    // Takes "(1,7)" or "(1, 7)". Ring 1 is the inner one, and its point 1 the top middle. Empty if there is none.
    [[nodiscard]] std::string ring_point(std::size_t& at) const {
        const std::size_t second = skip(at + 3, " ");
        if (peek(at) != '(' || !is_ascii_digit(peek(at + 1)) || peek(at + 2) != ',' || peek(second + 1) != ')')
            return {};
        const int ring = peek(at + 1) - '0';
        const int point = peek(second) - '0';
        const std::size_t start = std::exchange(at, second + 2);
        if (ring < 1 || ring > 3 || point < 1 || point > 8) return text_.substr(start, at - start);
        return std::string{to_text(point_at((3 - ring) * 8 + point % 8))};
    }

    // Sanmill's older moves: (1,7) places, (1,7)->(1,8) slides and -(2,3) captures.
    bool take_ring_move() {
        if (peek(at_) != '(' && !has(at_, "-(")) return false;
        const bool capture = peek(at_) == '-';
        std::size_t end = at_ + (capture ? 1 : 0);
        const std::string first = ring_point(end);
        if (first.empty()) return false;
        line_.from_sanmill = true;
        if (capture) return emit(TokenKind::capture, "x" + first, end);
        if (!has(skip(end, " "), "->")) return emit(TokenKind::turn, first, end);
        end = skip(end, "-> ");
        const std::string second = ring_point(end);
        return emit(TokenKind::turn, first + "-" + second, end);
    }

    bool take_sign() {
        const char sign = peek(at_);
        if (sign == '(') return emit(TokenKind::open_variation, "(", at_ + 1);
        if (sign == ')') return emit(TokenKind::close_variation, ")", at_ + 1);
        if (sign == '$' && is_ascii_digit(peek(at_ + 1))) {
            const std::size_t end = skip(at_ + 1, digit_set);
            return emit(TokenKind::glyph, "$", end, value_of(at_ + 1, end));
        }
        if (sign == '!' || sign == '?') {
            constexpr std::array<std::string_view, 6> glyphs{"!", "?", "!!", "??", "!?", "?!"};
            const std::size_t end = skip(at_, "!?");
            const std::string marks = lower_.substr(at_, std::min<std::size_t>(2, end - at_));
            return emit(TokenKind::glyph, "$", end, std::ranges::find(glyphs, marks) - glyphs.begin() + 1);
        }
        // In "e3,,c4" and "e3,?,c4" a turn is missing.
        for (const std::string_view hole : {",,", ";;", ",?,", ";?;"}) {
            const std::size_t next = at_ + hole.size();
            if (has(at_, hole) && follows_turn() && !line_.tokens.back().is_numeric() &&
                end_of_point(next, false) != next)
                return emit(TokenKind::word, std::string{empty_cell_word}, next);
        }
        if (std::string_view{" \t\n\f,;/|\"'`[].:-+=#_>*"}.find(sign) == std::string_view::npos) return false;
        at_ = sign == '*' ? skip(at_, "*") : at_ + 1;
        return true;
    }

    void take_word() {
        constexpr std::array<std::string_view, 18> fillers{"white",   "black",    "win",   "wins",  "won",    "lose",
                                                           "loses",   "lost",     "draw",  "drawn", "move",   "resign",
                                                           "resigns", "resigned", "moves", "to",    "result", "turn"};
        constexpr std::size_t longest_remark = 200;
        line_.gold_token = line_.gold_token || has(at_, "place to ");
        const std::size_t end = std::min(lower_.find_first_of(" \t\n,;/|\"()[]", at_ + 1), lower_.size());
        std::string word = lower_.substr(at_, end - at_);
        word.erase(word.find_last_not_of(".:!") + 1);
        // In "d6 White a7 Black" the names follow their turns.
        side_ = follows_turn() && !side_ ? std::nullopt : side_named(word);
        if (std::ranges::count(fillers, word) == 0 && !has(at_, "place ")) {
            line_.tokens.push_back({TokenKind::word, text_.substr(at_, end - at_), text_.substr(at_, longest_remark)});
        }
        at_ = end;
    }

    std::string text_;
    std::string lower_;
    RecordLine& line_;
    std::size_t at_ = 0;
    std::optional<Side> side_;  // as in "Black: a7"
};

// `rest` starts with a bracket. None, with `rest` as it was, if that opens no tag.
std::optional<RecordToken> take_tag(std::string_view& rest) {
    std::string_view text = trimmed(rest.substr(1));
    const auto fits_name = [](char c) { return is_ascii_letter(c) || is_ascii_digit(c) || c == '_' || c == '-'; };
    const std::string name{text.begin(), std::ranges::find_if_not(text, fits_name)};
    if (name.empty() || !is_ascii_letter(name.front())) return std::nullopt;
    text = trimmed(text.substr(name.size()));
    if (!text.starts_with('"')) {
        // A word processor's quotes, or none. Other brackets are part of a label.
        const auto end = text.find_first_of("[]");
        const std::string value = plain_punctuation(text.substr(0, end));
        if (end == text.npos || text[end] != ']' || value.empty() ||
            (value.find('"') == value.npos && (name[0] > 'Z' || end + 1 < text.size())))
            return std::nullopt;
        rest = text.substr(end + 1);
        const std::size_t start = value.find('"') + 1;
        return RecordToken{TokenKind::tag, name, value.substr(start, value.rfind('"') - start)};
    }
    // Few writers escape quotes, so only one before the bracket closes.
    std::string value;
    for (std::size_t at = 1; at < text.size(); ++at) {
        const std::string_view here = text.substr(at);
        if (const auto next = here.find_first_not_of(' ', 1);
            here[0] == '"' && next != here.npos && here[next] == ']') {
            rest = here.substr(next + 1);
            return RecordToken{TokenKind::tag, name, std::move(value)};
        }
        if (here != "\\\"]" && (here.starts_with("\\\"") || here.starts_with("\\\\"))) ++at;
        value += text[at];
    }
    return RecordToken{TokenKind::broken_tag, std::string{std::exchange(rest, {})}};
}

bool is_next_move(const RecordLine& piece) {
    return piece.words == 0 && piece.turns > 0 && piece.tokens[0].kind == TokenKind::number;
}

// A semicolon opens a comment, except in "1;d6;f4" and "1. d6 f4; 2. b4", where no words follow it up to the next one.
// After a blank, as PGN writes a comment, it needs a move's number or a second semicolon as well.
bool semicolon_separates(std::string_view line, std::size_t at, bool after_separator) {
    const std::size_t end = line.find_first_of(";\n", at + 1);
    const RecordLine piece = lex_record_line(line.substr(at + 1, end - at - 1));
    if (piece.words > 0) return false;
    if (after_separator || (at > 0 && !trimmed(line.substr(at - 1, 1)).empty())) return true;
    return at > 0 && (is_next_move(piece) || (piece.turns > 0 && end != line.npos && line[end] == ';'));
}

// Likewise " //".
bool slashes_separate(std::string_view rest) {
    return is_next_move(lex_record_line(rest.substr(2, rest.find_first_of("/\n", 2) - 2)));
}

void count_tokens(RecordLine& line) {
    int depth = 0;
    for (const RecordToken& token : line.tokens) {
        depth += (token.kind == TokenKind::open_variation ? 1 : 0) - (token.kind == TokenKind::close_variation ? 1 : 0);
        if (token.is_tag()) ++line.tags;
        if (token.kind == TokenKind::word) ++line.words;
        if (depth > 0) continue;
        if (token.kind == TokenKind::number) ++line.numbers;
        if (token.kind == TokenKind::turn && token.is_numeric()) ++line.numerals;
        if (token.kind == TokenKind::turn && token.text[0] >= 'a' && token.text[0] <= 'g') ++line.turns;
    }
}

}  // namespace

bool RecordToken::is_numeric() const {
    return (kind == Kind::turn || kind == Kind::capture) && is_ascii_digit(text[kind == Kind::capture ? 1 : 0]);
}

std::optional<Side> side_named(std::string_view word) {
    if (equals_ignoring_case(word, "white")) return Side::white;
    return equals_ignoring_case(word, "black") ? std::optional{Side::black} : std::nullopt;
}

RecordLine lex_record_line(std::string_view line) {
    RecordLine lexed;
    bool semicolons_separate = false;
    for (std::size_t at = 0; (at = line.find_first_of("{[;#/", at)) != line.npos;) {
        const char mark = line[at];
        std::string_view rest = line.substr(at);
        if (mark == ';') semicolons_separate = semicolon_separates(line, at, semicolons_separate);
        auto tag = mark == '[' ? take_tag(rest) : std::nullopt;
        const bool is_mate_sign = mark == '#' && at > 0 && is_ascii_digit(line[at - 1]);
        const bool is_slash =
            mark == '/' && (at == 0 || !line.substr(at - 1).starts_with(" //") || slashes_separate(rest));
        if ((mark == ';' && semicolons_separate) || (mark == '[' && !tag) || is_mate_sign || is_slash) {
            ++at;
            continue;
        }
        MoveTextScanner{line.substr(0, std::exchange(at, 0)), lexed}.run();
        if (tag) {
            lexed.tokens.push_back(std::move(*tag));
            line = rest;
            continue;
        }
        const auto close = rest.find(mark == '{' ? '}' : '\n');
        std::string comment{rest.substr(0, close).substr(1)};
        if (mark == '{' && close == line.npos) {
            lexed.open_comment = std::move(comment);
        } else {
            lexed.tokens.push_back({TokenKind::comment, std::move(comment)});
        }
        line = close == line.npos ? std::string_view{} : rest.substr(close + 1);
    }
    MoveTextScanner{line, lexed}.run();
    count_tokens(lexed);
    return lexed;
}

}  // namespace merel
