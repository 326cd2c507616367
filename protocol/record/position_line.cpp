#include "protocol/record/position_line.hpp"

#include <algorithm>

#include "protocol/foreign_position.hpp"
#include "protocol/record/unicode.hpp"

namespace merel {
namespace {

constexpr std::size_t longest_label = 12;  // in words
constexpr std::size_t longest_cells = 64;  // the words of a row before the cell with its position

// A line, and its words once the marks that part cells are blanks. Offsets are the same in both.
class Cells {
public:
    explicit Cells(std::string_view line) : text_(plain_punctuation(line)) {
        text_.erase(std::min({text_.find(" #"), text_.find("\t#"), text_.find(" ;"), text_.find(" //"), text_.size()}));
        spaced_ = text_.substr(0, text_.find_first_of("{["));
        std::replace_if(
            spaced_.begin(), spaced_.end(),
            [](char c) { return c == ',' || c == ';' || c == '"' || c == '\'' || c == '`'; }, ' ');
        if (const auto label = to_lower(spaced_).find("fen:"); label != std::string::npos) spaced_[label + 3] = ' ';
        words_ = split_words(spaced_);
    }
    Cells(const Cells&) = delete;
    Cells& operator=(const Cells&) = delete;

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
        return mark != std::string_view::npos && (before[mark] == '\t' || before[mark] == ',');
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
    const bool announced = to_lower(rest.substr(start, 5)) == "moves";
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
            turns_in(text.substr(end))};
}

// The other formats have `fields` words, then any number that contain `extension`.
PositionLine read_words(const Cells& cells, Words words, std::size_t fields, std::string_view extension) {
    std::size_t size = 1;
    while (size < words.size() && to_lower(words[size]) != "moves" &&
           (size < fields || words[size].find_first_of(extension) != std::string_view::npos)) {
        ++size;
    }
    std::string text = join_words(words.first(size));
    constexpr std::size_t mfen_hands = 7;  // the words up to the comma between them
    if (extension == "=" && size > mfen_hands) text[join_words(words.first(mfen_hands)).size()] = ',';
    return {parse_any_position(text), turns_in(cells.original_after(words[size - 1]))};
}

// "<anything> w 9 9 0" is a position with a bad board, not a title.
bool has_position_shape(Words words) {
    const auto is_number = [](std::string_view word) { return word.find_first_not_of("-0123456789") == word.npos; };
    return words.size() >= 4 && (to_lower(words[1]) == "w" || to_lower(words[1]) == "b") && is_number(words[2]) &&
           is_number(words[3]);
}

}  // namespace

std::optional<PositionLine> find_position(std::string_view line) {
    const Cells cells{line};
    bool after_turn = false;
    for (std::size_t index = 0; index < std::min(cells.words().size(), longest_cells); ++index) {
        const Words words = cells.words().subspan(index);
        // What is too long for a label, or holds a turn, can only be other cells of the position's row.
        if ((after_turn || index >= longest_label) && !cells.starts_cell(words[0])) continue;
        if (to_lower(words[0]) == "startpos") return PositionLine{Setup{}, turns_in(cells.original_after(words[0]))};
        // A row of dots or stars by itself underlines a title.
        if (words.size() == 1 && words[0].find_first_not_of(words[0].front()) == std::string_view::npos) break;
        const auto format = recognise_position(cells.from(words[0]));
        if (!format && !has_position_shape(words)) {
            after_turn = after_turn || parse_move(words[0]);
            continue;
        }
        switch (format.value_or(PositionFormat::native)) {
            case PositionFormat::native: return read_words(cells, words, 5, "");
            case PositionFormat::sanmill: return read_words(cells, words, 17, ":");
            case PositionFormat::mfen: return read_words(cells, words, 12, "=");
            case PositionFormat::gbgp: return read_separated(cells.original_from(words[0]), ':');
            case PositionFormat::nmm_llm: return read_separated(cells.original_from(words[0]), '|');
        }
    }
    return std::nullopt;
}

}  // namespace merel
