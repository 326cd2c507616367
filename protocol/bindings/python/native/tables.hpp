#pragma once

#include "engine/tables/sources.hpp"
#include "protocol/bindings/python/native/gil.hpp"
#include "protocol/bindings/python/native/module.hpp"

// What probes of lists and of arrays share.
namespace merel::python {

struct Tables {
    Tables(const std::optional<std::filesystem::path>& path, const Rules& wanted)
        : folder(path.value_or("")),
          rules(wanted),
          files(path ? std::make_unique<Tablebase>(*path, rules, store_pool()) : nullptr) {
        sources.prepare(rules, files.get(), store_pool().get());
    }

    void warn() const {
        if (files) warn_of(files->take_problems());
    }

    std::filesystem::path folder;
    Rules rules;
    std::unique_ptr<Tablebase> files;
    TableSources sources;
};

struct Query {
    Setup setup;
    std::unique_ptr<Game> past;  // only if it can change the value, as a copy costs more than a probe
};

// What a merel.TableValue is made from: the verdict, its plies, and those to a mill and to the end.
using ValueParts = std::tuple<int, std::optional<int>, std::optional<int>, std::optional<int>>;

// `check` may refuse a board by its type, or a string that is more than a string.
std::vector<Query> read_queries(const Rules& rules, const nb::iterable& positions, const nb::callable& check);
std::optional<ValueParts> answer(const Tables& tables, const Query& query, bool with_plies);

// Reading the time would otherwise be a good part of a quick probe.
inline constexpr std::size_t probes_between_polls = 64;

// Without the GIL, and until Ctrl-C.
template <typename Work>
void for_each_index(std::size_t count, const Work& work) {
    SignalPoll poll;
    raise_if_set(without_gil([&] {
        for (std::size_t index = 0; index < count; ++index) {
            if ((index + 1) % probes_between_polls == 0) raise_if_set(poll());
            work(index);
        }
    }));
}

}  // namespace merel::python
