#include <fmt/format.h>

#include <map>

#include "engine/tables/folder_listing.hpp"
#include "protocol/bindings/python/native/tables.hpp"
#include "protocol/explain/coach.hpp"
#include "protocol/session/table_folder.hpp"

namespace merel::python {
namespace {

void require_same_rules(const Rules& table_rules, const Game& game) {
    if (game.rules().without_history() == table_rules.without_history()) return;
    refuse(fmt::format("the board's rules ({}) are not those in use here ({})", describe_table_rules(game.rules()),
                       describe_table_rules(table_rules)));
}

Query query_of(const Game& game, const Rules& rules) {
    const bool has_past =
        game.passed_draw() || !game.repeated().empty() || game.rules().max_plies + rules.max_plies > 0;
    return {game.current(), has_past ? std::make_unique<Game>(game) : nullptr};
}

std::optional<ValueParts> value_parts(const ExactValue& value, std::optional<int> plies) {
    if (!value.result) return std::nullopt;
    if (plies == untold_plies) plies.reset();
    return ValueParts{static_cast<int>(*value.result), plies, value.plies_to_mill, value.plies_to_end};
}

// `make` turns the parts of a value into the object wanted. It is called once for each different value.
nb::list probe_list(const Tables& tables, const nb::iterable& positions, const nb::callable& check, bool with_plies,
                    const nb::callable& make) {
    const std::vector<Query> queries = read_queries(tables.rules, positions, check);
    std::vector<std::optional<ValueParts>> values(queries.size());
    for_each_index(queries.size(),
                   [&](std::size_t index) { values[index] = answer(tables, queries[index], with_plies); });
    tables.warn();
    std::map<ValueParts, nb::object> made;
    const auto object_of = [&](const ValueParts& value) -> nb::handle {
        nb::object& object = made[value];
        if (!object.is_valid()) object = std::apply(make, value);
        return object;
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

// Each legal turn with its value for the player who makes it, the best first.
nb::list probe_turns(const Tables& tables, Game game, const nb::callable& make) {
    require_same_rules(tables.rules, game);
    std::vector<std::pair<Move, std::optional<ValueParts>>> turns;
    raise_if_set(without_gil([&] {
        for (const MoveValue& turn : probe_position(tables.sources, game, {}, true).moves) {
            std::optional<int> plies =
                plain_plies(turn.value, tables.sources, after_turn(game.current(), turn.move, game.rules()));
            // Those of the position after the turn lack the turn itself.
            if (plies.value_or(untold_plies) != untold_plies && turn.value.result != Verdict::draw &&
                !turn.value.plies_to_mill)
                ++*plies;
            turns.emplace_back(turn.move, value_parts(turn.value, plies));
        }
    }));
    tables.warn();
    nb::list results;
    for (const auto& [move, value] : turns) {
        results.append(nb::make_tuple(Move{move}, value ? std::apply(make, *value) : nb::object{nb::none()}));
    }
    return results;
}

}  // namespace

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
            queries.push_back(query_of(game, rules));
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

std::optional<ValueParts> answer(const Tables& tables, const Query& query, bool with_plies) {
    if (!with_plies && !query.past && tables.rules.max_plies == 0) {
        if (const auto verdict = tables.sources.verdict(query.setup)) return value_parts({verdict}, {});
    }
    const auto probe = [&](const Game& game) { return probe_position(tables.sources, game, {}, false).value; };
    const ExactValue value = query.past ? probe(*query.past) : probe(Game{tables.rules, query.setup});
    return value_parts(value, plain_plies(value, tables.sources, query.setup));
}

void bind_tablebase(nb::module_& module) {
    nb::class_<Tables>(module, "Tables")
        .def(nb::init<const std::optional<std::filesystem::path>&, const Rules&>(), "folder"_a.none(), "rules"_a)
        .def("probe_list", probe_list)
        .def("probe_turns", probe_turns);
    module.def("find_table_folder", [] { return find_table_folder(); });
    module.def("has_tables", [](const std::filesystem::path& folder) {
        const tables::FolderListing listing{folder};
        if (listing.has_failed() && listing.problems[0].error != std::errc::not_a_directory) {
            PyErr_SetString(PyExc_OSError, to_text(listing.problems[0]).c_str());
            throw nb::python_error{};
        }
        if (!listing.problems.empty() && listing.problems[0].is_pocket) refuse(to_text(listing.problems[0]));
        return !listing.empty();
    });
}

}  // namespace merel::python
