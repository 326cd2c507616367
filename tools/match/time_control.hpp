#pragma once

#include <optional>
#include <string>

#include "protocol/client/spelling.hpp"
#include "tools/cli/flags.hpp"

namespace merel::match {

// `moves/minutes:seconds+increment`, of which only the seconds are needed.
struct TimeControl {
    int moves = 0;  // the time is added again after this many; 0 for never
    Milliseconds time{0};
    Milliseconds increment{0};

    bool operator==(const TimeControl&) const = default;
};

// The limits on one engine's turns. A clock excludes a move time.
struct TurnLimits {
    std::optional<TimeControl> clock;
    std::optional<Milliseconds> move_time;
    std::optional<int> depth;
    std::optional<std::uint64_t> nodes;
    std::optional<Milliseconds> margin;

    [[nodiscard]] bool has_limit() const { return clock || move_time || depth || nodes; }
    [[nodiscard]] Milliseconds effective_margin() const;
};

// None for "inf".
[[nodiscard]] std::optional<TimeControl> read_time_control(const Setting& setting);
[[nodiscard]] Milliseconds read_seconds(const Setting& setting, Milliseconds least);

// As in "40/60+0.6" or "0.1/move"; "-" for no limit on time.
[[nodiscard]] std::string time_control_text(const TurnLimits& limits);
// The same, with "8 plies" or "5000 nodes" where those are limits.
[[nodiscard]] std::string limits_text(const TurnLimits& limits);

// Both players' clocks through one game.
class Clocks {
public:
    Clocks(const TurnLimits& white, const TurnLimits& black);

    [[nodiscard]] client::Allowance allowance(Side mover) const;
    // After a turn that was made in time. Returns the time left, which is zero for a player without a clock.
    client::Microseconds charge(Side mover, client::Microseconds elapsed);

private:
    struct SideClock {
        TurnLimits limits;
        client::Microseconds remaining{0};
        int turns = 0;
    };
    std::array<SideClock, 2> sides_;
};

}  // namespace merel::match
