#include "engine/tables/store.hpp"
#include "protocol/bindings/c/boundary.hpp"
#include "protocol/explain/coach.hpp"
#include "protocol/session/table_folder.hpp"

using namespace merel;
using namespace merel::c;

const std::shared_ptr<const Tablebase>& merel::c::tables_for(const Game& game, const merel_tables& tables) {
    if (tables.tablebase->rules() == game.rules()) return tables.tablebase;
    throw Failure{"the tables were opened for " + describe_table_rules(tables.tablebase->rules()) +
                  ", but the game has " + describe_table_rules(game.rules())};
}

namespace {

std::string why_unknown(tables::Store* files, const std::optional<TableProblem>& miss, const Rules& rules) {
    if (miss) return to_text(*miss);
    tables::ProblemLog::Mark beginning = 0;
    for (const TableProblem& problem :
         files != nullptr ? files->problems().take(beginning) : std::vector<TableProblem>{}) {
        if (problem.is_about_rules()) return to_text(problem);
    }
    return "a table that this position needs is missing; " + solve_command_for(rules) + " writes it";
}

struct Probed {
    ExactValue value;
    std::optional<int> plies;
    std::string lack;  // why there are no plies
};

Probed probe_game(const merel_tables* tables, const Game& game) {
    TableSources built_in;
    if (tables == nullptr) built_in.prepare(game.rules(), nullptr);
    tables::Store* const files = tables != nullptr ? &tables_for(game, *tables)->store() : nullptr;
    const TableSources& sources = tables != nullptr ? tables->sources : built_in;
    const tables::MissWatch watch{files};
    const ExactValue value = probe_position(sources, game, {}, false).value;
    const std::optional<int> plies = plain_plies(value, sources, game.current());
    return {value, plies, plies ? "" : why_unknown(files, watch.miss(), game.rules())};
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
        merel_tables opened{std::make_shared<Tablebase>(path, rules_of(rules))};
        opened.sources.prepare(opened.tablebase->rules(), opened.tablebase.get());
        return new merel_tables{std::move(opened)};
    });
}

void merel_tables_free(merel_tables* tables) { delete tables; }

merel_status merel_tables_probe(const merel_tables* tables, const merel_game* game, merel_value* value,
                                merel_error* error) {
    return guarded(error, [&] {
        const Probed found = probe_game(tables, required(game, "game").game);
        if (!found.plies) throw Failure{found.lack, MEREL_NOT_IN_TABLES};
        required(value, "value") = {static_cast<int>(*found.value.result), *found.plies};
    });
}

merel_status merel_probe(const merel_tables* tables, const merel_game* game, merel_full_value* value,
                         merel_error* error) {
    std::string warning;
    const merel_status status = guarded(error, [&] {
        const Probed found = probe_game(tables, required(game, "game").game);
        const ExactValue& exact = found.value;
        if (!exact.result) warning = found.lack;
        required(value, "value") = {exact.result.has_value(), static_cast<int>(exact.result.value_or(Verdict::draw)),
                                    exact.plies_to_mill.value_or(-1), exact.plies_to_end.value_or(-1)};
    });
    if (error != nullptr && status == MEREL_OK) copy_text(warning, error->message);
    return status;
}
