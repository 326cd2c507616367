#include "protocol/dialects/dialect.hpp"

namespace merel {
namespace {

// The sample settings of cutegames set both. Merel has no book and no debugging mode.
constexpr std::array ugi_options{Option{"debug"}, Option{"OwnBook"}};

std::string ugi_info(const Report& report, const InfoContext& context) {
    return uci_style_info(report, context, mate_plies, false);
}

}  // namespace

// No ponder move: cutegames skips a `bestmove` line of more than two words, and then waits for ever.
constexpr Dialect ugi_dialect{
    .name = "ugi",
    .greeting = "ugi",
    .options = ugi_options,
    .info = ugi_info,
    .new_game = "uginewgame",
    .clock_prefix = {"p1", "p2"},
};

}  // namespace merel
