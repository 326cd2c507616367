#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/eval/evaluator.hpp"
#include "tools/train/sample.hpp"

namespace merel::train {

// A book of these positions, which must differ under symmetry and be at its last ply. A sample's result is that with
// a fresh clock, and its `plies` the first clock on which it is drawn instead, or 0.
[[nodiscard]] std::string encode_book(const std::vector<Sample>& samples, const Evaluator& evaluator);

// The bytes of engine/book/book.bin for this network, from the whole tables with flying on and off. Every position is
// read back from them and compared. Throws if a table is missing.
[[nodiscard]] std::string write_book(const std::filesystem::path& tables, const Evaluator& evaluator);

}  // namespace merel::train
