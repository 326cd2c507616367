#include "protocol/session/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/dialects/dialect.hpp"
#include "protocol/notation/notation.hpp"

namespace merel {
namespace {

constexpr std::array command_table{
    Command{"position", Verb::position, Needs::rules},
    Command{.word = "go", .verb = Verb::go, .needs = Needs::position, .no_answer = no_best_move, .is_search = true},
    Command{"isready", Verb::is_ready},
    Command{"stop", Verb::stop},
    Command{"ponderhit", Verb::ponder_hit},
    Command{"quit", Verb::quit},
    Command{"setoption", Verb::set_option},
    Command{"query", Verb::query, Needs::nothing, "response none\n"},
    Command{"move", Verb::move, Needs::position},
    Command{"probe", Verb::probe, Needs::position, "probe unknown\n", false},
    Command{"pgn", Verb::pgn, Needs::position, "pgn null\n", false},
    Command{.word = "hint", .verb = Verb::hint, .needs = Needs::position, .no_answer = no_object, .is_search = true},
    Command{
        .word = "review", .verb = Verb::review, .needs = Needs::position, .no_answer = review_end, .is_search = true},
    Command{
        .word = "puzzle", .verb = Verb::puzzle, .needs = Needs::position, .no_answer = no_object, .is_search = true},
    Command{"eval", Verb::eval, Needs::position, "eval none\n", false},
    Command{.word = "moves", .verb = Verb::moves, .needs = Needs::rules, .takes_words = false},
    Command{.word = "state", .verb = Verb::state, .needs = Needs::rules, .takes_words = false},
    Command{.word = "status", .verb = Verb::status, .needs = Needs::rules, .takes_words = false},
    Command{.word = "d", .verb = Verb::diagram, .needs = Needs::rules, .takes_words = false},
    Command{.word = "fen", .verb = Verb::fen, .takes_words = false},
    Command{.word = "undo", .verb = Verb::undo, .takes_words = false},
    Command{"help", Verb::help},
    Command{"debug", Verb::nothing},
    Command{"register", Verb::nothing},
};

constexpr Command probe_value_command{"probe value", Verb::probe_value, Needs::position, no_object, false};
constexpr Command probe_moves_command{"probe moves", Verb::probe_moves, Needs::position, no_object, false};

// These have no word, or one in each dialect.
constexpr Command blank_line{"", Verb::nothing};
constexpr Command unknown_command{"", Verb::unknown};
constexpr Command greeting_command{"", Verb::greeting};
constexpr Command new_game_command{"", Verb::new_game};

const Command& command_of(std::string_view line) {
    const std::string word = to_lower(first_word(line));
    if (word.empty() || word.starts_with('#')) return blank_line;
    if (word == "probe") {
        const std::string second = to_lower(first_word(trimmed(line).substr(word.size())));
        if (second == "value") return probe_value_command;
        if (second == "moves") return probe_moves_command;
    }
    for (const Command& command : command_table) {
        if (word == command.word) return command;
    }
    for (const Dialect* dialect : all_dialects) {
        if (word == dialect->greeting) return greeting_command;
        if (word == dialect->new_game) return new_game_command;
    }
    return unknown_command;
}

// A peer waits for its last line, or later answers would be for the wrong question.
bool matters_when_refused(const Command& command) {
    return !command.no_answer.empty() || command.verb == Verb::position || command.verb == Verb::set_option;
}

}  // namespace

Request make_request(std::string line, bool too_long) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    constexpr std::size_t kept_of_long_line = 64;
    if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    if (too_long) line = line.substr(std::min(line.find_first_not_of(" \t"), line.size()), kept_of_long_line);
    line.shrink_to_fit();
    const Command& command = command_of(line);
    return {too_long && !matters_when_refused(command) ? &unknown_command : &command, std::move(line), too_long};
}

Error unreadable(const Request& request, std::size_t max_line_bytes) {
    const std::string& line = request.line;
    if (request.too_long) {
        return {fmt::format("the line {} is too long; a line has at most {} bytes", quote(line), max_line_bytes)};
    }
    if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
        return {"the input is UTF-16; save it as UTF-8 or ASCII"};
    }
    const std::string_view word = first_word(line);
    if (parse_move(word)) {
        return {
            fmt::format("unknown command {}; turns are played with: position startpos moves {}", quote(word), word)};
    }
    return {fmt::format("unknown command {}; help lists the commands", quote(word))};
}

}  // namespace merel
