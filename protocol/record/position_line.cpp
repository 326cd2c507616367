#include "protocol/record/position_line.hpp"

#include <algorithm>

#include "protocol/notation/foreign_position.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/record/line_kind.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

constexpr std::size_t longest_label = 64;  // in words
constexpr std::string_view malom_mark = ",malom2";

// Where a comment or a tag opens. Other brackets, as in "Opening [easy]", are part of a label.
std::size_t end_of_plain_text(std::string_view line) {
    const auto bracket = line.find_first_of("{[");
    if (bracket == std::string_view::npos || line[bracket] == '{') return bracket;
    return count_tokens(lex_record_line(line.substr(bracket))).tags > 0 ? bracket : line.find('{', bracket);
}

// A line, and its words once the marks that part cells are blanks. Offsets are the same in both.
class Cells {
public:
    explicit Cells(std::string_view line) : text_(plain_punctuation(line)) {
        text_.erase(std::min(find_remark(text_), text_.size()));
        spaced_ = text_.substr(0, end_of_plain_text(text_));
        std::replace_if(
            spaced_.begin(), spaced_.end(),
            [](char c) { return c == ',' || c == ';' || c == '"' || c == '\'' || c == '`'; }, ' ');
        if (const auto label = to_lower(spaced_).find("fen:"); label != std::string::npos) spaced_[label + 3] = ' ';
        words_ = split_words(spaced_);
    }
    Cells(const Cells&) = delete;
    Cells& operator=(const Cells&) = delete;

    [[nodiscard]] std::string_view text() const { return std::string_view{text_}.substr(0, spaced_.size()); }
    [[nodiscard]] std::string_view text_from(std::size_t offset) const {
        return std::string_view{text_}.substr(offset);
    }
    [[nodiscard]] Words words() const { return words_; }
    [[nodiscard]] std::string_view from(std::string_view word) const {
        return std::string_view{spaced_}.substr(offset_of(word));
    }
    [[nodiscard]] std::string_view original_from(std::string_view word) const {
        return std::string_view{text_}.substr(offset_of(word));
    }
    [[nodiscard]] std::string_view original_after(std::string_view word) const {
        return original_from(word).substr(word.size());
    }
    [[nodiscard]] bool starts_cell(std::string_view word) const {
        const std::string_view before = std::string_view{text_}.substr(0, offset_of(word));
        const auto mark = before.find_last_not_of(" \"");
        return mark != std::string_view::npos && (before[mark] == '\t' || before[mark] == ',' || before[mark] == ':');
    }

private:
    [[nodiscard]] std::size_t offset_of(std::string_view word) const { return word.data() - spaced_.data(); }

    std::string text_;
    std::string spaced_;
    std::vector<std::string_view> words_;
};

// Further cells are notes about the position; further words in its own cell are turns.
std::string turns_in(std::string_view rest) {
    const auto start = rest.find_first_not_of(" \t,;\"'`|");
    if (start == std::string_view::npos) return {};
    const bool announced =
        to_lower(rest.substr(start, 5)) == "moves" && count_tokens(lex_record_line(rest.substr(start))).real_turns > 0;
    const bool same_cell = rest.find_first_not_of(' ') == start;
    return announced || same_cell ? std::string{rest.substr(start)} : std::string{};
}

// GBGP and NMM_LLM have four fields with `separator` between, and the last is a number.
PositionLine read_separated(std::string_view text, char separator) {
    std::size_t end = 0;
    for (int field = 0; field < 3 && end < text.size(); ++field) {
        end = std::min(text.find(separator, end), text.size() - 1) + 1;
    }
    end = std::min(text.find_first_of(" \t,;\"'`|{", text.find_first_not_of(' ', end)), text.size());
    const std::string_view position = text.substr(0, end);
    return {separator == ':' ? parse_gbgp_position(position) : parse_nmm_llm_position(position),
            turns_in(text.substr(end)), std::string{position}, std::string{position}};
}

// Only its end marks Malom's position, which has 38 fields.
PositionLine read_malom(const Cells& cells, std::size_t mark) {
    const std::string_view text = cells.text();
    std::size_t start = mark;
    for (int commas = 1; start > 0 && std::string_view{" \t;:|\"'`"}.find(text[start - 1]) == text.npos; --start) {
        if (text[start - 1] == ',' && ++commas == 38) break;
    }
    const std::size_t end = mark + malom_mark.size();
    const std::string_view position = text.substr(start, end - start);
    return {parse_malom_position(position), turns_in(cells.text_from(end)), std::string{position},
            std::string{position}};
}

bool is_whole_number(std::string_view word) { return word.find_first_not_of("-0123456789") == word.npos; }

// Older ones end after 11 or 12.
std::size_t sanmill_field_count(Words words) {
    constexpr std::size_t newest = 17;
    if (words.size() < 11) return newest;
    const std::size_t count = std::find_if_not(words.begin() + 4, words.end(), is_whole_number) - words.begin();
    return count == 11 || count == 12 ? count : newest;
}

// The other formats have `fields` words, then any number that contain `extension`.
PositionLine read_words(const Cells& cells, Words words, std::size_t fields, std::string_view extension) {
    std::size_t size = 1;
    while (size < words.size() && to_lower(words[size]) != "moves" && !words[size].starts_with('#') &&
           (size < fields || words[size].find_first_of(extension) != std::string_view::npos)) {
        ++size;
    }
    std::string text = join_words(words.first(size));
    constexpr std::size_t mfen_hands = 7;  // the words up to the comma between them
    if (extension == "=" && size > mfen_hands) text[join_words(words.first(mfen_hands)).size()] = ',';
    const std::string_view rest = cells.original_after(words[size - 1]);
    const std::string_view written = cells.original_from(words[0]);
    return {parse_any_position(text), turns_in(rest), std::string{written.substr(0, written.size() - rest.size())},
            text};
}

// "<anything> w 9 9 0" is a position with a bad board, not a title.
bool has_position_shape(Words words) {
    return words.size() >= 4 && (to_lower(words[1]) == "w" || to_lower(words[1]) == "b") && is_whole_number(words[2]) &&
           is_whole_number(words[3]);
}

}  // namespace

Result<Setup> PositionLine::setup_in(Variant variant) const {
    if (variant == Variant::nine) return setup;
    return plain.empty() ? Setup{start_of(variant)} : parse_any_position(plain, variant);
}

bool PositionLine::is_sound() const {
    return std::ranges::any_of(all_variants, [&](Variant variant) { return static_cast<bool>(setup_in(variant)); });
}

std::optional<PositionLine> find_position(std::string_view line) {
    // A long list holds little else, and the search below takes longer than probing the position does.
    if (line.find('/') == 8 && line.back() >= '0' && line.back() <= '9') {
        if (const auto setup = parse_setup(line)) return PositionLine{*setup, "", std::string{line}, std::string{line}};
    }
    const Cells cells{line};
    if (const auto mark = to_lower(cells.text()).find(malom_mark); mark != std::string::npos) {
        return read_malom(cells, mark);
    }
    bool after_turn = false;
    for (std::size_t index = 0; index < std::min(cells.words().size(), longest_label); ++index) {
        const Words words = cells.words().subspan(index);
        // What holds a turn can only be a label or another cell if a mark ends it.
        if (after_turn && !cells.starts_cell(words[0])) continue;
        if (to_lower(words[0]) == "startpos")
            return PositionLine{Setup{}, turns_in(cells.original_after(words[0])), "startpos"};
        // A row of dots or stars by itself underlines a title.
        if (words.size() == 1 && words[0].find_first_not_of(words[0].front()) == std::string_view::npos) break;
        const auto format = recognise_position(cells.from(words[0]));
        if (!format && !has_position_shape(words)) {
            after_turn = after_turn || parse_move(words[0]);
            continue;
        }
        switch (format.value_or(PositionFormat::native)) {
            case PositionFormat::malom:
            case PositionFormat::native: return read_words(cells, words, 5, "");
            case PositionFormat::sanmill: return read_words(cells, words, sanmill_field_count(words), ":");
            case PositionFormat::mfen: return read_words(cells, words, 12, "=");
            case PositionFormat::gbgp: return read_separated(cells.original_from(words[0]), ':');
            case PositionFormat::nmm_llm: return read_separated(cells.original_from(words[0]), '|');
        }
    }
    return std::nullopt;
}

}  // namespace merel
