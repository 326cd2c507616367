#include "protocol/dialects/dialect.hpp"

namespace merel {

Result<const Dialect*> find_dialect(std::string_view name) {
    for (const Dialect* dialect : {&uci_dialect, &ugi_dialect, &gbgp_dialect, &sanmill_dialect}) {
        if (to_lower(name) == dialect->name) return dialect;
    }
    return Error{"the dialect must be uci, ugi, gbgp or sanmill, not " + quote(name)};
}

}  // namespace merel
