#include "engine/tables/folder_listing.hpp"
#include "protocol/bindings/c/boundary.hpp"
#include "protocol/session/table_folder.hpp"

using namespace merel;
using namespace merel::c;

const std::shared_ptr<const Tablebase>& merel::c::tables_for(const Game& game, const merel_tables& tables) {
    if (tables.tablebase->rules() == game.rules()) return tables.tablebase;
    throw Failure{"the tables were opened for " + describe_table_rules(tables.tablebase->rules()) +
                  ", but the game has " + describe_table_rules(game.rules())};
}

merel_tables* merel_tables_open(const char* folder, const merel_rules* rules, merel_error* error) {
    return guarded_new(error, [&] {
        const std::filesystem::path path =
            folder != nullptr ? reinterpret_cast<const char8_t*>(folder) : find_table_folder();
        if (std::error_code unknown; !std::filesystem::is_directory(path, unknown)) {
            throw Failure{"there is no folder '" + path.string() + "'; merel solve writes the tables"};
        }
        if (tables::FolderListing{path}.tables.empty())
            throw Failure{"there are no tables in '" + path.string() + "'; merel solve writes them"};
        return new merel_tables{std::make_shared<Tablebase>(path, rules_of(rules))};
    });
}

void merel_tables_free(merel_tables* tables) { delete tables; }

merel_status merel_tables_probe(const merel_tables* tables, const merel_game* game, merel_value* value,
                                merel_error* error) {
    return guarded(error, [&] {
        const Game& played = required(game, "game").game;
        const Tablebase& tablebase = *tables_for(played, required(tables, "tables"));
        // The tables know nothing of repetitions.
        const auto found = merel_game_result(game) == MEREL_DRAWN ? TableValue{} : tablebase.probe(played.current());
        if (!found) {
            const std::vector<TableProblem> problems = tablebase.take_problems();
            throw Failure{problems.empty() ? "a table that this position needs is missing; merel solve writes it"
                                           : to_text(problems.front()),
                          MEREL_NOT_IN_TABLES};
        }
        required(value, "value") = {static_cast<int>(found->verdict), found->plies};
    });
}
