#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "protocol/text/result.hpp"

// The commands of all dialects. Their spellings do not collide, so one table serves them all.
namespace merel {

enum class Verb : std::uint8_t {
    nothing,  // a blank line, a comment, `debug` or `register`
    unknown,
    greeting,
    is_ready,
    new_game,
    set_option,
    position,
    go,
    stop,
    ponder_hit,
    quit,
    query,
    moves,
    status,
    fen,
    probe,
    diagram,
    eval,
    undo,
    help,
    move,
    state,
    pgn,
    probe_value,
    probe_moves,
    hint,
    review,
    puzzle,
};

inline constexpr std::string_view no_best_move = "bestmove none\n";
inline constexpr std::string_view no_object = "null\n";
inline constexpr std::string_view review_end = "reviewok\n";

// What must have been accepted before a command is obeyed. Each includes the one before.
enum class Needs : std::uint8_t { nothing, rules, position };

struct Command {
    std::string_view word;
    Verb verb = Verb::nothing;
    Needs needs = Needs::nothing;
    std::string_view no_answer{};  // ends its reply when it is refused or fails, for the peer that waits for that line
    bool takes_words = true;       // if not, `fen <position>` or `undo 2` is refused rather than seeming to work
    bool is_search = false;        // it runs until its limit or a `stop`
};

// One line of input.
struct Request {
    const Command* command = nullptr;
    std::string line;
    bool too_long = false;  // then `line` is only its start
};

// The command goes by the first word, in any letter case. A byte-order mark is dropped.
[[nodiscard]] Request make_request(std::string line, bool too_long);

// Why a line that is too long, or has an unknown command, is refused.
[[nodiscard]] Error unreadable(const Request& request, std::size_t max_line_bytes);

}  // namespace merel
