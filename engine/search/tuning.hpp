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
    Selectivity placing{.futility_base = -1,
                        .futility_step = 35,
                        .drop_base = 75,
                        .drop_step = 30,
                        .late_base = -163,
                        .late_rate = 61,
                        .shortfall_base = -7,
                        .shortfall_rate = 149,
                        .first_rate = 44,
                        .surplus_base = 27,
                        .surplus_rate = 113,
                        .calm = 97,
                        .refinement = 34};
    Selectivity moving{.futility_base = -10,
                       .futility_step = 51,
                       .drop_base = 47,
                       .drop_step = 46,
                       .late_base = -99,
                       .late_rate = 91,
                       .shortfall_base = 6,
                       .shortfall_rate = 116,
                       .first_rate = 17,
                       .surplus_base = -1,
                       .surplus_rate = 71,
                       .calm = 25,
                       .refinement = 54};
    int aspiration_margin = 13;
    int root_rate = 68;  // the reduction of a turn at the root, for each doubling of its number
};

}  // namespace merel
