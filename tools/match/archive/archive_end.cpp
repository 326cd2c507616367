#include <algorithm>
#include <array>

#include "protocol/text/words.hpp"
#include "tools/match/archive/archive.hpp"

namespace merel::match {
namespace {

constexpr std::string_view event_tag_start = "[Event \"";
constexpr std::size_t shortest_full_line = 50;

// Takes one line and its end from the front of `text`. Unlike a LineSplitter, it keeps the offsets of the bytes.
std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    return line;
}

// The last line that is the first of a game, or was cut before that could be seen.
std::optional<std::size_t> last_game_start(std::string_view tail) {
    std::optional<std::size_t> start;
    bool follows_gap = true;
    for (std::string_view rest = tail.substr(tail.starts_with("\xEF\xBB\xBF") ? 3 : 0); !rest.empty();) {
        const std::size_t offset = tail.size() - rest.size();
        if (rest.starts_with(event_tag_start) || (follows_gap && event_tag_start.starts_with(rest))) start = offset;
        follows_gap = take_line(rest).empty();
    }
    return start;
}

// What follows a game's tags.
struct MoveText {
    bool is_unended = true;  // it holds nothing but move numbers, turns and comments, and no result
    bool ends_in_comment = false;
};

MoveText scan_move_text(std::string_view text) {
    MoveText found;
    while (!text.empty()) {
        const std::size_t left = text.size();
        const std::string_view line = take_line(text);
        // A match fills its lines, so a short one was ended by somebody else, perhaps to add a remark.
        if (line.size() < left && line.size() < shortest_full_line) found.is_unended = false;
        std::string bare;
        for (const char letter : line) {
            if (letter == '{') found.ends_in_comment = true;
            if (!found.ends_in_comment) bare += letter;
            if (letter == '}') found.ends_in_comment = false;
            // The rest of the line is a remark, and its braces are only text.
            if (!found.ends_in_comment && (letter == ';' || letter == '%')) break;
        }
        for (const std::string_view word : split_words(bare)) {
            const bool is_result = word == "1-0" || word == "0-1" || word == "1/2-1/2";
            if (is_result || word.find_first_not_of("abcdefgx0123456789.-/") != std::string_view::npos)
                found.is_unended = false;
        }
    }
    return found;
}

struct LastGame {
    bool is_half = false;
    bool ends_in_comment = false;
    std::string_view first_line;
    std::string_view id_line;  // empty if it has no MatchId
};

LastGame scan_game(std::string_view text) {
    // The tags up to MatchId, which come in this order.
    const std::string id_start = "[" + std::string{match_id_tag} + " ";
    const std::array<std::string_view, 8> roster{"[Event ", "[Site ",  "[Date ",   "[Round ",
                                                 "[White ", "[Black ", "[Result ", id_start};
    LastGame game;
    bool is_as_written = true;
    std::size_t tags = 0;
    for (; text.starts_with('['); ++tags) {
        const std::size_t left = text.size();
        const std::string_view line = take_line(text);
        const bool is_cut = line.size() == left;
        if (tags == 0) game.first_line = line;
        if (line.starts_with(id_start)) game.id_line = line;
        if (!is_cut && !line.ends_with("\"]")) is_as_written = false;
        if (tags < roster.size() && !line.starts_with(roster[tags]) && !(is_cut && roster[tags].starts_with(line)))
            is_as_written = false;
    }
    if (!text.empty() && (tags < roster.size() || (text[0] != '\n' && text[0] != '\r'))) is_as_written = false;
    if (is_as_written) take_line(text);
    const MoveText moves = scan_move_text(text);
    game.is_half = is_as_written && moves.is_unended;
    game.ends_in_comment = moves.ends_in_comment;
    return game;
}

}  // namespace

std::optional<std::size_t> find_half_game(std::string_view tail, std::string_view event_line, std::string_view run_id) {
    // After a power cut, what never reached the disk may read as zeros.
    tail = tail.substr(0, tail.find_last_not_of('\0') + 1);
    const auto start = last_game_start(tail);
    if (!start) return std::nullopt;
    const LastGame game = scan_game(tail.substr(*start));
    const std::string id_line = "[" + std::string{match_id_tag} + " \"" + std::string{run_id} + "\"]";
    const bool is_own =
        game.id_line == id_line || (event_line.starts_with(game.first_line) && id_line.starts_with(game.id_line));
    return game.is_half && is_own ? start : std::nullopt;
}

std::string separator_after(std::string_view tail) {
    if (tail.empty()) return "";
    const auto start = last_game_start(tail);
    const LastGame game = scan_game(tail.substr(start.value_or(tail.size())));
    // An open comment would swallow the next game, and open tags would take its tags for their own.
    if (game.is_half) return game.ends_in_comment ? "} *\n\n" : "\n\n*\n\n";
    if (game.ends_in_comment) return "}\n\n";
    if (tail.ends_with("\n\n") || tail.ends_with("\n\r\n")) return "";
    return tail.ends_with('\n') ? "\n" : "\n\n";
}

}  // namespace merel::match
