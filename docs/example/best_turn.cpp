// best_turn d6 f4: plays these turns from the start, and prints the best one after them.
#include <iostream>
#include <string_view>
#include <vector>

#include "engine/searcher.hpp"
#include "protocol/notation/notation.hpp"

int main(int argc, char** argv) try {
    const std::vector<std::string_view> turns{argv + 1, argv + argc};
    merel::Game game;
    for (merel::Words rest = turns; !rest.empty();) {
        const auto move = merel::take_legal_move(rest, game.position(), game.rules());
        if (!move) {
            std::cerr << move.error().message << '\n';
            return 1;
        }
        game.play(*move);
    }

    merel::Searcher searcher;
    const merel::Report report = searcher.run(game, {.move_time = merel::Milliseconds{200}});
    std::cout << "bestmove " << merel::to_text(report.best_move()) << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
