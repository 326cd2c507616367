#include "engine/tables/tablebase.hpp"

namespace merel {

struct Tablebase::State {
    std::filesystem::path folder;
    Rules rules;
};

Tablebase::Tablebase(std::filesystem::path folder, const Rules& rules)
    : state_(std::make_unique<State>(State{std::move(folder), rules})) {}
Tablebase::~Tablebase() = default;

const Rules& Tablebase::rules() const { return state_->rules; }
std::optional<TableValue> Tablebase::probe(const Setup& /*setup*/) const { return std::nullopt; }
std::optional<Verdict> Tablebase::probe_verdict(const Setup& /*setup*/) const { return std::nullopt; }
std::vector<TableProblem> Tablebase::take_problems() const { return {}; }

}  // namespace merel
