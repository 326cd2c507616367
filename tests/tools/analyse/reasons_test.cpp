// Reasons are read as a person reads them, and each claim is tried on the board and in the tables.
#include <gmock/gmock.h>

#include <map>
#include <regex>

#include "engine/analysis/prober.hpp"
#include "engine/platform/dice.hpp"
#include "engine/platform/environment.hpp"
#include "engine/rules/scatter.hpp"
#include "protocol/explain/advice.hpp"
#include "protocol/explain/cause.hpp"
#include "protocol/explain/wording.hpp"
#include "tests/support/reference_rules.hpp"
#include "tests/support/sparring.hpp"
#include "tests/tools/analyse/support.hpp"

namespace merel::analyse {
namespace {

using testing::HasSubstr;
using testing::Not;

std::vector<Move> turns_of(const Position& position) { return test::reference::legal_moves(position, {}); }

Position with_mover(const Position& position, Side side) {
    return {position.stones(Side::white), position.stones(Side::black), position.hand(Side::white),
            position.hand(Side::black), side};
}

// Where the side could close a mill, if it were to move.
Bitboard mills_of(const Position& position, Side side) {
    Bitboard points = 0;
    for (const Move move : turns_of(with_mover(position, side))) points |= move.is_capture() ? bit(move.to) : 0;
    return points;
}

int ways_to_slide(const Position& position, Side side) {
    int ways = 0;
    for (const Point from : Points{position.stones(side)}) {
        for (const Point to : Points{position.empty()}) ways += test::reference::touch(from, to, Variant::nine) ? 1 : 0;
    }
    return ways;
}

bool every_turn_allows_a_mill(const Position& position) {
    return std::ranges::all_of(turns_of(position),
                               [&](Move move) { return mills_of(position.after(move), other(position.side())) != 0; });
}

Bitboard points_in(const std::string& text) {
    Bitboard points = 0;
    for (const std::string_view word : split_words(text)) {
        if (const auto point = parse_point(word.substr(0, 2))) points |= bit(*point);
    }
    return points;
}

Side side_in(const std::string& name) { return name == "White" ? Side::white : Side::black; }

// One fault, with the positions that its reason speaks of.
struct Fault {
    Position before;
    Move played;
    Move best;
    std::vector<Move> reply;
    Side us = before.side();
    Side them = other(us);
    Position after_played = before.after(played);
    Position after_best = before.after(best);

    // The text must be the start of the reply, in sight.
    [[nodiscard]] Position after(const std::string& line) const {
        const std::size_t plies = split_words(line).size();
        EXPECT_LE(plies, plies_in_sight);
        Position position = after_played;
        for (const Move move : std::span{reply}.first(std::min(plies, reply.size()))) position = position.after(move);
        EXPECT_TRUE(to_text(reply).starts_with(line));
        return position;
    }
    [[nodiscard]] Position after_missed(const std::string& line) const {
        return test::game_from(to_text(merel::Setup{before}), line).position();
    }
    [[nodiscard]] int stones_lost(const std::string& line) const { return before.total(us) - after(line).total(us); }
};

struct Claim {
    std::regex words;
    std::function<bool(const Fault&, const std::smatch&)> holds;
};

// T is a line of turns, P a list of points, S a side and N a number.
std::regex words_of(std::string pattern) {
    for (const auto& [letter, part] : {std::pair{"<T>", "((?:[a-g][1-7][-xa-g1-7]* )*[a-g][1-7][-xa-g1-7]*)"},
                                       {"<P>", "((?:[a-g][1-7](?:, | and | or ))*[a-g][1-7])"},
                                       {"<S>", "(White|Black)"},
                                       {"<N>", "([0-9]+)"}}) {
        pattern = std::regex_replace(pattern, std::regex{letter}, part);
    }
    return std::regex{pattern};
}

const std::vector<Claim>& claims() {
    using F = const Fault&;
    using M = const std::smatch&;
    static const std::vector<Claim> all{
        {words_of("passes up a mill|which closes a mill"),
         [](F f, M) { return f.best.is_capture() && !f.played.is_capture(); }},
        {words_of("takes the wrong stone"),
         [](F f, M) { return f.played.to == f.best.to && f.played.captured != f.best.captured; }},
        {words_of("closes the mill too soon"), [](F f, M) { return f.played.is_capture() && !f.best.is_capture(); }},
        {words_of("leaves <S> three stones"),
         [](F f, M m) { return f.after_played.total(side_in(m[1])) == 3 && f.after_best.total(f.them) == 4; }},
        {words_of("gives up (?:the blocking point )?<P>"),
         [](F f, M m) { return points_in(m[1]) == bit(f.played.from) && f.best.from != f.played.from; }},
        {words_of("idle threat, which [A-Za-z]* blocks with <T>"),
         [](F f, M m) { return (mills_of(f.after_played, f.us) & ~mills_of(f.after(m[1]), f.us)) != 0; }},
        {words_of("lets <S> block <S>'s mill with <T>"),
         [](F f, M m) { return (mills_of(f.before, f.us) & ~mills_of(f.after(m[3]), f.us)) != 0; }},
        {words_of("leaves a mill open: <T> follows"),
         [](F f, M m) {
             return f.stones_lost(m[1]) == 1 && (mills_of(f.after_best, f.them) & bit(f.reply[0].to)) == 0;
         }},
        {words_of("cannot both be met: after <T>, <S> can close a mill on <P>"),
         [](F f, M m) {
             const Position then = f.after(m[1]);
             return mills_of(then, side_in(m[2])) == points_in(m[3]) && count(points_in(m[3])) > 1 &&
                    every_turn_allows_a_mill(then);
         }},
        {words_of("waiting moves: after <T>, every turn allows a mill"),
         [](F f, M m) { return mills_of(f.after(m[1]), f.them) == 0 && every_turn_allows_a_mill(f.after(m[1])); }},
        {words_of("leaves mills open on <P>"),
         [](F f, M m) {
             return mills_of(f.after_played, f.them) == points_in(m[1]) &&
                    count(mills_of(f.after_best, f.them)) < count(points_in(m[1]));
         }},
        {words_of("After <T>, <S> has <N> ways? to slide against <N>"),
         [](F f, M m) {
             const Position then = f.after_missed(m[1]);
             return ways_to_slide(then, side_in(m[2])) == std::stoi(m[3]) &&
                    ways_to_slide(then, f.us) == std::stoi(m[4]);
         }},
        {words_of("After <T>, <S> can close a mill on <P>"),
         [](F f, M m) { return mills_of(f.after_missed(m[1]), side_in(m[2])) == points_in(m[3]); }},
        {words_of("After <T>, every turn allows a mill"),
         [](F f, M m) { return every_turn_allows_a_mill(f.after_missed(m[1])); }},
        {words_of("build a mill: <T>"),
         [](F f, M m) { return f.stones_lost(m[1]) > 0 && f.reply[split_words(m.str(1)).size() - 1].is_capture(); }},
        {words_of("in: after <T>, <S> cannot move"), [](F f, M m) { return turns_of(f.after(m[1])).empty(); }},
        {words_of("after <T>, <S> has <N> ways? to slide against <N>"),
         [](F f, M m) {
             return ways_to_slide(f.after(m[1]), side_in(m[2])) == std::stoi(m[3]) &&
                    ways_to_slide(f.after(m[1]), f.them) == std::stoi(m[4]);
         }},
        {words_of("after <T>, <S> has had to block on <P>"),
         [](F f, M m) {
             return f.after(m[1]).side() == f.them &&
                    std::ranges::all_of(test::reference::listed(points_in(m[3])),
                                        [&](Point point) { return std::ranges::count(f.reply, point, &Move::to) > 0; });
         }},
        {words_of("leaves <P> to <S>(?:: <T>|, who takes it at once)"),
         [](F f, M m) {
             return points_in(m[1]) == bit(f.best.to) &&
                    (f.after(m[3].matched ? m.str(3) : to_text(f.reply.at(0))).stones(side_in(m[2])) &
                     bit(f.best.to)) != 0;
         }},
        {words_of("(which )?leaves <S> <N> ways? to slide instead of <N>"),
         [](F f, M m) {
             return ways_to_slide(m[1].matched ? f.after_best : f.after_played, side_in(m[2])) == std::stoi(m[3]) &&
                    ways_to_slide(m[1].matched ? f.after_played : f.after_best, side_in(m[2])) == std::stoi(m[4]);
         }},
        {words_of("Better is [-a-g1-7]*?<P>(?:x..)?, which blocks"),
         [](F f, M m) {
             return (mills_of(f.after_played, f.them) & ~mills_of(f.after_best, f.them) & points_in(m[1])) != 0;
         }},
        {words_of("which gets there before"), [](F f, M) { return (f.after_played.empty() & bit(f.best.to)) != 0; }},
        {words_of("which threatens a mill on <P>"),
         [](F f, M m) { return (points_in(m[1]) & ~mills_of(f.after_best, f.us)) == 0; }},
        {words_of("which keeps the stone on <P>"),
         [](F f, M m) { return (f.after_best.stones(f.us) & ~f.after_played.stones(f.us) & points_in(m[1])) != 0; }},
        {words_of("which wins at once"), [](F f, M) { return turns_of(f.after_best).empty(); }},
        {words_of("With best play <S>'s next mill comes in <N> pl[a-z]*, with <T>. Better"),
         [](F f, M m) { return side_in(m[1]) == f.them && to_text(f.reply.at(std::stoi(m[2]) - 1)) == m[3]; }},
    };
    return all;
}

class Reasons : public testing::Test {
protected:
    Reasons() { sources.prepare({}, files.get()); }

    // Each ply must keep the result, and a forced line must reach its first mill when the tables say.
    void check_line(Game game, std::span<const Move> line, bool is_forced) {
        const ExactValue value = probe_position(sources, game, {}, false).value;
        Verdict verdict = value.result.value();
        for (const Move move : line) {
            ASSERT_TRUE(game.legal_moves().contains(move));
            ASSERT_EQ(result_of_turn(sources, game, move), verdict) << to_text(line) << " at " << to_text(move);
            game.play(move);
            verdict = opposite(verdict);
        }
        const auto ply = std::ranges::find_if(line, &Move::is_capture) - line.begin();
        const bool is_winners = (ply % 2 == 0) == (value.result == Verdict::win);
        if (is_forced && ply < std::ssize(line) && is_winners) {
            EXPECT_EQ(ply + 1, value.plies_to_mill) << to_text(line);
        }
    }

    void check_turn(Game game, Move played) {
        const auto result = result_of_turn(sources, game, played);
        if (!result || result == probe_position(sources, game, {}, false).value.result) return;
        const Finding finding = analyser.analyse(game, played, {.adapts_nodes = true});
        if (!finding.is_exact()) return;
        const std::string reason = reason_text(finding, {});
        SCOPED_TRACE(to_text(game.current()) + ", " + to_text(played) + ": " + reason);
        const Explanation& explanation = finding.explanation.value();
        const Fault fault{game.position(), played, finding.best.pv.front(), explanation.punishment.moves};
        for (const Claim& claim : claims()) {
            if (std::smatch match; std::regex_search(reason, match, claim.words)) {
                EXPECT_TRUE(claim.holds(fault, match)) << match[0];
                ++claims_tried;
            }
        }
        EXPECT_EQ(contains(reason, " holds the draw"), result_of_turn(sources, game, fault.best) == Verdict::draw);
        check_line(game, explanation.missed.moves, false);
        game.play(played);
        check_line(game, fault.reply, explanation.punishment.is_forced);
        ++faults;
        if (result == Verdict::loss) ++causes[name_of(explanation.cause)];
    }

    std::string reason_after(std::string_view position, std::string_view turns) {
        Game game = test::game_from(position, turns);
        const Move played = game.moves().back();
        game.undo();
        check_turn(game, played);
        const Finding finding = analyser.analyse(game, played, {.adapts_nodes = true});
        return finding.merit ? hint_reason(*finding.merit, {}) : reason_text(finding, {});
    }

    // With MEREL_WHOLE_TABLES naming their folder, the first test goes through thousands of faults of whole games.
    std::string folder = platform::environment_variable("MEREL_WHOLE_TABLES");
    tables::TablebaseCache cache{folder};
    std::shared_ptr<const Tablebase> files = cache.tables_for({});
    TableSources sources;
    Analyser analyser{{.nodes = 2000}, 1, cache};
    int faults = 0;
    int claims_tried = 0;
    std::map<std::string_view, int> causes;
};

TEST_F(Reasons, EveryClaimHoldsOnTheBoardAndInTheTables) {
    const int wanted = folder.empty() ? 40 : 3000;
    Dice dice{1};
    for (std::uint64_t seed = 1; faults < wanted && !HasFailure(); ++seed) {
        const Bitboard white = scatter(dice, 4);
        Game game = folder.empty() && seed % 8 != 0
                        ? Game{{}, {{white, scatter(dice, 3 + dice.below(2), white), 0, 0, Side::white}}}
                        : Game{};
        const test::Player player = test::skill_player(dice.below(folder.empty() ? 4 : 17));
        while (!game.outcome() && (!folder.empty() || game.moves().size() < 6)) {
            const Move move = player(game, seed);
            check_turn(game, move);
            game.play(move);
        }
    }
    EXPECT_GE(claims_tried, faults);
    for (const auto& [name, losing_turns] : causes)
        RecordProperty(name.empty() ? "none" : std::string{name}, losing_turns);
}

TEST_F(Reasons, ALineEndsWhereItsProofDoes) {
    const std::string reason = reason_after("", "d1 c4 g1");
    EXPECT_EQ(faults, 1);
    EXPECT_THAT(reason, HasSubstr("Black needs 21 plies to the next mill or the end"));

    const Game game = test::game_from("", "e5 e3 a4 g4 f2");
    const Puzzle puzzle = make_puzzle({}, game.current(), analyser).value();
    check_line(game, puzzle.line, false);
    EXPECT_THAT(solution_text(puzzle, {}), Not(HasSubstr("draw")));
}

TEST_F(Reasons, SayWhatTheTurnItselfDid) {
    const std::string opening = "d6 d2 f4 b4 f6 b6 f2xb6 b6 d3 a7 d7 ";
    EXPECT_THAT(reason_after("", opening + "g7"), HasSubstr("It leaves a mill open: d5xb6 follows. Better is d5"));
    EXPECT_THAT(reason_after("", opening + "g7 d5xg7"), HasSubstr("It takes the wrong stone"));
}

TEST_F(Reasons, AWinningOrAnOnlyTurnHasOneToo) {
    EXPECT_THAT(reason_after("", "d6 d2 f4 b4 f6 b6 f2xb6 b6"), HasSubstr("That stops a mill. No other turn"));
    EXPECT_THAT(reason_after("..BW..W./...BWWW./.....B.. w 0 0 0", "d2-d1"), HasSubstr("threatens two mills at once"));
}

TEST_F(Reasons, AKnownValueTakesFewNodesUnlessMoreAreAskedFor) {
    Analyser thorough{{.nodes = 200'000}, 1, cache};
    const Game game = test::game_from("", "d6 f4");
    EXPECT_LT(thorough.analyse(game, {}, {.adapts_nodes = true}).nodes, 20'000U);
    EXPECT_GE(thorough.analyse(game).nodes, 200'000U);
}

TEST_F(Reasons, AMillIsOnePlyOffThoughWhatFollowsHasNoPlies) {
    sources.prepare({}, nullptr);
    const Game game = test::game_from("", "d6 a1 f4 a4 d2 g1 d7");
    const Move mill = test::game_from("", "d6 a1 f4 a4 d2 g1 d7 a7xd7").moves().back();
    const ExactValue value = probe_position(sources, game, mill, false).played;
    EXPECT_EQ(value.result, Verdict::loss);
    EXPECT_EQ(value.plies_to_mill, 1);
}

TEST_F(Reasons, ProbesReadTheBuiltInOpeningsAndTheBook) {
    const auto value_after = [&](const char* turns, const Rules& rules) {
        sources.prepare(rules, nullptr);
        return probe_position(sources, test::game_from("", turns, rules), {}, false).value;
    };
    EXPECT_EQ(value_after("d1 c4 g1", {}).plies_to_mill, 21);
    EXPECT_EQ(value_after("d6 d2 f4 b4 f6 b6 b2", {}).result, Verdict::draw);
    // They are solved for a limit of 50, so under a longer one only wins and losses are sure, and no plies.
    const Rules longer{.no_mill_limit = 100};
    EXPECT_EQ(value_after("d1 c4 g1", longer).result, Verdict::win);
    EXPECT_FALSE(value_after("d1 c4 g1", longer).plies_to_mill);
    EXPECT_FALSE(value_after("d6 f4", longer).result);
    EXPECT_FALSE(value_after("d6 d2 f4 b4 f6 b6 b2", longer).result);
}

}  // namespace
}  // namespace merel::analyse
