// Tables, JSON, opening books and the other shapes in which people keep positions and games.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <boost/algorithm/string/replace.hpp>

#include "protocol/record/pgn_writer.hpp"
#include "protocol/record/tags.hpp"
#include "protocol/text/unicode.hpp"
#include "tests/protocol/record/outline.hpp"
#include "tests/support/fixtures.hpp"

namespace merel {
namespace {

const std::string sanmill_position = "******@*/OO*****O/***O***@ b p p 4 5 2 6 0 0 0 0 0 0 0 0 4";
const std::string malom_position =
    "-1,1,-1,-1,-1,0,-1,-1,-1,0,0,0,-1,-1,-1,-1,1,-1,-1,-1,-1,-1,-1,-1,1,0,0,1,4,3,4,2,False,7,0,0,0,malom2";

// $P and $Q stand for two positions, and $G for a game.
std::string filled_in(std::string text) {
    boost::replace_all(text, "$P", mill_position);
    boost::replace_all(text, "$Q", "..WBWB../......../........ w 7 7 4");
    boost::replace_all(text, "$G", mill_game);
    return text;
}

void expect_outlines(const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [text, entries] : cases) {
        EXPECT_EQ(outline(filled_in(text)), filled_in(entries)) << text << "\n" << first_fault(filled_in(text));
    }
}

TEST(RecordKinds, TheCollectedFiles) {
    const auto cases = test::read_table("files.tsv");
    ASSERT_FALSE(cases.empty());
    for (const auto& row : cases) {
        const auto entries = read_entries(test::read_file(test::data_file("files/" + row[0])));
        if (row[3] == "yes" && entries.size() == 1 && !entries[0].record) continue;
        std::size_t results = 0;
        for (const Entry& entry : entries) {
            ASSERT_TRUE(entry.record) << row[0] << ": " << entry.record.error().message;
            results += entry.is_position ? 1 : entry.record->game.moves().size();
        }
        EXPECT_EQ(std::to_string(entries.size()), row[1]) << row[0];
        EXPECT_EQ(std::to_string(results), row[2]) << row[0];
    }
}

TEST(RecordKinds, TablesOfPositions) {
    expect_outlines({
        {"sep=;\nPuzzles;;\n;;\nNr;Stellung;Notiz\n1;$P;\"two\nlines; with \"\"quotes\"\"\"\n2;$Q;d6", "$P | $Q"},
        {"#,position\n#1,$P\n# 2,$P\n#N/A,$Q", "$P | $Q | ?3"},
        {";$P\ntwo;$Q", "$P | $Q"},
        {"; $P\n$Q", "$Q"},
        {"d6;$P\nf4;$Q", "$P | $Q"},
        {"$P,$Q", "$P | $Q"},
        {"after,position\n$P,$Q", "$Q"},
        {"position,solution,note\n$P,d2 f4,Moves d2 and wins", "$P"},
        {"name,position\n\"open,$P\n5\" board,$Q", "$P | $Q"},
        {"name,position\none, with a comma,$P\nname,position\ntwo,$Q", "$P | $Q"},
        {"name,position\none,hello\ntwo,\nthree,$Q\n\nSource: the club", "!2 | !3 | $Q | ?6"},
        {"name,position,rating\none,$P,3\nTotal,,3", "$P | ?3"},
        {"name,position", ""},
        {"position,rating\nB...W.../WWW...../.......B b 5 6,1500", "!2"},
        {"board,side,w,b,clock,moves\nB...W.../WWW...../.......B,b,5,6,0,d2 f4", "d2 f4"},
        {"id,position,moves\n1,b:wb6,d6,f6,g1:ba7,c4:4,d2\n2," + malom_position + ",\n3," + sanmill_position + ",",
         "d2 | $P | $P"},
        {"| a | b |\n|:--|--:|\n| x | `B...W...WWW............B\\|B\\|4\\|3` |\n| y | $Q |", "$P | $Q"},
        {"position fen $P moves d2, f4, b4", "d2 f4 b4"},
        {"moves,position\n$G,$P", "$P"},
        {"name;position;note\none; two;$P;easy\nthree;$Q;hard; very", "$P | $Q"},
        {"position\tnote\n$P\ta\ttab\n$Q", "$P | $Q"},
        {"Position, with a title\nname,position\none,$P", "$P | ?2"},
        {"name,position\none,$P,a note\ntwo,$Q,", "$P | $Q"},
        {"position,note,flying\n$P,a,b,true", "$P"},
        {"name,position\n(text),(fen)\none,$P", "!2 | $P"},
    });
}

TEST(RecordKinds, TablesOfGames) {
    expect_outlines({
        {"id,moves\n1,d6 f4\n2,b4 d2\n3,a1", "d6 f4 | b4 d2 | a1"},
        {"1,d6 f4 b4\n2,a1 d2\n3,g7 g4 g1", "d6 f4 b4 | a1 d2 | g7 g4 g1"},
        {"Partie\tZ\u00FCge\nerste\t1. d6 f4\nzweite\t1. b4 d2", "d6 f4 | b4 d2"},
        {"id,moves\n1,d6 f4,a note\n2,b4 d2", "d6 f4 | b4 d2"},
        {"moves,count\nd6 f4,1\nb4 d2,20", "d6 f4 | b4 d2"},
        {"d6 f4 b4,10\na1 d2 g7,20", "d6 f4 b4 | a1 d2 g7"},
        {"moves\nd6 f4 b4\na1 d2 g7", "d6 f4 b4 | a1 d2 g7"},
        {"| game |\n|---|\n| d6 f4 b4 |\n| a1 d2 g7 |", "d6 f4 b4 | a1 d2 g7"},
        {"- d6 f4 b4\n- a1 d2 g7", "d6 f4 b4 | a1 d2 g7"},
        {"id,m1,m2,m3\n1,d6,f4,b4\n2,a1,d2,", "d6 f4 b4 | a1 d2"},
        {"id,pgn\n1,\"[Event \"\"a\"\"]\n\n1. d6 {two\nlines} f4 *\"\n2,1. 5 1", "d6 f4 | d6 a7"},
        {"fen;moves\n$P;d2 f4\n;d6\n$Q;", "d2 f4 | d6 | $Q"},
        {"id,moves\n1,d6 oops f4\n2,\n3,b4 d2", "!2 | !3 | b4 d2"},
        {"id,moves,note\n1,d6,f4,b4,nice\n2,a1 d2,", "d6 f4 b4 | a1 d2"},
        {"id;moves;note\n1;d6 f4;good; very\none; two;a1 d2;\nWell played", "d6 f4 | a1 d2 | ?4"},
    });
    const Record record = *read_entries("white,black,result,flying,moves\nA1,b,0-1,no,d6 f4")[0].record;
    EXPECT_EQ(record.tag("White"), "A1");
    EXPECT_EQ(record.result, "0-1");
    EXPECT_FALSE(record.game.rules().flying);
}

TEST(RecordKinds, ScoreSheets) {
    expect_outlines({
        {"1,d6,a7,fine\n2,g1,e3\n3,b6,c4,\"oops, again\"\n4,f6xe3,,1-0", "$G"},
        {"Zug;Wei\u00DF;Schwarz;Notiz\n1;d6;a7;\n2;g1;e3;\n3;b6;c4;oh\n4;f6xe3;;", "$G"},
        {"Move|White|Time|Black|Time|Best\n1|d6|12|a7|3|f4\n2|g1|5|e3|7|d2", "d6 a7 g1 e3"},
        {"No,Moves\n1,d6 a7\n2,g1 e3\n3,b6 c4\n4,f6xe3", "$G"},
        {"No,Moves\n1,d6 a7\n2,d6 e3", "d6 a7 | ?3 | d6 e3"},
        {"No,Moves\n1,d6 f4\n2,b4 d2", "!2"},
        {"Move;White;Black\n1;d6;a7;a note\n2;g1;e3", "d6 a7 g1 e3"},
        {"time,move\n10:00,d6\n10:01,f4", "d6 f4"},
        {"no,player,move\n1,White,d6\n1,Black,a7\n2,White,g1", "d6 a7 g1"},
        {"game,ply,move,result\n1,0,d6,1-0\n1,1,f4,1-0\n2,0,b4,0-1\n2,1,d2,0-1", "d6 f4 | b4 d2"},
        {"Move,White,Black\n1,d6,f4\n1,b4,d2", "d6 f4 | b4 d2"},
        {"[FEN \"$P\"]\nMove;White;Black;Note\n1;;d2;\n2;f4;b4;good", "d2 f4 b4"},
        {"d6;a7\ng1;e3;a note\nb6;c4\nf6xe3", "$G"},
        {"Black,Move,White\na7,1,d6\n,2,g1", "d6 a7 g1"},
        {"ply,from,to,capture\n1,,d6,\n2,,a7,\n3,,g1,\n4,,e3,\n5,,b6,\n6,,c4,\n7,,f6,e3", "$G"},
        {"ply,move,fen\n8,d2,$P\n\n9,f4,B...W.../WWW..B../.......B w 5 5 1", "d2 f4"},
        {"Move,White,Black\n#DIV/0!,d6,a7\n2,g1,e3\n\nNaN,b6,c4\n4,,", "d6 a7 g1 e3 b6 c4"},
        {"ply,move,fen\n1,d6,......../.W....../........ b 8 9 1\n2,a7,B......./.W....../........ w 8 8 2", "d6 a7"},
        {"1\td6\ta7\tgood\n2\tg1\te3\t\n3\tb6\tc4\tbetter was d2", "d6 a7 g1 e3 b6 c4"},
        {"1;d6;a7\n2;g1;e3;d2\n3;b6;c4", "!3"},
        {"Move,White,Black\n1,5,1\n2,24,18\n3,4,12\n4,6x18,", "$G"},
        {"Move,White,Black\n1,d6,\n2,g1,e3", "!3"},
        {"Move,White,Black\n1,d6,a7\n2,oops,e3\n3,b6,c4", "!3"},
        {"1,d6,oops\n2,g1,e3", "!1"},
        {"No,White,Black,No,White,Black\n1,d6,a7,3,b6,c4\n2,g1,e3,4,f4,d2", "!2"},
    });
}

TEST(RecordKinds, TurnsAfterAMarkOfCommentAreNotLost) {
    for (const char* text :
         {"1. d6 a7 ; 2. g1 e3", "d6 ; a7 ; g1 ; e3", "1. d6 a7 // 2. g1 e3", "1 ; d6 ; a7\n2 ; g1 ; e3",
          "1. d6 a7 ; f4\n2. g1 e3 // or b4", "white_move,black_move\nd6,a7\ng1,e3"}) {
        EXPECT_EQ(outline(text), "d6 a7 g1 e3") << text;
    }
    EXPECT_EQ(outline("id,white_moves,black_moves\n1,d6 g1,a7 e3"), "!2");
}

TEST(RecordKinds, Json) {
    expect_outlines({
        {R"([{"fen":"$P"},{"name":"none"},"$Q"])", "$P | !1 | $Q"},
        {"{\n\"title\": \"set\",\n\"puzzles\": [\n{\"at\": {\"fen\": \"$P\"}, \"solution\": [\"d2\"]},\n{\"id\": 2},\n"
         "{\"fen\": \"$Q\", \"lines\": [{\"moves\": \"d6 d2\"}]}\n]}",
         "$P | ?6 | !5 | $Q"},
        {R"({"one":"$P","2":"$Q"})", "$P | $Q"},
        {R"({"2":"d6 f4","1":["b4","d2"],"c":"a1 g7"})", "d6 f4 | b4 d2 | a1 g7"},
        {R"({"$P":"d2","$Q":{"move":"d6"}})", "$P | $Q"},
        {R"([["one","$P"],["two","$Q"]])", "$P | $Q"},
        {R"({"fen":"$P","score":NaN,"least":-Infinity})", "$P"},
        {R"(["d6","f4"])", "d6 f4"},
        {R"({"book":["d6 f4","b4 d2"]})", "d6 f4 | b4 d2"},
        {R"({"start":{"fen":"$P"},"moves":["d2","f4"]})", "d2 f4"},
        {R"({"games":[{"plies":[{"move":"d6"},{"move":"f4"}]},{"moves":[{"to":"b4"},{"to":"d2"}]}]})", "d6 f4 | b4 d2"},
        {R"({"moves":[{"white":"d6","black":"a7"},{"white":"g1"}]})", "d6 a7 g1"},
        {R"({"moves":["d6",null,"f4"]})", "!1"},
        {"{\"ply\":1,\"move\":\"d6\"}\n{\"ply\":2,\"move\":\"f4\"}", "d6 f4"},
        {"{\"fen\":\"$P\",\n{\"fen\":\"$Q\"}\n{\"fen\":\"B..\nnot json\n{\"pv\":[\n{}\n{\"fen\":\"$P\"}",
         "!1 | $Q | !3 | !4 | !5 | !6 | $P"},
        {"[\n{\"fen\":\"$P\"},\n{\"fen\":\"$Q\"}", "$P | $Q | !3"},
        {"{'fen': '$P'}", "!1"},
        {"Puzzles:\n```json\n{\n\"fen\": \"$P\"\n}\n```\nand so on", "$P | ?1 | ?7"},
        {"{\n\"Hello\", he said\n} 1. d6", "d6"},
    });
    EXPECT_NE(first_fault(repeated("[", 100) + repeated("]", 100)).find("deeper"), std::string::npos);
    EXPECT_NE(first_fault("{\"a\": [\n" + repeated('"' + repeated("x", 1 << 19) + "\",\n", 9)).find("limit"),
              std::string::npos);
}

TEST(RecordKinds, ListsAndRemarks) {
    expect_outlines({
        {"d6 f4\nb4 d2\nd6 b4\na1 g7", "d6 f4 | ?2 | b4 d2 | d6 b4 | a1 g7"},
        {"d6 f4\nb4 d6\na1 d6-d5", "!2"},
        {"d6 f4\nb4 d2\ng7 a1", "!1"},
        {"d6\nf4\nb4", "d6 f4 b4 | ?1"},
        {"0. d6 f4 1. b4 d2\n0. a1", "d6 f4 b4 d2 | a1"},
        {"1. d6 f4 2. b4 d2 what a game\n1. a1", "d6 f4 b4 d2 | a1"},
        {"1. d6 f4 2. b4 d2 gg", "d6 f4 b4 d2 | ?1"},
        {"1. d6 f4 2. b4 gg", "!1"},
        {"1. d6 f4\n\nWhite, Black, the result: who knows\nnot me, anyway", "d6 f4 | ?3"},
        {"1. d6 f4 2. b4; b6 was better", "d6 f4 b4"},
        {"1. d6 f4\n2. b4\n2026\n:)", "d6 f4 b4 | ?3"},
        {"d6 f4 b4\nd6 d6 a1", "d6 f4 b4 | !2"},
        {"d6 f4 b4\nd6 d2 a1 1-0", "d6 f4 b4 | d6 d2 a1"},
        {"1. d6 f4 1-0 b6 was better", "d6 f4 | ?1"},
        {"d6 f4 b4\tone\na1 d2 g7\ttwo", "d6 f4 b4 | a1 d2 g7"},
        {"1. d6 f4 b4\n2. a1 d2\n3. g7", "d6 f4 b4 | a1 d2 | g7"},
        {"Game 1: d6 f4\nGame #2: b4 d2", "d6 f4 | b4 d2"},
        {"Host: d6\nGuest: f4", "d6 f4 | ?1"},
        {"1. c4\n1. f4\n2. d3\n2. b6", "c4 f4 d3 b6"},
        {"1. c4\n1. f4\n1. d3", "c4 | f4 | d3"},
        {"#1 $P\nOpening [easy] $Q\n# $P", "$P | $Q"},
        {"1. d6 f4\n2. b4 d2\nb4 looks wrong to me", "d6 f4 b4 d2 | ?3"},
        {"1. d6 f4\n2. b4 d2\n\n2. b4 is what I would change\nThanks", "d6 f4 b4 d2 | ?4"},
        {"1. d6 f4\nb4 oops oops\n2. d2", "!2"},
        {"$Q\n[FEN \"$P\"]\n[FEN \"$Q\"]\n1. d6", "$Q |  | d6"},
        {"1\tPlace to d6\nQuick Jump\n1. Chess\nHelp", "d6 | ?2"},
    });
}

TEST(RecordKinds, AQuoteSwallowsNoRow) {
    expect_outlines({
        {"name,position,theme\none,$P,mill\ntwo,$Q,\"\nthree,$P,\"\nfour,$Q,block", "$P | $Q | $P | $Q"},
        {"theme\tmoves\nmill\td6 a7\n\"\tf4 b4\n\"\td2 d7", "d6 a7 | f4 b4 | d2 d7"},
        {"name,position,theme\n\"a, b\",$P,\"\nc,$Q,5\"", "$P | $Q"},
        {"| a | position | b |\n|-|-|-|\n| \" | $P | \" |\n| x | $Q | \" |\n| y | $P | \" |", "$P | $Q | $P"},
        {"position,theme\n$P,\"\n\nid;moves;theme\n1;d6 a7;\"", "$P | d6 a7"},
        {"id,moves\n1,\"\n1. d6 a7\n\"", "d6 a7"},
        {"name,position,theme\none,$P,\"\n\",$Q,mill", "$P | $Q"},
        {"game,white,black\nA,d6,a7\n\",g1,e3\n\",b6,c4", "d6 a7 g1 e3 b6 c4"},
        {"name,position,note\none,$P,\"Solution:\nd2, f4, b4\"", "$P"},
        {"moves,name\n\"d6, a7\ng1, e3\nb6, c4\",one", "d6 a7 g1 e3 b6 c4"},
    });
}

TEST(RecordKinds, AMissingTurnDoesNotSwapTheColours) {
    expect_outlines({
        {"id,m1,m2,m3,m4\n1,d6,a7,gl,e3\n2,d6,a7,,e3\n3,dd6,a7,g1,e3\n4,d6,a7,g1,ee3\n5,d6,a7,NA,NA",
         "!2 | !3 | !4 | !5 | d6 a7"},
        {"one,d6,a7,g1,e3\ntwo,d6,oops,g1,e3\nthree,d6,a7,,e3\nfour,d6,a7,g1,ee3\nfive,d6,a7,g1,fine",
         "d6 a7 g1 e3 | !2 | !3 | !4 | d6 a7 g1"},
        {"id,m1,t1,m2,t2,m3,t3\n1,d6,0:03,a7,12,g1,", "d6 a7 g1"},
        {"1,d6,a7,g1,e3,?,c4", "!1"},
        {"1. d6 a7\n2. g1\n3. b6 c4", "!3"},
        {"1. d6 2. g1 e3", "!1"},
        {"[FEN \"$P\"]\n1. d2 2. f4 b4 3. g7", "d2 f4 b4 g7"},
        {"1. d6 a7 2. g1 e3 3. b6 c4 4. f6 xe3 5. d2 f4", "$G d2 f4"},
        {"Player,Move\nWhite,d6\nBlack,a7\nBlack,e3\nWhite,b6", "!4"},
        {"White: d6\nBlack: a7\nWhite: g1", "d6 a7 g1"},
        {"White: d6\nWhite: g1", "!2"},
        {"1. d6 White a7 Black\n2. g1 White e3 Black", "d6 a7 g1 e3"},
        {"White,d6,g1,b6\nBlack,a7,e3,c4", "!2"},
        {R"({"white":["d6","g1"],"black":["a7","e3"]})", "!1"},
        {R"([{"black":"a7","n":1,"white":"d6"},{"black":"e3","n":2,"white":"g1"}])", "d6 a7 g1 e3"},
    });
}

TEST(RecordKinds, GamesDoNotMerge) {
    const std::string both = "d6 a7 g1 e3 | f4 b4 d2 d7";
    expect_outlines({
        {"Opening,White,Black\nCross,d6,a7\n,g1,e3\nOther,f4,b4", "d6 a7 g1 e3 | ?4 | f4 b4"},
        {"Date,White,Black\n2024-01-01,d6,a7\n2024-01-01,g1,e3\n2024-02-02,f4,b4", "d6 a7 g1 e3 | ?4 | f4 b4"},
        {"Date,No,White,Black\n2024-01-01,1,d6,a7\n2024-01-02,2,g1,e3", "d6 a7 g1 e3"},
        {"match,white,black\nA,d6,a7\nA,g1,e3\nB,f4,b4\nB,d2,d7", both},
        {R"([{"game":1,"move":"d6"},{"game":1,"move":"a7"},{"game":2,"move":"f4"}])", "d6 a7 | f4"},
        {R"({"moves":["d6 a7 g1 e3","f4 b4 d2 d7"]})", both},
        {"## Game 1\nd6 a7 g1 e3\n## Game 2\nf4 b4 d2 d7", both},
        {"d6 a7 g1 e3\n# later\nf4 b4 d2 d7", "!1"},
        {"d6 a7 g1 e3 1-0\nf4 b4 d2 d7 0-1", both},
        {"A1: d6 a7 g1 e3\nB2: f4 b4 d2 d7", both},
        {"Game 1,Game 2\nd6,f4\na7,b4", "!2"},
    });
}

TEST(RecordKinds, NoGameIsInventedOrLeftOutInSilence) {
    expect_outlines({
        {"one,$P,d2\ntwo,,f4\nthree,$Q,d6", "$P | !2 | $Q"},
        {"group,m1,m2,m3\nA1,d6,a7,g1", "d6 a7 g1"},
        {"id,opening,moves\n1,d6 a7,g1 e3\n2,d6 a7,d6 a7 g1\n3,C4,f4 b4\n4,b4,", "d6 a7 g1 e3 | d6 a7 g1 | f4 b4 | b4"},
        {R"({"moves":[["d6","a7"],["g1","e3"],["b6"]]})", "d6 a7 g1 e3 b6"},
        {R"([[{"move":"d6"},{"move":"a7"}],[{"move":"f4"},{"move":"b4"}]])", "d6 a7 | f4 b4"},
        {"position,move\n$P,d2", "$P | ?2"},
        {R"([["d6","a7"],["d6","e3"]])", "d6 a7 | d6 e3"},
        {R"({"white":{"stones":["d6","g1"]},"black":{"stones":["a7","e3"]}})", "!1"},
        {R"({"initialFen":"$P","history":["d2","f4"]})", "d2 f4"},
        {R"({"fen":"$P","fen":"$Q"})", "$P | $Q"},
        {R"({"moves":"d6 a7","rematch":{"moves":"f4 b4 d2"}})", "d6 a7 | ?1"},
        {"position,then\n$P,d2 f4\n$Q,d6 d2", "$P | ?2 | $Q"},
        {"$P\nd2 f4", "$P | d2 f4 | ?2"},
        {"## Puzzle 1: $P\n$Q", "$Q | ?1"},
    });
}

TEST(RecordKinds, MerelsCsvReadsBackWhateverTheFileWasCalled) {
    for (const char* name :
         {"# game", "%x", "//x", "[[a", "[Event x]", "{'a': 1}", "game(1", "startpos", "Total", "fen", "$P"}) {
        const std::string text = fmt::format(
            "file,line,entry,position,ply,played,error\n{0},1,1,$P,1,d2,\n{0},2,2,,,,oops\n{0},3,3,$Q,,,", name);
        expect_outlines({{text, "d2 | !3 | $Q"}});
    }
}

TEST(RecordKinds, OlderForms) {
    expect_outlines({
        {"1. (2,1) (3,8) 2. (3,4) (1,4) 3. (2,8) (1,7) 4. (2,2) -(1,4)", "$G"},
        {"WW.W..../...B..B./..B...W. w 0 0 0 moves (3,3)->(3,2)-(2,6)", "g4-g7xb2"},
        {"1. (2, 1) (3, 8)\n2. (3, 4) (1, 4)", "d6 a7 g1 e3"},
        {"1. (4,1)", "!1"},
        {"******@*/OO*****O/***O***@ b p p 4 5 2 6 0 0 0 4", "$P"},
        {"******@*/OO*****O/***O***@ b p p 4 5 2 6 0 0 4 moves d2", "d2"},
        {"******@*/OO*****O/***O***@ b p p 4 5 2 6 1 0 4", "!1"},
        {"Copy: " + malom_position, "$P"},
        {malom_position.substr(3), "!1"},
        {"1. d6 a7 2. g1 e3 3. b6 c4\n4. f6 *", "d6 a7 g1 e3 b6 c4 | ?2"},
        {"1. d6\nMayFly = false", "d6 | !2"},
    });
}

TEST(RecordKinds, AForeignOrMixedFileIsOneFault) {
    expect_outlines({
        {"PLACE;A7\nPLACE;D7\nMOVE;D6;D5\nMOVE;E3;D3", "!1"},
        {"h1 b4 r0\nh2 f4 r0\nb4 c4 r0", "!1"},
        {"x,y\n1,2\n3,4\n5,6", "!1"},
        {"position,name\n1,Ann\n2,Bob", "!2"},
        {"{\"a\":1}\n{\"a\":2}", "!1"},
        {R"({"origin":"$P","events":[{"at":"d2"}],"current":"$Q"})", "!1"},
        {"1. d6\nMove,White,Black\n1,d6,a7", "d6 | !2"},
        {"$P\n{\"fen\":\"$Q\"}\n{\"fen\":\"$Q\"}", "$P | !2"},
        {"name,position\none,$P\n[Event \"a\"]\n1. d6", "$P | !3"},
        {"{\"fen\":\"$P\"}\n[Event \"a\"]\n1. d6", "$P | !2"},
    });
}

TEST(RecordKinds, TheUserOverrulesTheKind) {
    const auto as = [](InputFormat format, const std::string& text) {
        ReadOptions options{Rules{}};
        options.format = format;
        return outline(filled_in(text), options);
    };
    EXPECT_EQ(as(InputFormat::pgn, "d6 f4\nb4 d2"), "d6 f4 b4 d2");
    EXPECT_EQ(as(InputFormat::lines, "d6 f4\nb4 d2"), "d6 f4 | b4 d2");
    EXPECT_EQ(as(InputFormat::pgn, "{\"a\": 1} 1. d6"), "d6");
    EXPECT_EQ(as(InputFormat::pgn, "Moves, as played\n1. d6, f4"), "d6 f4");
    EXPECT_EQ(as(InputFormat::json, "\"d6 f4\"\n\"b4 d2\""), "d6 f4 | b4 d2");
    EXPECT_EQ(as(InputFormat::csv, "one,$P"), mill_position);
    EXPECT_EQ(as(InputFormat::csv, "Partie;Folge\neins;d6 f4\nzwei;b4 d2"), "d6 f4 | b4 d2");
    EXPECT_EQ(as(InputFormat::json, "1. d6 f4\n2. b4"), "!1");
}

TEST(RecordKinds, ARowIsAnsweredBeforeTheNextIsRead) {
    for (const char* text : {"$P\n", "name,position\none,$P\n", "one\t$P\n", "id;moves\n1;d6 f4\n",
                             "{\"fen\":\"$P\"}\n", "[\n{\"fen\":\"$P\"},\n", "\"$P\n", "{\"fen\":\"B..\n"}) {
        std::istringstream input{filled_in(text) + "more"};
        RecordReader reader{input};
        EXPECT_TRUE(reader.next()) << text;
        EXPECT_EQ(input.peek(), 'm') << text;
    }
}

TEST(RecordKinds, AFenTagKeepsItsFormUnlessAnotherIsAskedFor) {
    const auto has_fen = [](const Record& record, const std::string& fen) {
        return to_pgn(record).find("[FEN \"" + fen + "\"]") != std::string::npos;
    };
    for (const std::string& text : {"[FEN \"" + sanmill_position + "\"]\n1... d2", sanmill_position + " moves d2"}) {
        Record record = *read_entries(text)[0].record;
        EXPECT_TRUE(has_fen(record, sanmill_position));
        set_fen_format(record, FenFormat::merel);
        EXPECT_TRUE(has_fen(record, mill_position));
        set_fen_format(record, FenFormat::sanmill);
        EXPECT_TRUE(has_fen(record, sanmill_position));
        record.game = test::game_from(filled_in("$Q"));
        EXPECT_TRUE(has_fen(record, filled_in("$Q")));
    }
}

TEST(RecordKinds, NoByteCutsATextShort) {
    EXPECT_EQ(plain_punctuation("d6\xFF d5"), "d6\u00FF d5");
    EXPECT_EQ(to_utf8("a\x81\x80"), "a\uFFFD\u20AC");
    EXPECT_EQ(to_utf8(std::u16string{u'a', 0xDC00, u'b'}), "ab");
}

}  // namespace
}  // namespace merel
