#pragma once

namespace merel {

// How readily the search gives up on a line. Margins are scores, and reductions are in 256ths of a ply.
struct Selectivity {
    // A node is not searched if its estimate is above beta by the base and a step for each ply of depth,
    int futility_base;
    int futility_step;
    // nor a turn if its estimate is below alpha by these.
    int drop_base;
    int drop_step;

    // Each turn but the first is reduced by the base, and by the rate times the logarithms of its number and the depth.
    int late_base;
    int late_rate;
    // For each 16 that its estimate falls short of alpha plus the base, a turn is reduced by a rate.
    int shortfall_base;
    int shortfall_rate;
    int first_rate;  // in place of that, for the first turn
    // The first turn is also reduced for each 16 that its estimate exceeds alpha plus this base.
    int surplus_base;
    int surplus_rate;
    // In reductions, scores within this of 0 count as equal: all are likely draws.
    int calm;

    int refinement;  // the 64ths of an estimate that a search replaces
};

// The constants of the search, from the tuner of `merel-train --tune`.
struct Tuning {
    Selectivity placing{.futility_base = 5,
                        .futility_step = 32,
                        .drop_base = 36,
                        .drop_step = 30,
                        .late_base = -87,
                        .late_rate = 62,
                        .shortfall_base = -7,
                        .shortfall_rate = 121,
                        .first_rate = 47,
                        .surplus_base = 22,
                        .surplus_rate = 140,
                        .calm = 91,
                        .refinement = 38};
    Selectivity moving{.futility_base = -21,
                       .futility_step = 46,
                       .drop_base = 58,
                       .drop_step = 43,
                       .late_base = 27,
                       .late_rate = 79,
                       .shortfall_base = 10,
                       .shortfall_rate = 97,
                       .first_rate = 8,
                       .surplus_base = 2,
                       .surplus_rate = 72,
                       .calm = 49,
                       .refinement = 51};
    int aspiration_margin = 13;
    int root_rate = 59;  // the reduction of a turn at the root, for each doubling of its number
};

}  // namespace merel
