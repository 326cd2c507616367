#include "protocol/record/reader.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "protocol/record/pgn_writer.hpp"
#include "protocol/record/tags.hpp"
#include "tests/protocol/record/outline.hpp"
#include "tests/support/fixtures.hpp"

namespace merel {
namespace {

using namespace std::string_literals;

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xFF);
        bytes += static_cast<char>(big_endian ? unit & 0xFF : unit >> 8);
    }
    return bytes;
}

TEST(RecordReading, OneGameInEverySpelling) {
    for (const char* text : {
             "d6 a7 g1 e3 b6 c4 f6xe3",
             "d6 a7\ng1 e3\nb6 c4\nf6xe3\n",
             "d6 a7 g1 e3\nb6 c4 f6 xe3",
             " 1.    d6    a7\r\n 2.    g1    e3\r\n\r\n 3.    b6    c4\r\n 4.    f6xe3 *\r\n",
             "1.d6 a7 / 2.g1 e3/3.b6 c4 /\r4.f6xe3",
             "1. D6, A7, 2. G1, E3, 3. B6, C4, 4. F6XE3.",
             "1) d6 a7 2) g1 e3 3) b6 c4 4) f6 x e3",
             "1. d6 2. a7 3. g1 4. e3 5. b6 6. c4 7. f6xe3",
             "Move;White;Black\n1;d6;a7\n2;g1;e3\n;;\n3;b6;c4\n4;f6xe3;\n",
             "\"1\",\"d6\",\"a7\"\n\"2\",\"g1\",\"e3\"\n\"3\",\"b6\",\"c4\"\n\"4\",\"f6xe3\",\"\"\n",
             "1\nd6\na7\n2\ng1\ne3\n3\nb6\nc4\n4\nf6xe3\n",
             "\uFEFFClub night, 12.03.2026\n=====\n\n1.\u00A0d6\ta7 2. g1 e3 3. b6 c4 4. f6\u00D7e3 1\u20130",
             "Caf\xE9 game 2\n1.\xA0\x64\x36 a7 2. g1 e3 3. b6 c4 4. f6\xD7\x65\x33 \xBD\x96\xBD",
             "Game 1: d6 a7 g1 e3 b6 c4 f6xe3\nWhite wins",
             "position startpos moves d6 a7 {even} g1 e3 b6 c4 f6xe3",
             "1. \x1B[1;32md6\x1B[0m a7 2. g1 e3 3. b6 c4 4. f6xe3",
             ("[Event \"a \"b\" c\"][Round 1]\n% skipped\n1. d6! $14 a7?! (1... f4 (1... d2) 2. b4) ; d2 is better\n"
              "2. g1 {over\ntwo lines} 2... e3 3. b6 c4 4. f6 {mill} xe3 1-0 (on time)"),
             "[Site \"PlayOK\"]\n[GameType \"70,0\"]\n\n1. 5 1 2.\n24 18 3. 4\n12 4.\n6x18 1-0",
             "1. 5 1 2. 24 18 3. 4 12 4. 6x18",
             ("GoldToken\nHome\nGames\n13097650\none (1500)\ntwo\nPast moves\n1\tPlace to d6\tPlace to a7\n2\tPlace to "
              "g1\tPlace to e3\n3\tPlace to b6\tPlace to c4\n4\tPlace to f6, take e3"),
         }) {
        EXPECT_EQ(outline(text), mill_game) << text << "\n" << first_fault(text);
    }
}

TEST(RecordReading, SlidesInEverySpelling) {
    for (const char* turn : {"g4-g7xb2", "G4G7XB2", "g4\u2013g7 \u00D7 b2", "g4 - g7 x b2", "g4 -> g7, take b2",
                             "g4\u2192g7xb2#", "15-3x19"}) {
        EXPECT_EQ(outline("[FEN \"WW.W..../...B..B./..B...W. w 0 0 0\"]\n1. "s + turn), "g4-g7xb2") << turn;
    }
}

TEST(RecordReading, PositionsAsPeopleListThem) {
    for (const std::string& text : {
             mill_position,
             "Puzzles of the week\nposition\n\n" + mill_position + "  # the third\n",
             "position fen " + mill_position + " {a note}",
             "1. FEN:" + mill_position + " ; easy",
             "7,\"" + mill_position + "\",d2",
             "d2 f4\tdraw\t" + mill_position,
             repeated("many words, ", 10) + mill_position,
             "B...W.../WWW...../.......B\tb\t5\t6\t0\t"s,
             "b\u2026w\u2026/www...../.......b, B, 5, 6, 0"s,
             "******@*/OO*****O/***O***@ b p p 4 5 2 6 0 0 -1 -1 -1 -1 0 0 4 ids:nodes"s,
             "\"b:wb6,d6,f6,g1:ba7,c4:4\",note"s,
             "MFEN/1.0 mill24-state-v1 B...W.../WWW...../.......B b p p 5,6 - 0 7 -"s,
             "B...W...WWW............B|B|4|3"s,
         }) {
        EXPECT_EQ(outline(text), mill_position) << text << "\n" << first_fault(text);
    }
}

TEST(RecordReading, NamesSurviveEveryEncoding) {
    const std::u16string_view marked = u"\uFEFF[White \"Zo\u00EB \U0001F600\"]\r\n1. d6\r\n";
    for (const bool big_endian : {false, true}) {
        EXPECT_EQ(read_entries(utf16(marked, big_endian)).at(0).record->tag("White"), "Zo\u00EB \U0001F600");
        EXPECT_EQ(outline(utf16(u"1. d6 f4\r\n2. d6", big_endian)), "!2") << "without its mark";
    }
    EXPECT_EQ(read_entries("[WHITE \x93Zo\xEB\x94]\n1. d6")[0].record->tag("White"), "Zo\u00EB");
}

TEST(RecordReading, FindsWhereGamesEnd) {
    for (const char* text :
         {"1. d6 f4 2. b4\n1. d6 d2 2. a1", "1. d6 f4 2. b4 * 1. d6 d2 2. a1 *", "d6 f4 b4\nd6 d2 a1",
          "d6 f4 b4\n\nd6 d2 a1", "1. d6 f4 2. b4\n\nd6 d2 a1", "Game 1\n1. d6 f4 2. b4\nGame 2\n1. d6 d2 2. a1",
          "1. d6 f4 2. b4\n1. 5 20 2. 22", "[Round \"1\"]\n1. d6 f4 2. b4\n[Round \"2\"]\n1. d6 d2 2. a1"}) {
        EXPECT_EQ(outline(text), "d6 f4 b4 | d6 d2 a1") << text;
    }
}

TEST(RecordReading, ABadEntryCostsOnlyItself) {
    const std::string& start = start_position;
    EXPECT_EQ(outline(start + "\nhello\nWWW w 9 9 0\n" + start), start + " | !2 | !3 | " + start);
    EXPECT_EQ(outline("WW....../......./........ w 7 7 0\n" + start), "!1 | " + start);
    EXPECT_EQ(outline("hello"), "!1");
    EXPECT_EQ(outline(start + "\nhello\n1. d6"), start + " | !2 | d6");
    EXPECT_EQ(outline("1. d6 f4\n2. d6 b4\n3. a1\n1. a1"), "!2 | a1");
    EXPECT_EQ(outline("d6 f4 b4\nd6 d6 a1\na1 a4 a7"), "d6 f4 b4 | !2 | a1 a4 a7");
    for (const char* fault : {"{never closed", "(1... d2", "oops", "h9", ")", "d5-"}) {
        EXPECT_EQ(outline("[Event \"a\"]\n1. d6 "s + fault + "\n2. b4 *\n\n[Event \"b\"]\n1. a1 *"), "!2 | a1")
            << fault;
        EXPECT_EQ(outline("1. d6 "s + fault + "\n2. b4\n\n1. a1"), "!1 | a1") << fault;
    }
    EXPECT_EQ(outline("[Event \"a\n[Site \"b\"]\n1. d6 *\n[Event \"b\"]\n1. a1 *"), "!1 | a1");
}

TEST(RecordReading, KeepsTheGameBeforeAFaultyTurn) {
    const auto entries = read_entries("1. c4 f4 2. c3 b6 3. c5 d7 *\n[FEN \"hello\"]\n1. d6 *");
    ASSERT_EQ(entries.size(), 2U);
    ASSERT_TRUE(entries[0].before_fault);
    EXPECT_EQ(to_text(entries[0].before_fault->game.moves()), "c4 f4 c3 b6");
    EXPECT_FALSE(entries[1].before_fault);
}

TEST(RecordReading, NamesTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"1. d6\n{a note} f4 2. d6", "move 2, White (ply 3): 'd6' is illegal: d6 is occupied"},
        {"d6 a7 g1 e3 b6 c4 f6", "must take a stone"},
        {"1. 5 1 2. 24 18 3. 4 12 4. 6x18x12", "unless the rule DoubleMill is two"},
        {"1. 5 25", "1 to 24"},
        {"[Variant \"El Filja\"]\n1. d6", "El Filja"},
        {"[Site \"PlayOK\"]\n[GameType \"21\"]\n1. 5", "game type"},
        {"[FEN \"hello\"]\n1. d6", "FEN tag"},
        {"[Flying \"maybe\"]\n1. d6", "Flying"},
        {"1. d6 f4\n3. b4 d2", "missing"},
        {"5. d6 f4", "starts at move 5"},
        {"1... d6", "Black's turn"},
        {"1. d6 f4\nhello there\n2. b4", "inside a game"},
        {"Gr\u00FC\u00DFe", "'Gr\u00FC\u00DFe' is neither"},
        {"\x1F\x8B\x08 packed", "gzip"},
        {"1. d6 " + repeated("(", max_variation_depth + 1), "nested deeper"},
        {repeated("a", max_record_line_bytes + 1), "line is longer"},
    };
    for (const auto& [text, cause] : cases) {
        EXPECT_NE(first_fault(text).find(cause), std::string::npos) << quote(text) << ": " << first_fault(text);
    }
}

TEST(RecordReading, AVariationOfTheFirstTurnKeepsItsNumber) {
    EXPECT_EQ(read_entries("1. d6 (1. a1 g7) f4 *").at(0).record->notes.at(1).variations.at(0), "1. a1 g7");
}

TEST(RecordReading, ReadsPastADrawUpToTheLimit) {
    const std::string longest =
        "[FEN \"WW.W..../...B..B./..B...W. b 0 0 0\"]\n" + repeated("b2-d2 c3-c4 d2-b2 c4-c3\n", max_record_plies / 4);
    EXPECT_EQ(read_entries(longest)[0].record->game.moves().size(), max_record_plies);
    EXPECT_NE(first_fault(longest + "b2-d2").find("limit of 10000 plies"), std::string::npos);
}

TEST(RecordReading, APassedDrawIsNamedAndIsTheResult) {
    std::istringstream input{"[FEN \"WW.W..../...B..B./..B...W. b 0 0 0\"]\n" +
                             repeated("b2-d2 c3-c4 d2-b2 c4-c3\n", 2) + "b2-d2 g4-g7xd2"};
    RecordReader reader{input};
    const Record record = *reader.next().value().record;
    EXPECT_EQ(final_result(record), "1/2-1/2");
    ASSERT_EQ(reader.notices().size(), 1U);
    EXPECT_EQ(reader.notices()[0].message, "the game is drawn by repetition after ply 8, but goes on");
}

TEST(RecordReading, TellsAGameThatWasCutShort) {
    const auto entries = read_entries("[Result \"1-0\"]\n1. d6 1-0\n[Result \"1-0\"]\n1. d6");
    EXPECT_EQ(entries.at(0).marker, "1-0");
    EXPECT_EQ(entries.at(1).marker, "");
}

TEST(RecordReading, KeepsNotesWithTheirTurns) {
    const Record record =
        *read_entries("{first} 1. d6\n{a note} f4?? (1... d2 {safe} 2. b4) 2. b4 0-1 {time}")[0].record;
    const std::map<std::size_t, Note> notes{
        {0, {"first"}}, {1, {"a note"}}, {2, {"", 4, {"1... d2 {safe} 2. b4"}}}, {3, {"time"}}};
    EXPECT_EQ(record.notes, notes);
    EXPECT_EQ(record.result, "0-1");
    EXPECT_EQ(read_entries(to_pgn(record))[0].record->notes, notes);
}

TEST(RecordWriting, ASetUpGameReopensWhole) {
    const Rules rules{.flying = true, .no_mill_limit = 100, .count_placements = false};
    const Record saved{test::game_from("WW.W..../...B..B./..B...W. b 0 0 0", "b2-d2 g4-g7xd2", rules)};
    EXPECT_TRUE(to_pgn(saved).ends_with("\n\n1... b2-d2 2. g4-g7xd2 1-0\n\n")) << to_pgn(saved);
    const Record loaded = *read_entries(to_pgn(saved), {.flying = false})[0].record;
    EXPECT_EQ(loaded.game.rules(), rules);
    EXPECT_EQ(loaded.game.history(), saved.game.history());
    EXPECT_EQ(loaded.result, "1-0");
}

TEST(RecordWriting, UsersTextStaysText) {
    Record saved{test::game_from("", "d6 f4")};
    saved.set_tag("White", "a\"] [Result \"0-1\"] \\");
    saved.set_tag("Black", "two\nlines");
    saved.notes[1].comment = "} 1-0 {" + repeated(" [Event \"x\"] %", 20);
    const auto entries = read_entries(to_pgn(saved));
    ASSERT_EQ(entries.size(), 1U);
    EXPECT_EQ(entries[0].record->tag("White"), saved.tag("White"));
    EXPECT_EQ(entries[0].record->tag("Black"), "two lines");
    EXPECT_EQ(entries[0].record->result, "*");
    EXPECT_EQ(entries[0].record->game.moves(), saved.game.moves());
}

TEST(RecordReading, NoMarkOfDirectionGetsIn) {
    const Record record = *read_entries(R"({"white":"a\u202eb\u2066c\u001b","moves":"d6 {x\u202ey}"})")[0].record;
    EXPECT_EQ(record.tag("White"), "abc ");
    EXPECT_EQ(record.notes.at(1).comment, "xy");
}

}  // namespace
}  // namespace merel
