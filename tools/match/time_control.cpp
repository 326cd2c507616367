#include "tools/match/time_control.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "tools/cli/command_line.hpp"

namespace merel::match {
namespace {

// An engine that uses all of its move time is always a little late, so no margin would lose it every game.
constexpr Milliseconds default_move_time_margin{100};

double in_seconds(Milliseconds time) { return static_cast<double>(time.count()) / 1000; }

}  // namespace

Milliseconds Pace::effective_margin() const {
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

std::string time_control_text(const Pace& pace) {
    if (pace.move_time) return fmt::format("{}/move", in_seconds(*pace.move_time));
    if (!pace.clock) return "-";
    const TimeControl& clock = *pace.clock;
    return fmt::format("{}{}{}", clock.moves > 0 ? fmt::format("{}/", clock.moves) : "", in_seconds(clock.time),
                       clock.increment.count() > 0 ? fmt::format("+{}", in_seconds(clock.increment)) : "");
}

std::string pace_text(const Pace& pace) {
    std::vector<std::string> limits;
    if (pace.clock || pace.move_time) limits.push_back(time_control_text(pace));
    if (pace.depth) limits.push_back(fmt::format("{} plies", *pace.depth));
    if (pace.nodes) limits.push_back(fmt::format("{} nodes", *pace.nodes));
    return fmt::format("{}", fmt::join(limits, " "));
}

Clocks::Clocks(const Pace& white, const Pace& black) : dials_{Dial{white}, Dial{black}} {
    for (Dial& dial : dials_) {
        const TimeControl control = dial.pace.clock.value_or(TimeControl{});
        // As in fastchess, the first turn has its increment too.
        dial.remaining = control.time + control.increment;
        dial.moves_to_go = control.moves;
    }
}

client::Allowance Clocks::allowance(Side mover) const {
    const Pace& pace = dials_[index_of(mover)].pace;
    client::Allowance allowance{
        .move_time = pace.move_time, .depth = pace.depth, .nodes = pace.nodes, .margin = pace.effective_margin()};
    for (std::size_t side = 0; side < dials_.size(); ++side) {
        const Dial& dial = dials_[side];
        if (!dial.pace.clock) continue;
        GameClock clock{std::chrono::floor<Milliseconds>(dial.remaining), dial.pace.clock->increment};
        if (dial.moves_to_go > 0) clock.moves_to_go = dial.moves_to_go;
        allowance.clocks[side] = clock;
    }
    return allowance;
}

void Clocks::charge(Side mover, client::Microseconds elapsed) {
    Dial& dial = dials_[index_of(mover)];
    if (!dial.pace.clock) return;
    const TimeControl& control = *dial.pace.clock;
    dial.remaining = std::max(dial.remaining - elapsed, client::Microseconds{0}) + control.increment;
    if (control.moves > 0 && --dial.moves_to_go == 0) {
        dial.moves_to_go = control.moves;
        dial.remaining += control.time;
    }
}

}  // namespace merel::match
