#include "protocol/dialects/dialect.hpp"

#include "protocol/notation/notation.hpp"

namespace merel {

std::string native_setup(const Setup& setup, Variant /*variant*/) { return "fen " + to_text(setup); }

Result<const Dialect*> find_dialect(std::string_view name) {
    for (const Dialect* dialect : all_dialects) {
        if (to_lower(name) == dialect->name) return dialect;
    }
    return Error{"the dialect must be uci, ugi, gbgp or sanmill, not " + quote(name)};
}

}  // namespace merel
