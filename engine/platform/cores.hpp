#pragma once

namespace merel::platform {

// A container or taskset may grant fewer cores than the machine has.
[[nodiscard]] int core_count();

}  // namespace merel::platform
