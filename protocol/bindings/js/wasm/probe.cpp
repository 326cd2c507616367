// Probes on the caller's thread. Most take less time than a message to the engine's thread and back.
#include <map>

#include "engine/analysis/prober.hpp"
#include "engine/tables/store.hpp"
#include "engine/tables/tablebase_cache.hpp"
#include "protocol/bindings/js/wasm/data.hpp"
#include "protocol/bindings/js/wasm/exports.hpp"
#include "protocol/bindings/js/wasm/pocket.hpp"
#include "protocol/explain/probe.hpp"

namespace merel::wasm {
namespace {

struct SessionTables {
    explicit SessionTables(const char* path) : folder(path) {}

    tables::TablebaseCache folder;
    TableSources sources;
};

std::map<int, SessionTables> session_tables;

}  // namespace

// Opens them anew, or closes them.
MEREL_EXPORT merel_use_tables(int session, bool is_open, const char* table_path) {
    return reply([&] {
        session_tables.erase(session);
        if (is_open && !find_pocket(table_path)) session_tables.try_emplace(session, table_path);
        return std::string{};
    });
}

// Empty if it is for the engine's thread: it would be slow, or needs a file, or there is something to say of a table.
MEREL_EXPORT merel_probe(int session, int slot) {
    return reply([&]() -> std::string {
        const Game& game = game_in(slot);
        const auto found = session_tables.find(session);
        if (found == session_tables.end() || probe_reads_network(game) || !has_endings(game.rules())) return {};
        auto& [folder, sources] = found->second;
        const std::shared_ptr<const Tablebase> files = folder.tables_for(game.rules());
        sources.prepare(game.rules(), files.get());
        if (files && sources.files()->is_pocket()) return {};
        const ExactValue value = probe_position(sources, game, {}, false).value;
        if (files && !files->take_problems().empty()) return {};
        return json_object([&](RowWriter& row) { add_exact_value(row, value); });
    });
}

}  // namespace merel::wasm
