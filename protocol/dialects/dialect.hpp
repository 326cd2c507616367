#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/report.hpp"
#include "protocol/dialects/options.hpp"

namespace merel {

// What an `info` line depends on besides the report.
struct InfoContext {
    Side mover = Side::white;
    bool show_wdl = false;
    Move pending{};  // this much of the first turn is already on the front-end's board
};

// Whose word counts when a game is drawn.
enum class Referee : std::uint8_t {
    engine,
    // As the engine, but the set-up position is not an occurrence until play returns to it.
    engine_ignoring_setup,
    // The front-end ends drawn games by its own count, and wants a move whenever it asks.
    front_end,
};

[[nodiscard]] std::string native_setup(const Setup& setup, Variant variant);

// How one family of programs spells the protocol, and what it takes for granted. The session and the client both go by
// it.
struct Dialect {
    std::string_view name;
    std::string_view greeting;                                                // answered with this word and "ok"
    std::vector<Option> (*options)() = [] { return std::vector<Option>{}; };  // besides the common ones
    Rules rules{};                                                            // the defaults of the rule options
    std::optional<Milliseconds> move_overhead{};                              // none for the usual one
    Referee referee = Referee::engine;
    bool split_captures = false;  // a capture is a move and a search of its own
    bool names_ponder_move = false;
    bool depth_zero_is_no_limit = false;
    bool finds_bestmove_anywhere = false;  // so no other line may hold that word
    Milliseconds report_interval{0};       // reports that come sooner are skipped, except the last
    std::string (*info)(const Report&, const InfoContext&) = nullptr;  // whole lines

    // What the client sends. The session takes the words of all dialects.
    std::string_view new_game = "ucinewgame";
    std::array<std::string_view, 2> clock_prefix{"w", "b"};      // before "time" and "inc"
    std::string (*setup)(const Setup&, Variant) = native_setup;  // what follows the word `position`
};

extern const Dialect uci_dialect;
extern const Dialect ugi_dialect;
extern const Dialect gbgp_dialect;
extern const Dialect sanmill_dialect;
inline constexpr std::array all_dialects{&uci_dialect, &ugi_dialect, &gbgp_dialect, &sanmill_dialect};

// By name, in any letter case.
Result<const Dialect*> find_dialect(std::string_view name);

// The common options, the dialect's own, and, unlisted, the other dialects' options for the rules: to skip one of those
// would be to answer for another game.
[[nodiscard]] std::vector<Option> options_of(const Dialect& dialect, std::int64_t hash_limit_mb = max_hash_mb,
                                             std::int64_t thread_limit = max_threads, bool remote = false);

// Gives the options that nobody has set the defaults of another dialect.
void change_defaults(Settings& settings, const Dialect& from, const Dialect& to);

// Each capture as a word of its own, as in `f6 xe3`. What is `pending` of the first turn is left out.
[[nodiscard]] std::string to_split_text(std::span<const Move> moves, Move pending = {});

// Nothing else tells Sanmill's harness from a UCI front-end. Takes what follows the word `setoption`.
[[nodiscard]] bool is_sanmill_harness_option(Words words);

}  // namespace merel
