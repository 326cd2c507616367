#include "protocol/record/pgn_writer.hpp"

#include <algorithm>

#include "protocol/notation/notation.hpp"
#include "protocol/record/tags.hpp"
#include "protocol/text/unicode.hpp"

namespace merel {
namespace {

constexpr std::size_t pgn_line_width = 80;

std::string tag_line(const Tag& tag) {
    std::string line = "[";
    for (const char c : tag.name) {
        if (line.size() == 1 && !is_ascii_letter(c)) line += 'X';
        line += is_ascii_letter(c) || is_ascii_digit(c) ? c : '_';
    }
    line += tag.name.empty() ? "X \"" : " \"";
    for (const char c : printable(tag.value)) {
        if (c == '"' || c == '\\') line += '\\';
        line += c;
    }
    return line + "\"]\n";
}

std::string wrapped(std::string_view text) {
    std::string lines;
    std::size_t width = 0;
    for (const std::string_view word : split_words(text)) {
        // At the start of a line, these would make a comment's words a tag or an escape.
        const bool may_lead = word.find_first_of("[%") != 0;
        if (width > 0) {
            const bool full = width + 1 + word.size() >= pgn_line_width && may_lead;
            lines += full ? '\n' : ' ';
            width = full ? 0 : width + 1;
        }
        lines += word;
        width += word.size();
    }
    return lines;
}

std::string note_text(const Note& note) {
    std::string text;
    if (note.glyph > 0) text += "$" + std::to_string(note.glyph) + " ";
    if (!note.comment.empty()) text += to_pgn_comment(note.comment) + " ";
    for (const std::string& variation : note.variations) text += "(" + variation + ") ";
    return text;
}

}  // namespace

std::string to_pgn_comment(std::string_view text) {
    std::string comment = join_words(split_words(printable(text)));
    std::replace(comment.begin(), comment.end(), '{', '(');
    std::replace(comment.begin(), comment.end(), '}', ')');
    return "{" + comment + "}";
}

std::string to_variation(const Game& game, std::size_t index, std::span<const Move> moves) {
    std::string text;
    for (const Move move : moves) {
        const std::string label = move_label(game, index++);
        const bool first = text.empty();
        if (!first) text += ' ';
        if (first || !label.ends_with("..")) text += label + " ";
        text += to_text(move);
    }
    return text;
}

std::string to_pgn(const Record& record) {
    std::string tags;
    for (const Tag& tag : all_tags(record)) tags += tag_line(tag);

    const Game& game = record.game;
    std::string text;
    for (std::size_t index = 0; index <= game.moves().size(); ++index) {
        const auto note = record.notes.find(index);
        const std::string remarks = note == record.notes.end() ? "" : note_text(note->second);
        text += remarks;
        if (index == game.moves().size()) break;
        if (index == 0 || !remarks.empty() || game.history()[index].position.side() == Side::white) {
            text += move_label(game, index) + " ";
        }
        text += to_text(game.moves()[index]) + " ";
    }
    text += final_result(record);
    return tags + "\n" + wrapped(text) + "\n\n";
}

}  // namespace merel
