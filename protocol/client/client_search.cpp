// The part of Client that starts and stops searches, and holds the engine to its time.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "protocol/client/client.hpp"
#include "protocol/notation/notation.hpp"

namespace merel::client {
namespace {

// How long a late engine has to answer stop, which tells a slow engine from a hung one.
constexpr Milliseconds stop_grace{250};

std::optional<Milliseconds> time_limit(const Allowance& allowance, Side mover) {
    const auto& clock = allowance.clocks[index_of(mover)];
    return clock ? clock->remaining : allowance.move_time;
}

// Neither of Sanmill's engines keeps to a clock, so it gets a move time, and a stop when that is over.
Allowance without_clocks(Allowance allowance, Side mover) {
    if (const auto& clock = allowance.clocks[index_of(mover)]) {
        // The reserve is for the C++ engine, which now and then stops to wipe 128 MB.
        const Milliseconds usable = clock->remaining - std::min(clock->remaining / 2, Milliseconds{200});
        const Milliseconds share = usable / std::min(clock->moves_to_go.value_or(20), 20) + clock->increment * 3 / 4;
        allowance.move_time = std::max(std::min(share, usable / 2), Milliseconds{1});
    }
    allowance.clocks = {};
    return allowance;
}

Move legal_turn(const std::string& text, const Game& game) {
    const auto words = split_words(text);
    if (words.empty()) throw Fault{FaultKind::illegal_turn, "bestmove names no turn"};
    Words rest{words};
    const auto move = take_legal_move(rest, game.position(), game.rules());
    if (!move) throw Fault{FaultKind::illegal_turn, move.error().message};
    return *move;
}

}  // namespace

std::string Client::sanmill_effort(const Allowance& allowance) {
    if (allowance.nodes && !allowance.move_time && !allowance.depth && id_name_.starts_with("Sanmill")) {
        throw std::runtime_error{"Sanmill's C++ engine has no node limit; give it a time or a depth"};
    }
    // SkillLevel caps the depth. With a MoveTime it deepens step by step, and without one it goes straight there.
    const int depth = std::min(allowance.depth.value_or(sanmill_max_depth), sanmill_max_depth);
    const std::string effort = default_command("SkillLevel", std::to_string(depth)) +
                               default_command("MoveTime", allowance.move_time || allowance.nodes ? "60" : "0");
    return std::exchange(effort_, effort) == effort ? "" : effort;
}

bool Client::await_best_move(TimePoint deadline, Side mover, Reply& reply) {
    while (const auto line = connection_.receive(deadline)) {
        const auto words = split_words(*line);
        if (words.empty()) continue;
        auto best = words[0] == "bestmove" ? words.begin() : words.end();
        if (words[0] == "info") {
            const bool may_hold_move = spec_.protocol == Protocol::sanmill && words.size() > 1 && words[1] != "string";
            if (may_hold_move) best = std::find(words.begin(), words.end(), "bestmove");
            read_info(spec_.protocol, Words{words.begin() + 1, best}, mover, reply.info);
        }
        if (best != words.end()) {
            const auto ponder = std::find(best, words.end(), "ponder");
            reply.move = join_words(Words{best + 1, ponder});
            if (words.end() - ponder > 1) {
                if (const auto expected = parse_move(ponder[1])) reply.expected_reply = *expected;
            }
            return true;
        }
    }
    return false;
}

Client::Reply Client::search(const Game& game, Move pending, const Allowance& allowance) {
    const Side mover = game.position().side();
    const bool is_sanmill = spec_.protocol == Protocol::sanmill;
    const Allowance told = is_sanmill ? without_clocks(allowance, mover) : allowance;
    const bool is_ponder_hit = resolve_pondering(game);
    // This keeps the reading of the position off the engine's clock, and drops any bestmove left from before.
    if (!is_ponder_hit) {
        synchronise((is_sanmill ? sanmill_effort(told) : "") + position_command(spec_.protocol, game, pending) + "\n",
                    patience_.ping);
    }

    const std::string go = is_ponder_hit ? "ponderhit\n" : go_command(spec_.protocol, told, mover) + "\n";
    const auto limit = time_limit(allowance, mover);
    const TimePoint start = TimePoint::clock::now();
    const TimePoint deadline = start + (limit ? *limit + allowance.margin : patience_.ping);
    connection_.send(go, deadline);
    Reply reply;
    bool answered = await_best_move(is_sanmill && told.move_time ? start + *told.move_time : deadline, mover, reply);
    if (!answered && !limit) {
        throw Fault{FaultKind::stall, fmt::format("no bestmove within {} ms", patience_.ping.count())};
    }
    if (!answered) {
        connection_.send("stop\n", deadline + stop_grace);
        answered = await_best_move(deadline + stop_grace, mover, reply);
    }
    const TimePoint end = TimePoint::clock::now();
    if (limit && end > deadline) {
        throw Fault{FaultKind::overtime,
                    fmt::format("{}ms overrun{}", std::chrono::ceil<Milliseconds>(end - start - *limit).count(),
                                answered ? "" : ", and it hangs")};
    }
    reply.elapsed = std::chrono::duration_cast<Microseconds>(end - start);
    return reply;
}

// In Sanmill's dialect a capture is a search of its own. It runs on the same clock, but has its own move time.
Answer Client::play_in_halves(const Game& game, Allowance allowance) {
    Microseconds elapsed{0};
    const auto ask = [&](const Game& told, Move pending) {
        Reply reply = search(told, pending, allowance);
        elapsed += reply.elapsed;
        if (auto& clock = allowance.clocks[index_of(game.position().side())]) {
            clock->remaining -= std::chrono::floor<Milliseconds>(reply.elapsed);
        }
        return reply;
    };
    Reply reply = ask(game, {});
    // It claims draws by its own rules, which the referee's need not be. Without the history it has to move.
    const bool claims_draw = reply.move == "draw" || reply.move == "none";
    const Game afresh{game.rules(), Setup{game.position()}};
    if (claims_draw) reply = ask(afresh, {});
    // Under a time limit, the depth that it reports is only the cap.
    if (reply.info.depth == sanmill_max_depth && !allowance.depth) reply.info.depth = 0;

    const Microseconds before_capture = elapsed;
    if (const auto half = parse_move(reply.move); half && !half->is_capture() && !captures_after(*half, game).empty()) {
        reply.move += " " + ask(claims_draw ? afresh : game, *half).move;
    }
    return {legal_turn(reply.move, game), std::move(reply.info), elapsed, elapsed - before_capture};
}

Answer Client::play(const Game& game, const Allowance& allowance) {
    if (spec_.protocol == Protocol::sanmill) return play_in_halves(game, allowance);
    Reply reply = search(game, {}, allowance);
    const bool is_flipped =
        spec_.scores_for_white && spec_.protocol != Protocol::gbgp && game.position().side() == Side::black;
    if (is_flipped && reply.info.score) reply.info.score->value = -reply.info.score->value;
    return {legal_turn(reply.move, game), std::move(reply.info), reply.elapsed, {}, reply.expected_reply};
}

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
