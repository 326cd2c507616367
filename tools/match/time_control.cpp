#include "tools/match/time_control.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace merel::match {
namespace {

// An engine that uses all of its move time is always a little late, so no margin would lose it every game.
constexpr Milliseconds default_move_time_margin{100};

double in_seconds(Milliseconds time) { return static_cast<double>(time.count()) / 1000; }

}  // namespace

Milliseconds TurnLimits::effective_margin() const {
    return margin.value_or(move_time ? default_move_time_margin : Milliseconds{0});
}

Milliseconds read_seconds(const Setting& setting, Milliseconds least) {
    Setting number = setting;
    if (number.value.ends_with('s')) number.value.pop_back();
    return Milliseconds{std::llround(1000 * number.real(in_seconds(least), 1'000'000))};
}

std::optional<TimeControl> read_time_control(const Setting& setting) {
    const auto is_infinite = [](const Setting& part) { return part.value == "inf" || part.value == "infinite"; };
    if (is_infinite(setting)) return std::nullopt;
    std::string rest = setting.value;
    const auto take_before = [&](char mark) -> std::optional<Setting> {
        const auto at = rest.find(mark);
        if (at == std::string::npos) return std::nullopt;
        Setting part{.value = rest.substr(0, at)};
        rest.erase(0, at + 1);
        return part;
    };
    constexpr std::string_view expected = "[moves/][minutes:]seconds[+increment] with some time in it, as in 10+0.1";
    TimeControl control;
    try {
        if (const auto moves = take_before('/')) control.moves = is_infinite(*moves) ? 0 : moves->count(1, 1'000'000);
        if (const auto minutes = take_before(':')) control.time = std::chrono::minutes{minutes->count(0, 100'000)};
        const auto seconds = take_before('+');
        if (seconds) control.time += read_seconds(*seconds, {});
        (seconds ? control.increment : control.time) += read_seconds({.value = rest}, {});
    } catch (const UsageError&) {
        setting.refuse_value(expected);
    }
    if (control.time + control.increment == Milliseconds{0}) setting.refuse_value(expected);
    return control;
}

std::string time_control_text(const TurnLimits& limits) {
    if (limits.move_time) return fmt::format("{}/move", in_seconds(*limits.move_time));
    if (!limits.clock) return "-";
    const TimeControl& clock = *limits.clock;
    return fmt::format("{}{}{}", clock.moves > 0 ? fmt::format("{}/", clock.moves) : "", in_seconds(clock.time),
                       clock.increment.count() > 0 ? fmt::format("+{}", in_seconds(clock.increment)) : "");
}

std::string limits_text(const TurnLimits& limits) {
    std::vector<std::string> parts;
    if (limits.clock || limits.move_time) parts.push_back(time_control_text(limits));
    if (limits.depth) parts.push_back(fmt::format("{} plies", *limits.depth));
    if (limits.nodes) parts.push_back(fmt::format("{} nodes", *limits.nodes));
    return fmt::format("{}", fmt::join(parts, " "));
}

Clocks::Clocks(const TurnLimits& white, const TurnLimits& black) : sides_{SideClock{white}, SideClock{black}} {
    for (SideClock& state : sides_) {
        // As in fastchess, the first turn has its increment too.
        if (const auto& control = state.limits.clock) state.remaining = control->time + control->increment;
    }
}

client::Allowance Clocks::allowance(Side mover) const {
    const auto clock_of = [](const SideClock& state) -> std::optional<GameClock> {
        const auto& control = state.limits.clock;
        if (!control) return std::nullopt;
        GameClock clock{std::chrono::floor<Milliseconds>(state.remaining), control->increment};
        if (control->moves > 0) clock.moves_to_go = control->moves - state.turns % control->moves;
        return clock;
    };
    const TurnLimits& limits = sides_[index_of(mover)].limits;
    return {{clock_of(sides_[0]), clock_of(sides_[1])},
            limits.move_time,
            limits.depth,
            limits.nodes,
            limits.effective_margin()};
}

client::Microseconds Clocks::charge(Side mover, client::Microseconds elapsed) {
    SideClock& state = sides_[index_of(mover)];
    const TimeControl control = state.limits.clock.value_or(TimeControl{});
    state.remaining = std::max(state.remaining - elapsed, client::Microseconds{0}) + control.increment;
    if (control.moves > 0 && ++state.turns % control.moves == 0) state.remaining += control.time;
    return state.remaining;
}

}  // namespace merel::match
