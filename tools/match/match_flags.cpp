#include <array>

#include "tools/match/config.hpp"

namespace merel::match {

std::span<const FlagSpec> match_flags() {
    using enum Arity;
    static constexpr auto specs = std::to_array<FlagSpec>({
        engine_flag,
        each_flag,
        {"rounds", one, "N", "how often each two engines meet (2)"},
        {"games", one, "N", "games in a round, from the same opening (2); above 2, games in all"},
        {"repeat", any, "[N]", "play each opening N times (2)"},
        {"tournament", one, "roundrobin|gauntlet", "who meets whom (roundrobin)"},
        {"seeds", one, "N", "in a gauntlet, the first N engines meet all others (1)"},
        {"noswap", none, "", "keep the colours"},
        {"reverse", none, "", "the later engine begins as White"},
        flying_flag,
        no_mill_limit_flag,
        count_placements_flag,
        {"variant", one, "standard", "the only one"},
        {"openings", any,
         "file=FILE [order=sequential|random] | generate=random|sharp [drawn=true] [tables=DIR]\n"
         "            [plies=N] [start=N] [count=N] [policy=default|encounter|round]",
         "positions or games from a file, or made from the seed"},
        {"srand", one, "N", "the seed for openings and for seedoption (1)"},
        {"openingsout", any, "file=FILE [format=epd|pgn]", "write the openings, and play nothing"},
        {"draw", any, "movenumber=N movecount=N score=CP", "adjudicate draws"},
        {"resign", any, "movecount=N score=CP [twosided=true]", "adjudicate losses"},
        {"maxmoves", one, "N", "a draw after N moves each"},
        {"sprt", any, "elo0=X elo1=X [alpha=0.05] [beta=0.05] [model=normalized|logistic|bayesian]",
         "stop when either hypothesis is accepted"},
        {"concurrency", one, "N", "games at once; 0 or less: that many fewer than there are CPUs (1)"},
        {"force-concurrency", none, "", "no warning if that is more than there are CPUs"},
        {"use-affinity", any, "[CPUS]", "bind each game to one CPU, of a list such as 0,2,4-7"},
        {"wait", one, "MS", "a pause after each game (0)"},
        {"startup-ms", one, "MS", "time for an engine's handshake (10000)"},
        {"ucinewgame-ms", one, "MS", "time to get ready for a game (60000)"},
        {"ping-ms", one, "MS", "time for readyok, and for a turn without tc or st (60000)"},
        {"pgnout", any,
         "[file=FILE] [append=false] [min=true] [match_line=REGEX]\n"
         "          [nodes|seldepth|nps|hashfull|tbhits|timeleft|latency|pv=true]",
         "write each game as it ends"},
        {"epdout", any, "[file=FILE] [append=false]", "write each game's last position"},
        {"event", any, "NAME", "for the PGN"},
        {"site", any, "NAME", "for the PGN"},
        {"log", any, "file=FILE [engine=true] [append=false] [compress=true]",
         "copy the output, and with engine=true all dialogue"},
        {"debug", any, "[all]", "print all dialogue; with all, also send the engines `debug on`"},
        {"show-latency", none, "", "print by how much each turn took longer than the engine said"},
        {"testEnv", none, "", "keep each warning on one line"},
        {"output", any, "format=fastchess|cutechess", "the layout of results (fastchess)"},
        {"ratinginterval", one, "N", "print ratings every N pairs; 0 for only at the end (10)"},
        {"scoreinterval", one, "N", "in cutechess's layout, print the score every N games (1)"},
        {"outcomeinterval", one, "N", "print how the games ended every N games, and at the end"},
        {"resultformat", one, "FORMAT|help", "the columns of the ranking"},
        {"resume", none, "", "play only the games that the -pgnout file lacks"},
        {"config", any, "[file=FILE] [outname=FILE] [stats=false] [discard=true]",
         "resume a saved command; where to save this one (config.json)"},
        {"shard", one, "K/N", "play only the Kth of N parts of the match, counting from 1"},
        {"report", any, "[FILE...] [first=NAME] [penta=false]",
         "report on PGN files, and play nothing; rate by games, not pairs"},
        {"recover", none, "", "accepted; engines are always restarted"},
        {"autosaveinterval", one, "N", "accepted; every game is saved at once"},
        {"version", none, "", "print the version"},
    });
    return specs;
}

}  // namespace merel::match
