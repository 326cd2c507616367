#include <mutex>

#include "engine/platform/per_process.hpp"
#include "engine/pocket/pocket_file.hpp"
#include "engine/tables/store.hpp"
#include "protocol/bindings/c/boundary.hpp"
#include "protocol/explain/coach.hpp"
#include "protocol/session/table_folder.hpp"

using namespace merel;
using namespace merel::c;

const std::shared_ptr<const Tablebase>& merel::c::tables_for(const Game& game, const merel_tables& tables) {
    if (tables.tablebase->rules().without_history() == game.rules().without_history()) return tables.tablebase;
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
    if (files != nullptr && files->is_pocket()) return "the pocket file does not hold this position";
    return "a table that this position needs is missing; " + solve_command_for(rules) + " writes it";
}

struct Probed {
    ExactValue value;
    std::optional<int> plies;
    std::string lack;  // why there are no plies
};

// Those of the last rules stay open, with the pages that they have unpacked.
TableSources built_in_tables(const Rules& rules) {
    struct Kept {
        std::mutex mutex;
        TableSources sources;
    };
    static platform::PerProcess<Kept> kept;
    auto& [mutex, sources] = kept.get();
    const std::lock_guard lock{mutex};
    sources.prepare(rules, nullptr);
    return sources;
}

Probed probe_game(const merel_tables* tables, const Game& game) {
    const TableSources built_in = tables == nullptr ? built_in_tables(game.rules()) : TableSources{};
    tables::Store* const files = tables != nullptr ? &tables_for(game, *tables)->store() : nullptr;
    const TableSources& sources = tables != nullptr ? tables->sources : built_in;
    const tables::MissWatch watch{files};
    const ExactValue value = probe_position(sources, game, {}, false).value;
    const std::optional<int> plies = plain_plies(value, sources, game.current());
    return {value, plies, plies ? "" : why_unknown(files, watch.miss(), game.rules())};
}

merel_tables* new_tables(std::shared_ptr<const Tablebase> tablebase) {
    merel_tables opened{std::move(tablebase)};
    opened.sources.prepare(opened.tablebase->rules(), opened.tablebase.get());
    return new merel_tables{std::move(opened)};
}

merel_tables* open_pocket(pocket::Source source, const merel_rules* rules) {
    try {
        static_cast<void>(pocket::read_header(source));
    } catch (const tables::TableError& refusal) {
        const bool may_pass = refusal.problem.fault == TableFault::unreadable;
        throw Failure{to_text(refusal.problem), may_pass ? MEREL_FAILED : MEREL_BAD_INPUT};
    }
    return new_tables(std::make_shared<Tablebase>(std::move(source), rules_of(rules)));
}

}  // namespace

merel_tables* merel_tables_open(const char* folder, const merel_rules* rules, merel_error* error) {
    return guarded_new(error, [&] {
        const std::filesystem::path path =
            folder != nullptr ? reinterpret_cast<const char8_t*>(folder) : find_table_folder();
        if (std::error_code unknown; !std::filesystem::exists(path, unknown)) {
            throw Failure{"there is no folder or file '" + path.string() + "'; merel solve writes the tables"};
        }
        const tables::FolderListing listing{path};
        if (listing.has_failed()) throw Failure{to_text(listing.problems.front()), MEREL_FAILED};
        if (!listing.problems.empty() && listing.problems.front().is_pocket)
            throw Failure{to_text(listing.problems.front())};
        if (listing.empty()) throw Failure{"there are no tables in '" + path.string() + "'; merel solve writes them"};
        return new_tables(std::make_shared<Tablebase>(path, rules_of(rules)));
    });
}

merel_tables* merel_tables_open_bytes(const void* bytes, size_t size, const merel_rules* rules, merel_error* error) {
    return guarded_new(error, [&] {
        const std::span all{&required(static_cast<const std::uint8_t*>(bytes), "bytes"), size};
        return open_pocket(pocket::Source::of_bytes(all, "<bytes>"), rules);
    });
}

merel_tables* merel_tables_open_reader(merel_read read, void* user, const merel_rules* rules, merel_error* error) {
    return guarded_new(error, [&] {
        if (read == nullptr) throw Failure{"read is NULL"};
        const auto read_or_throw = [read, user](std::uint64_t offset, std::span<std::uint8_t> bytes) {
            const std::int64_t size = read(user, offset, bytes.data(), bytes.size());
            if (size < 0) throw std::system_error{std::make_error_code(std::errc::io_error)};
            return static_cast<std::size_t>(size);
        };
        return open_pocket({read_or_throw, "<reader>"}, rules);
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
