#include "protocol/record/position_line.hpp"

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "protocol/notation/foreign_position.hpp"
#include "protocol/record/lexer.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

constexpr std::size_t longest_label = 64;  // in words
constexpr std::string_view malom_mark = ",malom2";

// Further cells are notes about the position; further words in its own cell are turns.
PositionLine with_rest(std::string text, std::string_view rest) {
    const auto start = rest.find_first_not_of(" \t,;\"'`|");
    if (start == rest.npos || rest.starts_with(" ;") || rest.starts_with(" //") || rest.starts_with(" #"))
        return {std::move(text)};
    const RecordLine line = lex_record_line(rest.substr(start));
    const bool is_announced = equals_ignoring_case(rest.substr(start, 5), "moves");
    const bool in_cell = rest.find_first_not_of(' ') == start;
    const bool has_turns = line.turns > line.words || (in_cell && (line.turns + line.numerals > 0 || line.words == 1));
    if ((is_announced || in_cell) && has_turns) return {std::move(text), std::string{rest.substr(start)}};
    return {std::move(text), {}, std::string{rest}};
}

// GBGP and NMM_LLM have four fields with `separator` between, and the last is a number.
PositionLine read_separated(std::string_view text, char separator) {
    std::size_t end = 0;
    for (int field = 0; field < 3 && end < text.size(); ++field) {
        end = std::min(text.find(separator, end), text.size() - 1) + 1;
    }
    end = std::min(text.find_first_of(" \t,;\"'`|{", text.find_first_not_of(' ', end)), text.size());
    return with_rest(std::string{text.substr(0, end)}, text.substr(end));
}

// Only its end marks Malom's position, which has 38 fields.
PositionLine read_malom(std::string_view text, std::size_t mark) {
    std::size_t start = mark;
    for (int commas = 1; start > 0 && std::string_view{" \t;:|\"'`"}.find(text[start - 1]) == text.npos; --start) {
        if (text[start - 1] == ',' && ++commas == 38) break;
    }
    const std::size_t end = mark + malom_mark.size();
    return with_rest(std::string{text.substr(start, end - start)}, text.substr(end));
}

bool is_whole_number(std::string_view word) { return word.find_first_not_of("-0123456789") == word.npos; }

// How many words a position has, up to a mark that it is cut short. Bans, Sanmill's markers and MFEN's extensions
// count.
std::size_t words_of_position(PositionFormat format, Words words) {
    std::size_t fields = format == PositionFormat::sanmill ? 17 : format == PositionFormat::mfen ? 12 : 5;
    if (format == PositionFormat::sanmill && words.size() >= 11) {
        const std::size_t count = std::find_if_not(words.begin() + 4, words.end(), is_whole_number) - words.begin();
        if (count == 11 || count == 12) fields = count;  // an older one
    }
    const std::string_view extension = format == PositionFormat::sanmill ? ":"
                                       : format == PositionFormat::mfen  ? "="
                                                                         : "";
    std::size_t size = 1;
    while (size < words.size() && to_lower(words[size]) != "moves" && !words[size].starts_with('#') &&
           (size < fields || words[size].find_first_of(extension) != std::string_view::npos ||
            to_lower(words[size]).starts_with(ban_mark))) {
        ++size;
    }
    return size;
}

// "<anything> w 9 9 0" is a position with a bad board, not a title.
bool has_position_shape(Words words) {
    return words.size() >= 4 && (to_lower(words[1]) == "w" || to_lower(words[1]) == "b") && is_whole_number(words[2]) &&
           is_whole_number(words[3]);
}

}  // namespace

bool is_plain_position(std::string_view line) {
    return line.find('/') == 8 && line.find(' ') == 26 && line.find_first_not_of("WB./ wb0123456789") == line.npos &&
           std::ranges::count(line, ' ') == 4;
}

std::optional<PositionLine> find_position(std::string_view line) {
    if (is_plain_position(line)) return PositionLine{std::string{line}};
    const std::string plain = boost::replace_all_copy(plain_punctuation(line), "\\|", "|");  // as Markdown has it
    const std::string_view text = plain;
    // The same text with blanks for the marks that part cells, so that offsets hold in both.
    std::string spaced = plain.substr(0, std::min({text.find('{'), text.find(" # "), text.find(" //")}));
    const std::string lower = to_lower(spaced);
    if (const auto mark = lower.find(malom_mark); mark != std::string::npos) return read_malom(text, mark);
    std::ranges::replace_if(spaced, boost::is_any_of(",;|\"'`"), ' ');
    if (const auto label = lower.find("fen:"); label != std::string::npos) spaced[label + 3] = ' ';
    const auto all_words = split_words(spaced);
    const auto offset_of = [&](std::string_view word) { return static_cast<std::size_t>(word.data() - spaced.data()); };
    const auto after = [&](std::string_view word) { return text.substr(offset_of(word) + word.size()); };

    bool after_turn = false;
    for (std::size_t index = 0; index < std::min(all_words.size(), longest_label); ++index) {
        const Words words = Words{all_words}.subspan(index);
        const std::size_t start = offset_of(words[0]);
        // What holds a turn can only be a label or another cell if a mark ends it.
        if (after_turn && std::string_view{"\t,;|:"}.find(text[text.find_last_not_of(" \"", start - 1)]) == text.npos)
            continue;
        if (to_lower(words[0]) == "startpos") return with_rest("startpos", after(words[0]));
        // A row of dots or stars by itself underlines a title.
        if (words.size() == 1 && words[0].find_first_not_of(words[0].front()) == text.npos) break;
        const auto format = recognise_position(words[0]);
        if (format == PositionFormat::gbgp) return read_separated(text.substr(start), ':');
        if (format && words[0].size() == point_count && trimmed(after(words[0])).starts_with('|'))
            return read_separated(text.substr(start), '|');
        if (format || has_position_shape(words)) {
            const Words fields = words.first(words_of_position(format.value_or(PositionFormat::native), words));
            std::string position = join_words(fields);
            constexpr std::size_t mfen_hands = 7;  // the words up to the comma between them
            if (format == PositionFormat::mfen && fields.size() > mfen_hands) {
                position[join_words(fields.first(mfen_hands)).size()] = ',';
            }
            return with_rest(std::move(position), after(fields.back()));
        }
        after_turn = after_turn || (words[0].size() >= 2 && parse_point(words[0].substr(0, 2)));
    }
    return std::nullopt;
}

}  // namespace merel
