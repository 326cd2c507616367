// program TABLES GAME ENGINE: uses the libraries as Merel 1.0 offered them, and prints what 1.0 printed.
#include <fstream>
#include <iostream>

#include "engine/search/searcher.hpp"
#include "engine/tables/tablebase.hpp"
#include "protocol/client/client.hpp"
#include "protocol/diagram.hpp"
#include "protocol/foreign_position.hpp"
#include "protocol/notation.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/record/reader.hpp"
#include "protocol/session/interpreter.hpp"

int main(int argc, char** argv) try {
    using namespace merel;
    if (argc != 4) return 2;

    const Setup ending = *parse_setup("WW.W..../...B..B./..B..... w 0 0 0");
    std::cout << to_diagram(ending.position) << to_sanmill_fen(ending) << '\n';
    std::cout << perft(Position{}, Rules{}, 4) << '\n';
    std::cout << check_move(ending.position, {}, *parse_move("g4-g7")).value().message << '\n';
    std::cout << Tablebase{argv[1], {}}.probe(ending).value().plies << '\n';
    std::cout << Searcher{}.run(Game{{}, ending}, {.depth = 3}).lines.front().score << '\n';

    std::ifstream file{argv[2], std::ios::binary};
    std::cout << to_pgn(*RecordReader{file}.next().value().record);

    Interpreter interpreter{{.table_path = argv[1]}, [](const std::string& reply) { std::cout << reply; }};
    for (const std::string& line : {"position fen " + to_text(ending), std::string{"probe"}, std::string{"status"}}) {
        interpreter.execute({verb_of(line), false, line});
    }

    for (const char* name : {"uci", "ugi", "gbgp", "sanmill"}) {
        const client::Protocol protocol = *client::parse_protocol(name);
        client::Client engine{{{argv[3], {"--dialect", name}}, protocol}, Rules{}};
        const Move move =
            engine.play(Game{{}, ending}, {.move_time = Milliseconds{50}, .margin = Milliseconds{60'000}}).move;
        std::cout << client::spelling_of(protocol).new_game << ' ' << to_text(move.to) << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
