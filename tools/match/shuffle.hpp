#pragma once

#include <random>
#include <utility>
#include <vector>

namespace merel::match {

// std::shuffle differs between standard libraries, and shards and reports on different machines must agree.
template <typename T>
void shuffle_portably(std::vector<T>& items, std::mt19937_64& random) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[random() % left]);
}

}  // namespace merel::match
