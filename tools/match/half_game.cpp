#include "tools/match/half_game.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "protocol/record/pgn_writer.hpp"
#include "protocol/text/line_splitter.hpp"
#include "protocol/text/words.hpp"
#include "tools/match/stored_game.hpp"

namespace merel::match {
namespace {

constexpr std::size_t shortest_full_line = 50;

// After a power cut, what never reached the disk may read as zeros.
std::string_view without_zeros(std::string_view text) { return text.substr(0, text.find_last_not_of('\0') + 1); }

// The last has no end, and may be empty.
std::vector<std::string> lines_of(std::string_view text) {
    std::vector<std::string> lines;
    LineSplitter splitter{std::string::npos};
    for (text = without_zeros(text); const auto line = splitter.next(text);) lines.push_back(line->text);
    lines.push_back(splitter.finish().text);
    return lines;
}

bool ends_in_comment(std::string_view game) {
    const std::size_t brace = game.find_last_of("{}");
    return brace != std::string_view::npos && game[brace] == '{';
}

// The last game, if no result ends it; otherwise empty. A game begins with its Event tag, after a blank line.
std::string_view unended_game_in(std::string_view tail) {
    if (tail.starts_with("\xEF\xBB\xBF")) tail.remove_prefix(3);
    constexpr std::string_view event_tag = "[Event \"";
    std::string_view game;
    const std::string_view text = without_zeros(tail);
    for (std::size_t at = 0; (at = text.find('[', at)) != std::string_view::npos; ++at) {
        const std::string_view before = text.substr(0, at);
        const bool follows_gap =
            at == 0 || before.ends_with("\n\n") || before.ends_with("\n\r\n") || before.ends_with("\r\r");
        if (follows_gap && event_tag.starts_with(text.substr(at, event_tag.size()))) game = tail.substr(at);
    }
    // The reader tells no marker of a game that it refuses, as it may one that somebody has edited.
    const auto words = split_words(game);
    const std::string_view last = words.empty() || ends_in_comment(game) ? "" : words.back();
    if (last == "1-0" || last == "0-1" || last == "1/2-1/2") return "";
    const auto is_ended = [](const Entry& entry) { return !entry.marker.empty(); };
    return std::ranges::any_of(read_entries(game, as_pgn({})), is_ended) ? "" : game;
}

std::string id_tag_start() { return "[" + std::string{match_id_tag} + " \""; }

}  // namespace

std::string find_half_game(std::string_view tail) {
    const std::string_view game = unended_game_in(tail);
    std::vector<std::string> lines = lines_of(game);
    lines.pop_back();
    // A match writes tags, a blank line and full lines. Any other line was ended by somebody else, to add a remark.
    auto line = std::ranges::find_if(lines, [](const std::string& tag) { return !tag.ends_with("\"]"); });
    if (line != lines.end() && line->empty()) ++line;
    const auto is_full = [](const std::string& text) { return text.size() >= shortest_full_line; };
    return std::all_of(line, lines.end(), is_full) ? std::string{game} : "";
}

std::string_view run_of_half_game(std::string_view half) {
    const std::size_t tag = half.find(id_tag_start());
    const std::string_view rest = tag == std::string_view::npos ? "" : half.substr(tag + id_tag_start().size());
    return rest.find('"') == std::string_view::npos ? "" : rest.substr(0, rest.find('"'));
}

bool is_half_game_of(std::string_view half, const std::string& event, std::string_view run) {
    if (const std::string_view named = run_of_half_game(half); !named.empty()) return named == run;
    const std::string event_tag = lines_of(to_pgn({.game = Game{}, .tags = {{"Event", event}}})).front();
    const std::array<std::string, 8> roster{event_tag, "[Site ",  "[Date ",   "[Round ",
                                            "[White ", "[Black ", "[Result ", id_tag_start().append(run)};
    const std::vector<std::string> lines = lines_of(half);
    const auto fits = [&](const std::string& line, const std::string& start) {
        return line.starts_with(start) || (&line == &lines.back() && start.starts_with(line));
    };
    return lines.size() <= roster.size() && std::equal(lines.begin(), lines.end(), roster.begin(), fits);
}

std::string separator_after(std::string_view tail) {
    // An open comment would swallow the next game, and open tags would take its tags for their own.
    const std::string_view game = unended_game_in(tail);
    const bool is_in_comment = ends_in_comment(game);
    const auto is_tag = [](const std::string& line) { return line.empty() || line.starts_with('['); };
    const bool is_in_tags = !game.empty() && std::ranges::all_of(lines_of(game), is_tag);
    if (is_in_tags || !run_of_half_game(game).empty()) return is_in_comment ? "} *\n\n" : "\n\n*\n\n";
    if (is_in_comment) return "}\n\n";
    if (tail.ends_with("\n\n") || tail.ends_with("\n\r\n")) return "";
    return tail.ends_with('\n') ? "\n" : "\n\n";
}

}  // namespace merel::match
