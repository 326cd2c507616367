#pragma once

#include "protocol/session/config.hpp"

namespace merel {

// Holds one session on standard input and output, until it ends or nobody reads the output any more.
// Throws std::system_error if either fails in another way, as on a full disk.
void run_stdio_session(const SessionConfig& config);

}  // namespace merel
