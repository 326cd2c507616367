#pragma once

#include <string>

#include "engine/corrections/writer.hpp"

namespace merel::train {

// The bytes of a book::Retrieval that gives these bits. The keys must differ.
[[nodiscard]] std::string write_retrieval(const std::vector<corrections::KeyedBit>& bits);

}  // namespace merel::train
