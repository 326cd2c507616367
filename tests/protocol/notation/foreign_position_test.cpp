#include "protocol/notation/foreign_position.hpp"

#include <gtest/gtest.h>

#include "tests/support/fixtures.hpp"

namespace merel {
namespace {

std::string as_native(std::string_view text) {
    const auto setup = parse_any_position(text);
    return setup ? to_text(*setup) : setup.error().message;
}

TEST(ForeignPosition, ReadsEveryFormat) {
    for (const char* text : {
             "B...W.../WWW...../.......B b 5 6 0",
             "******@*/OO*****O/***O***@ b p p 4 5 2 6 0 0 0 0 0 0 0 0 4",
             "******@*/OO*****O/***O***@ b p p 4 5 2 6 0 0 -1 -1 -1 -1 0 0 4 ids:nodes",
             "******@*/OO*****O/***O***@ B P P 4 5 2 6 0 0 0 0 0 0 0 0 4 c:w-0-|b-0-",
             "b:wb6,d6,f6,g1:ba7,c4:4",
             "B:BC4, A7:WG1, B6, D6, F6:4",
             "MFEN/1.0 mill24-state-v1 B...W.../WWW...../.......B b p p 5,6 - 0 7 -",
             "B...W...WWW............B|B|4|3",
         }) {
        EXPECT_EQ(as_native(text), "B...W.../WWW...../.......B b 5 6 0") << text;
    }
    for (const char* text : {
             "O@@*@@O@/@*O@@O**/O**O**@* w m s 6 0 9 0 0 0 0 0 0 0 0 2 15",
             "MFEN/1.0 mill24-state-v1 .W..W..B/.B.WBBW./BWBB.BBW w m m 0,0 - 2 26 -",
         }) {
        EXPECT_EQ(as_native(text), ".W..W..B/.B.WBBW./BWBB.BBW w 0 0 2") << text;
    }
}

TEST(ForeignPosition, WritesWhatThePeersWrite) {
    const Game game = test::game_from("", "d6 a7 g1 e3 b6 c4 f6xe3");
    EXPECT_EQ(to_sanmill_fen(game.current()), "******@*/OO*****O/***O***@ b p p 4 5 2 6 0 0 0 0 0 0 0 0 4");
    EXPECT_EQ(to_gbgp_position(game.position()), "b:wb6,d6,f6,g1:ba7,c4:4");
    EXPECT_EQ(to_gbgp_position({}), "w:w:b:1");
}

TEST(ForeignPosition, PutsTheLoserToMoveInAFinishedGame) {
    for (const char* text : {"MFEN/1.0 mill24-state-v1 WWW...../B.B...../........ - o o 0,0 - 0 40 w:fewer",
                             "********/*@*****@/OO*****O w o ? 3 0 2 0 0 0 0 0 0 0 0 0 30"}) {
        EXPECT_EQ(as_native(text), "WWW...../B.B...../........ b 0 0 0");
    }
}

TEST(ForeignPosition, NamesTheCauseOfARefusal) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"********/********/******** w p p 0 12 0 12 0 0 0 0 0 0 0 0 1", "Twelve Men's Morris"},
        {"X*******/********/******** w p p 0 9 0 9 0 0 0 0 0 0 0 0 1", "marked points"},
        {"********/********/******** w p p 0 9 0 9 0 0 0 0 0 0 0 0 1 c:w-1-9.11|b-0-", "custodian"},
        {"********/********/******** w p p 0 9 0 9 0 0 0 0 0 0 0 0 1 s:1", "removal on a block"},
        {"********/********/******** w p r 0 9 0 9 2 0 0 0 0 0 0 0 1", "several captures"},
        {"********/********/******** w p r 0 9 0 9 1 0 0 0 0 0 0 0 1", "closed a mill"},
        {"O*******/********/******** b p p 0 8 0 9 0 0 0 0 0 0 0 0 1", "count"},
        {"********/********/******** w p p", "17 fields"},
        {"**@***@*/OO*****O/***O***@ w p r 4 5 3 6 1 0 0 0 0 0 0 0 4", "half a turn"},
        {"w:wd6,d6:b:2", "twice"},
        {"w:wd6:bd6:2", "both sides"},
        {"w:wd4:b:2", "'d4' is not a point"},
        {"w:w:b:0", "move number"},
        {"MFEN/2.0 mill24-state-v1 ......../......../........ w p p 9,9 - 0 0 -", "MFEN/1.0"},
        {"MFEN/1.0 mill24-state-v1 ......../......../........ w p p 9,9 - 0 0 - ul=0,0", "variant"},
        {"MFEN/1.0 mill24-state-v1 BBB...../W.W.W.../........ b p r 6,6 b:mill:b:w:1:010000:w 0 6 -", "half a turn"},
        {"........................|W|10|9", "White has placed"},
        {"hello", "not a position"},
    };
    for (const auto& [text, cause] : cases) {
        EXPECT_NE(as_native(text).find(cause), std::string::npos) << text << ": " << as_native(text);
    }
}

void expect_same_half_turn(const Setup& setup, Move move, const Rules& rules) {
    const std::string fen = to_sanmill_fen(setup, move.step());
    const auto split = parse_split_sanmill_fen(fen, rules);
    ASSERT_TRUE(split) << fen;
    const Move whole{split->pending.from, split->pending.to, move.captured};
    ASSERT_TRUE(legal_moves(split->setup.position, rules).contains(whole)) << fen;
    EXPECT_EQ(split->setup.position.after(whole), setup.position.after(move)) << fen;
}

TEST(ForeignPosition, RandomGamesSurviveWritingAndReading) {
    std::mt19937_64 random{5};
    int half_turns = 0;
    for (int round = 0; round < 20; ++round) {
        const Game game = test::random_game(random, 150, {.flying = round % 2 == 0});
        for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
            const merel::Setup& setup = game.history()[ply];
            ASSERT_EQ(as_native(to_sanmill_fen(setup)), to_text(setup));
            ASSERT_EQ(as_native(to_gbgp_position(setup.position)), to_text(merel::Setup{setup.position, 0}));
            if (!game.moves()[ply].is_capture()) continue;
            expect_same_half_turn(setup, game.moves()[ply], game.rules());
            ++half_turns;
        }
    }
    EXPECT_GT(half_turns, 50);
}

}  // namespace
}  // namespace merel
