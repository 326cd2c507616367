#include "engine/tables/store.hpp"
#include "protocol/bindings/c/boundary.hpp"
#include "protocol/session/table_folder.hpp"

using namespace merel;
using namespace merel::c;

const std::shared_ptr<const Tablebase>& merel::c::tables_for(const Game& game, const merel_tables& tables) {
    if (tables.tablebase->rules() == game.rules()) return tables.tablebase;
    throw Failure{"the tables were opened for " + describe_table_rules(tables.tablebase->rules()) +
                  ", but the game has " + describe_table_rules(game.rules())};
}

namespace {

std::string why_unknown(tables::Store& store, const std::optional<TableProblem>& miss) {
    if (miss) return to_text(*miss);
    tables::ProblemLog::Mark beginning = 0;
    for (const TableProblem& problem : store.problems().take(beginning)) {
        if (problem.is_about_rules()) return to_text(problem);
    }
    return "a table that this position needs is missing; " + solve_command_for(store.rules()) + " writes it";
}

}  // namespace

merel_tables* merel_tables_open(const char* folder, const merel_rules* rules, merel_error* error) {
    return guarded_new(error, [&] {
        const std::filesystem::path path =
            folder != nullptr ? reinterpret_cast<const char8_t*>(folder) : find_table_folder();
        if (std::error_code unknown; !std::filesystem::is_directory(path, unknown)) {
            throw Failure{"there is no folder '" + path.string() + "'; merel solve writes the tables"};
        }
        const tables::FolderListing listing{path};
        if (listing.has_failed()) throw Failure{to_text(listing.problems.front()), MEREL_FAILED};
        if (listing.tables.empty())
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
        tables::Store& store = tablebase.store();
        const tables::MissWatch watch{&store};
        // The tables know nothing of repetitions.
        const bool is_drawn = played.outcome() && !played.outcome()->winner;
        const auto found = is_drawn ? TableValue{} : tablebase.probe(played.current());
        if (!found) throw Failure{why_unknown(store, watch.miss()), MEREL_NOT_IN_TABLES};
        required(value, "value") = {static_cast<int>(found->verdict), found->plies};
    });
}
