#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/operators.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "engine/tables/tablebase.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/record/record.hpp"

// The extension merel._core. merel/_core.pyi gives its types.
namespace merel::python {

namespace nb = nanobind;
using namespace nb::literals;

void bind_rules(nb::module_& module);
void bind_arrays(nb::module_& module);
void bind_board(nb::module_& module);
void bind_engine(nb::module_& module);
void bind_records(nb::module_& module);
void bind_tablebase(nb::module_& module);

[[noreturn]] inline void refuse(const std::string& message) { throw nb::value_error(message.c_str()); }

template <typename T>
T or_refuse(Result<T> result) {
    if (!result) refuse(result.error().message);
    return std::move(*result);
}

// By way of its text, so that any number, however large, gets the protocol's own check and message.
std::int64_t integer_of(nb::handle value, std::string_view what, std::int64_t min, std::int64_t max);

// A position string in any format, or "startpos" for the start of that game.
Result<Setup> setup_of(std::string_view text, Variant variant);

// Refuses a turn that the position does not allow. Draws are not considered.
void require_legal(const Game& game, Move move);
void require_unfinished(const Game& game);

// Those of a merel.pgn.Game.
using Headers = std::vector<std::tuple<std::string, std::string>>;
using Notes = std::map<std::int64_t, std::tuple<std::string, int, std::vector<std::string>>>;
using RecordParts = std::tuple<Game, Headers, Notes>;
[[nodiscard]] Record record_of(const RecordParts& parts);

// For all engines and tablebases, so that many of them keep no more files open than one.
[[nodiscard]] const std::shared_ptr<tables::StorePool>& store_pool();

// A RuntimeWarning for each.
void warn_of(const std::vector<TableProblem>& problems);

}  // namespace merel::python
