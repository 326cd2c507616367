#pragma once

#include "tools/cli/command_line.hpp"

namespace merel {

int run_analyse(const Arguments& arguments);
int run_accuracy(const Arguments& arguments);
int run_bench(const Arguments& arguments);
int run_match(const Arguments& arguments);
int run_perft(const Arguments& arguments);
int run_serve(const Arguments& arguments);
int run_play(const Arguments& arguments);
int run_solve(const Arguments& arguments);
int run_verify(const Arguments& arguments);

}  // namespace merel
