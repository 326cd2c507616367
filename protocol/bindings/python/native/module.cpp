#include "protocol/bindings/python/native/module.hpp"

#include "engine/tables/store_pool.hpp"
#include "protocol/session/table_folder.hpp"
#include "protocol/session/version.hpp"

namespace merel::python {

std::int64_t integer_of(nb::handle value, std::string_view what, std::int64_t min, std::int64_t max) {
    // People write 1e6.
    const bool whole_float = nb::isinstance<nb::float_>(value) && nb::cast<bool>(value.attr("is_integer")());
    const nb::str text = whole_float ? nb::str("{:.0f}").format(value) : nb::str(value);
    return or_refuse(parse_integer(nb::cast<std::string>(text), what, min, max));
}

const std::shared_ptr<tables::StorePool>& store_pool() {
    static const auto pool = std::make_shared<tables::StorePool>();
    return pool;
}

void warn_of(const std::vector<TableProblem>& problems) {
    constexpr int caller_of_wrapper = 2;
    for (const TableProblem& problem : problems) {
        if (PyErr_WarnFormat(PyExc_RuntimeWarning, caller_of_wrapper, "%s", to_text(problem).c_str()) != 0) {
            throw nb::python_error{};
        }
    }
}

}  // namespace merel::python

NB_MODULE(_core, module) {
    using namespace merel::python;
    // A daemon thread or a notebook may still hold objects when Python exits.
    nb::set_leak_warnings(false);
    module.def("version", merel::version);
    bind_rules(module);
    bind_board(module);
    bind_engine(module);
    bind_records(module);
    bind_tablebase(module);
    bind_arrays(module);
}
