#include "protocol/session/version.hpp"

namespace merel {

std::string_view version() { return MEREL_VERSION; }

}  // namespace merel
