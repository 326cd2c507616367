// The part of Client that lets the engine think in its opponent's time.
#include <fmt/format.h>

#include <utility>

#include "protocol/client/client.hpp"

namespace merel::client {

bool Client::can_ponder() const {
    return spec_.ponders && lists("Ponder") && (spec_.protocol == Protocol::uci || spec_.protocol == Protocol::gbgp);
}

void Client::ponder(Game game, Move reply, const Allowance& allowance) {
    stop_pondering();
    if (!can_ponder() || !game.legal_moves().contains(reply)) return;
    game.play(reply);
    if (game.outcome()) return;
    synchronise(position_command(spec_.protocol, game) + "\n", patience_.ping);
    std::string go = go_command(spec_.protocol, allowance, game.position().side()) + "\n";
    connection_.send(go.insert(go.find_first_of(" \n"), " ponder"), TimePoint::clock::now() + patience_.ping);
    pondered_ = std::move(game);
}

void Client::stop_pondering() {
    if (!std::exchange(pondered_, std::nullopt)) return;
    const TimePoint deadline = TimePoint::clock::now() + patience_.ping;
    connection_.send("stop\n", deadline);
    if (Reply unwanted; !await_best_move(deadline, Side::white, unwanted)) {
        throw Fault{FaultKind::stall, fmt::format("no bestmove within {} ms of stop", patience_.ping.count())};
    }
}

bool Client::resolve_pondering(const Game& game) {
    const bool is_hit = pondered_ && pondered_->history() == game.history();
    if (is_hit) pondered_.reset();
    stop_pondering();
    return is_hit;
}

}  // namespace merel::client
