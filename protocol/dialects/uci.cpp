#include <fmt/format.h>

#include "protocol/dialects/dialect.hpp"
#include "protocol/notation/notation.hpp"

namespace merel {

std::string uci_style_info(const Report& report, const InfoContext& context, int (*mate_distance)(Score),
                           bool split_captures) {
    std::string text;
    int rank = 0;
    for (const Line& line : report.lines) {
        text +=
            fmt::format("info depth {} seldepth {} multipv {} score ", report.depth, report.selective_depth, ++rank);
        text +=
            is_mate(line.score) ? fmt::format("mate {}", mate_distance(line.score)) : fmt::format("cp {}", line.score);
        if (context.show_wdl) text += fmt::format(" wdl {} {} {}", line.wdl.win, line.wdl.draw, line.wdl.loss);
        text += fmt::format(" nodes {} nps {} hashfull {}", report.nodes, report.nodes_per_second(), report.hash_full);
        if (report.table_hits > 0) text += fmt::format(" tbhits {}", report.table_hits);
        text += fmt::format(" time {} pv {}\n", std::chrono::duration_cast<Milliseconds>(report.elapsed).count(),
                            split_captures ? to_split_text(line.pv, context.capture_pending) : to_text(line.pv));
    }
    return text;
}

constexpr Dialect uci_dialect{
    .name = "uci",
    .greeting = "uci",
    .names_ponder_move = true,
    .info = [](const Report& report,
               const InfoContext& context) { return uci_style_info(report, context, mate_moves, false); },
};

}  // namespace merel
