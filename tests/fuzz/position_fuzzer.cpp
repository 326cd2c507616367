#include <cstdint>
#include <cstdlib>

#include "protocol/session/game_state.hpp"

// What follows the word `position`, in any format. Whatever is accepted must be a game that the rules can go on with.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace merel;
    const auto words = split_words({reinterpret_cast<const char*>(data), size});
    for (const bool split_captures : {false, true}) {
        const auto state = parse_game_state(words, {}, split_captures);
        if (!state) continue;
        const Game& game = state->game;
        const auto again = parse_setup(to_text(game.current()));
        if (game.clock() <= max_clock && (!again || *again != game.current())) std::abort();
        if (!state->pending.is_none() && (!split_captures || captures_after(state->pending, game).empty()))
            std::abort();
        if (with_rules(*state, {.flying = false}).game.position() != game.position()) std::abort();
        for (const Move move : game.legal_moves()) {
            if (*parse_move(to_text(move)) != move) std::abort();
        }
    }
    return 0;
}
