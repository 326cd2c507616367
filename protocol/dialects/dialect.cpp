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

std::vector<Option> options_of(const Dialect& dialect) {
    std::vector<Option> options = common_options();
    options.insert(options.end(), dialect.options.begin(), dialect.options.end());
    for (const Dialect* other : all_dialects) {
        if (other->name == dialect.name) continue;
        for (const Option& option : other->options) {
            if (option.is_rule()) options.push_back({option.name, option.kind, true});
        }
    }
    return options;
}

}  // namespace merel
