#include <fmt/format.h>

#include "engine/tables/folder_listing.hpp"
#include "engine/tables/table_id.hpp"
#include "protocol/bindings/python/native/gil.hpp"
#include "protocol/bindings/python/native/module.hpp"
#include "protocol/session/table_folder.hpp"

namespace merel::python {
namespace {

// Reading the time would otherwise be a good part of a quick probe.
constexpr std::size_t probes_between_polls = 64;

void require_same_rules(const Rules& table_rules, const Game& game) {
    if (game.rules().normalised() == table_rules.normalised()) return;
    refuse(fmt::format("the board's rules ({}) are not the tablebase's ({})", describe_table_rules(game.rules()),
                       describe_table_rules(table_rules)));
}

struct Query {
    Setup setup;
    bool repeated = false;  // drawn by repetition, of which the tables know nothing
};

Query query_of(const Game& game) {
    return {game.current(), !game.moves().empty() && game.occurrences(game.position()) >= drawing_occurrences};
}

// `check` may refuse a board by its type, or a string that is more than a string.
std::vector<Query> read_queries(const Rules& rules, const nb::iterable& positions, const nb::callable& check) {
    std::vector<Query> queries;
    const std::size_t expected = nb::len_hint(positions);
    queries.reserve(expected);
    nb::object board_type;
    for (const nb::handle position : positions) {
        if (queries.size() % probes_between_polls == 0 && PyErr_CheckSignals() != 0) throw nb::python_error{};
        // Quicker than a cast for each board.
        if (!position.type().is(board_type) && !PyUnicode_CheckExact(position.ptr())) {
            check(position);
            if (nb::isinstance<Game>(position)) board_type = nb::borrow(position.type());
        }
        if (position.type().is(board_type) && nb::inst_ready(position)) {
            const Game& game = *nb::inst_ptr<Game>(position);
            require_same_rules(rules, game);
            queries.push_back(query_of(game));
        } else if (std::string_view text; nb::try_cast(position, text)) {
            const auto setup = setup_of(text, rules.variant);
            const auto place = [&] { return expected != 1 ? fmt::format("at index {}: ", queries.size()) : ""; };
            if (!setup) refuse(place() + setup.error().message);
            queries.push_back({*setup});
        } else {
            throw nb::type_error("a position must be a Board or a position string");
        }
    }
    return queries;
}

std::optional<TableValue> answer(const Tablebase& tables, const Query& query, bool with_plies) {
    if (query.repeated) return TableValue{};
    if (with_plies) return tables.probe(query.setup);
    const auto verdict = tables.probe_verdict(query.setup);
    return verdict ? std::optional{TableValue{*verdict}} : std::nullopt;
}

std::vector<std::optional<TableValue>> answer_all(const Tablebase& tables, const std::vector<Query>& queries,
                                                  bool with_plies) {
    std::vector<std::optional<TableValue>> values;
    values.reserve(queries.size());
    SignalPoll poll;
    raise_if_set(without_gil([&] {
        for (const Query& query : queries) {
            if (values.size() % probes_between_polls == 0) raise_if_set(poll());
            values.push_back(answer(tables, query, with_plies));
        }
    }));
    warn_of(tables.take_problems());
    return values;
}

// `make` turns a verdict and its plies into the object wanted. It is called once for each different value.
nb::list probe_list(const Tablebase& tables, const nb::iterable& positions, const nb::callable& check, bool with_plies,
                    const nb::callable& make) {
    const auto values = answer_all(tables, read_queries(tables.rules(), positions, check), with_plies);
    std::vector<nb::object> made;
    const auto object_of = [&](TableValue value) -> nb::handle {
        const int wdl = static_cast<int>(value.verdict);
        const std::size_t slot = 3 * value.plies + wdl + 1;
        if (slot >= made.size()) made.resize(slot + 1);
        if (!made[slot].is_valid()) made[slot] = make(wdl, value.plies);
        return made[slot];
    };
    // Filling a list is quicker than growing one.
    auto results = nb::steal<nb::list>(PyList_New(std::ssize(values)));
    if (!results.is_valid()) throw nb::python_error{};
    const nb::object none = nb::none();
    Py_ssize_t index = 0;
    for (const auto& value : values) {
        PyList_SetItem(results.ptr(), index++, (value ? object_of(*value) : nb::handle{none}).inc_ref().ptr());
    }
    return results;
}

// Each legal turn with its value for the player who makes it: the best first, and the unknown last.
nb::list probe_turns(const Tablebase& tables, Game game, const nb::callable& make) {
    require_same_rules(tables.rules(), game);
    const MoveList moves = game.legal_moves();
    std::vector<Query> queries;
    for (const Move move : moves) {
        game.play(move);
        queries.push_back(query_of(game));
        game.undo();
    }
    std::vector<std::pair<Move, TableValue>> known;
    std::vector<Move> unknown;
    for (const auto& next : answer_all(tables, queries, true)) {
        const Move move = moves[known.size() + unknown.size()];
        if (next) {
            known.emplace_back(move, before_turn(*next, tables::is_conversion(move, game.rules())));
        } else {
            unknown.push_back(move);
        }
    }
    std::ranges::stable_sort(known, is_better, &std::pair<Move, TableValue>::second);
    nb::list results;
    for (const auto& [move, value] : known) {
        results.append(nb::make_tuple(Move{move}, make(static_cast<int>(value.verdict), value.plies)));
    }
    for (const Move move : unknown) results.append(nb::make_tuple(Move{move}, nb::none()));
    return results;
}

}  // namespace

void bind_tablebase(nb::module_& module) {
    nb::class_<Tablebase>(module, "Tables")
        .def("__init__",
             [](Tablebase* tables, const std::filesystem::path& folder, const Rules& rules) {
                 new (tables) Tablebase{folder, rules, store_pool()};
             })
        .def("probe_list", probe_list)
        .def("probe_turns", probe_turns);
    module.def("find_table_folder", [] { return find_table_folder(); });
    module.def("has_tables", [](const std::filesystem::path& folder) {
        const tables::FolderListing listing{folder};
        if (listing.has_failed() && listing.problems[0].error != std::errc::not_a_directory) {
            PyErr_SetString(PyExc_OSError, to_text(listing.problems[0]).c_str());
            throw nb::python_error{};
        }
        return !listing.tables.empty();
    });
}

}  // namespace merel::python
