// The calls as a C program makes them. The argument is a folder to solve tables into.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "morris.h"

#define ENDING "WW.W..../BB.B..../........ w 0 0 0 30"
#define DEPTH "{\"depth\": 3}"

// Most calls write their result here.
static MorrisString text;

static void expect(int holds, int line) {
  if (holds) return;
  fprintf(stderr, "api.c:%d failed. The text is %s, and the last error is %s\n", line,
          text ? text : "NULL", morris_last_error());
  exit(EXIT_FAILURE);
}

static void expect_text(int holds, int line) {
  expect(holds, line);
  morris_string_free(text);
  text = NULL;
}

#define EXPECT(condition) expect(condition, __LINE__)
#define OK(call) EXPECT((call) == MORRIS_OK)
#define FAILS(call, status, cause) EXPECT((call) == (status) && strstr(morris_last_error(), cause))
#define GIVES(call, wanted) \
  expect_text((call) == MORRIS_OK && text && strcmp(text, wanted) == 0, __LINE__)
#define HAS(call, part) expect_text((call) == MORRIS_OK && text && strstr(text, part), __LINE__)
#define GIVES_NULL(call) EXPECT((call) == MORRIS_OK && !text)

static MorrisGame *ending(void) {
  MorrisGame *game;
  OK(morris_game_from_position("nine", ENDING, &game));
  return game;
}

static void keep_share(void *last_share, double share) { *(double *)last_share = share; }

static void test_rules_and_games(void) {
  MorrisGame *game, *copy;
  MorrisColor color;
  uint32_t men;
  EXPECT(strchr(morris_version(), '.') != NULL);
  HAS(morris_rules_points("nine", &text), "a7 d7 g7");
  GIVES(morris_rules_neighbours("twelve", "a7", &text), "d7 a4 b6");
  HAS(morris_rules_mills("nine", &text), "[\"a7\",\"d7\",\"g7\"]");

  OK(morris_game_new("lasker flying=off", &game));
  OK(morris_game_play(game, "d6"));
  OK(morris_game_copy(game, &copy));
  GIVES(morris_game_rules(game, &text), "lasker flying=off");
  GIVES(morris_game_phase(game, MORRIS_BLACK, &text), "placing");
  HAS(morris_game_diagram(game, &text), "W");
  EXPECT(morris_game_side_to_move(game, &color) == MORRIS_OK && color == MORRIS_BLACK);
  EXPECT(morris_game_man_at(game, "d6", &color) == MORRIS_OK && color == MORRIS_WHITE);
  EXPECT(morris_game_man_at(game, "a1", &color) == MORRIS_OK && color == MORRIS_NOBODY);
  EXPECT(morris_game_in_hand(game, MORRIS_WHITE, &men) == MORRIS_OK && men == 9);

  OK(morris_game_resign(game, MORRIS_WHITE));
  GIVES(morris_game_outcome(game, &text), "0-1 resignation");
  OK(morris_game_undo_ending(game));
  OK(morris_game_lose_on_time(game, MORRIS_BLACK));
  FAILS(morris_game_agree_draw(game), MORRIS_ILLEGAL_MOVE, "the game is over");
  OK(morris_game_undo(game));
  GIVES(morris_game_moves(game, &text), "");
  GIVES(morris_game_moves(copy, &text), "d6");

  FAILS(morris_game_resign(game, 7), MORRIS_BAD_ARGUMENT, "7 is neither");
  FAILS(morris_game_play(game, "d\xff"), MORRIS_BAD_ARGUMENT, "not UTF-8");
  FAILS(morris_game_play(game, NULL), MORRIS_NULL_POINTER, "move is NULL");
  FAILS(morris_game_moves(NULL, &text), MORRIS_NULL_POINTER, "game is NULL");
  FAILS(morris_game_from_pgn("1. d6 d6", &game), MORRIS_BAD_RECORD, "d6 is occupied");
  morris_game_free(game);
  morris_game_free(copy);
}

static void test_turns(void) {
  MorrisGame *game = ending();
  MorrisTurn *turn, *again;
  MorrisString json;
  MorrisColor color;
  OK(morris_turn_new(game, &turn));
  morris_game_free(game);
  GIVES_NULL(morris_turn_tap(turn, "g4", &text));
  GIVES(morris_turn_lifted(turn, &text), "g4");
  FAILS(morris_turn_tap(turn, "g7", NULL), MORRIS_NULL_POINTER, "result");
  GIVES_NULL(morris_turn_tap(turn, "g7", &text));
  GIVES(morris_turn_closed_mills(turn, &text), "[[\"a7\",\"d7\",\"g7\"]]");
  EXPECT(morris_turn_man_at(turn, "g7", &color) == MORRIS_OK && color == MORRIS_WHITE);

  OK(morris_turn_to_json(turn, &json));
  OK(morris_turn_from_json(json, &again));
  GIVES(morris_turn_tap(again, "b6", &text), "g4-g7xb6");
  OK(morris_turn_take_back(turn));
  GIVES(morris_turn_step(turn, &text), "start");
  morris_string_free(json);
  morris_turn_free(turn);
  morris_turn_free(again);
}

static void test_records(void) {
  static const uint8_t file[] = "1. d6 d6 1-0\n\n[White \"Zo\xeb\"]\n\n1. a7 a1 0-1\n";
  MorrisReader *reader;
  MorrisRecord *record, *none;
  MorrisGame *game;
  OK(morris_reader_new(file, sizeof file - 1, "twelve", &reader));
  FAILS(morris_reader_next(reader, &record, NULL), MORRIS_BAD_RECORD, "d6 is occupied");
  HAS(morris_reader_next(reader, &record, &text), "1252");
  EXPECT(morris_reader_next(reader, &none, NULL) == MORRIS_OK && !none);
  FAILS(morris_reader_new(file, SIZE_MAX, NULL, &reader), MORRIS_BAD_ARGUMENT, "length");
  morris_reader_free(reader);
  OK(morris_reader_new(NULL, 0, NULL, &reader));
  EXPECT(morris_reader_next(reader, &none, NULL) == MORRIS_OK && !none);
  FAILS(morris_reader_new(NULL, 1, NULL, &reader), MORRIS_NULL_POINTER, "bytes is NULL");
  morris_reader_free(reader);

  GIVES(morris_record_tag(record, "White", &text), "Zo\xc3\xab");
  GIVES_NULL(morris_record_tag(record, "Site", &text));
  OK(morris_record_to_game(record, &game));
  GIVES(morris_game_rules(game, &text), "twelve");
  OK(morris_game_play(game, "d6"));
  OK(morris_record_set_game(record, game));
  OK(morris_record_set_tag(record, "Site", "Home"));
  OK(morris_record_add_comment(record, 2, "central"));
  FAILS(morris_record_add_comment(record, 3, "late"), MORRIS_BAD_RECORD, "index 3");
  HAS(morris_record_to_pgn(record, &text), "2. d6 {central} *");
  morris_game_free(game);
  morris_record_free(record);
}

static void test_settings(MorrisEngine *engine) {
  MorrisGame *game = ending();
  FAILS(morris_engine_set_strength(engine, 11), MORRIS_BAD_ARGUMENT, "1 to 10");
  FAILS(morris_engine_set_level(engine, "brutal"), MORRIS_BAD_ARGUMENT, "brutal");
  FAILS(morris_engine_set_threads(engine, 0), MORRIS_BAD_ARGUMENT, "0 threads");
  FAILS(morris_engine_set_hash_megabytes(engine, SIZE_MAX), MORRIS_BAD_ARGUMENT, "hash table");
  FAILS(morris_engine_load_network(engine, (const uint8_t *)ENDING, sizeof ENDING),
        MORRIS_BAD_ARGUMENT, "network");
#define SEARCH(limits) morris_engine_search(engine, game, limits, NULL, NULL, NULL, &text, NULL)
  FAILS(SEARCH(NULL), MORRIS_BAD_ARGUMENT, "would not end");
  FAILS(SEARCH("{\"deep\": 3}"), MORRIS_BAD_ARGUMENT, "unknown field `deep`");
  FAILS(SEARCH("{\"depth\": -1}"), MORRIS_BAD_ARGUMENT, "-1");
  HAS(SEARCH("{\"clock_milliseconds\": 1000, \"increment_milliseconds\": 10}"), "-");
  HAS(SEARCH("{\"depth\": 1, \"milliseconds\": 18446744073709551615}"), "g4-g7x");
  HAS(SEARCH("{\"milliseconds\": 16.6, \"lines\": null, \"moves\": null}"), "-");
  FAILS(SEARCH("{\"clock_milliseconds\": -2.5}"), MORRIS_BAD_ARGUMENT, "-2.5 milliseconds");
  FAILS(morris_engine_hint(engine, game, "{\"moves\": [\"g4-g1\"]}", NULL, &text, NULL),
        MORRIS_BAD_ARGUMENT, "only a search");

  OK(morris_engine_set_seed(engine, 5));
  OK(morris_engine_set_strength(engine, 1));
  HAS(SEARCH(NULL), "g4-g7x");
  OK(morris_engine_set_strength(engine, 0));
  OK(morris_engine_set_level(engine, "normal"));
  HAS(SEARCH(NULL), "g4-g7x");
  OK(morris_engine_set_level(engine, "hard"));
  OK(morris_engine_new_game(engine));
  morris_game_free(game);
}

static void test_review_and_practice(MorrisEngine *engine) {
  MorrisGame *game = ending(), *posed;
  MorrisRecord *record;
  MorrisReview *review, *again;
  MorrisAttempt *attempt, *resumed;
  MorrisString json, puzzle;
  size_t plies;
  double share = 0;
  OK(morris_game_play(game, "g4-g1"));
  OK(morris_record_new(game, &record));
  OK(morris_engine_review(engine, record, DEPTH, NULL, keep_share, &share, &review));
  EXPECT(share == 1);
  OK(morris_review_to_json(review, &json));
  OK(morris_review_from_json(json, &again));
  morris_string_free(json);
  EXPECT(morris_review_plies(again, &plies) == MORRIS_OK && plies == 1);
  FAILS(morris_review_mistake(again, 1, &text, NULL), MORRIS_BAD_ARGUMENT, "index 1");
  HAS(morris_review_conclusion(again, "*", &text), ".");
  OK(morris_review_annotate(again, record));
  HAS(morris_record_to_pgn(record, &text), "g4-g1??");

  OK(morris_engine_practice(engine, review, game, 0, DEPTH, NULL, &puzzle));
  OK(morris_attempt_new(puzzle, &attempt));
  GIVES(morris_attempt_task(attempt, &text), "White to play and win");
  HAS(morris_attempt_play(attempt, "g4-g1", &json, &text), "wins the game");
  morris_string_free(json);
  OK(morris_attempt_to_json(attempt, &json));
  OK(morris_attempt_from_json(json, &resumed));
  HAS(morris_attempt_next_move(resumed, &text, NULL), "g4-g7x");
  OK(morris_attempt_game(resumed, &posed));
  GIVES(morris_game_position(posed, &text), ENDING);
  morris_string_free(json);
  morris_string_free(puzzle);
  morris_attempt_free(attempt);
  morris_attempt_free(resumed);
  morris_review_free(review);
  morris_review_free(again);
  morris_record_free(record);
  morris_game_free(posed);
  morris_game_free(game);
}

static void test_shipped_exercises(void) {
  MorrisString drill;
  MorrisGame *game;
  HAS(morris_puzzle_shipped(0, &text), "|win|");
  GIVES_NULL(morris_puzzle_shipped(SIZE_MAX, &text));
  OK(morris_drill_shipped(0, &drill));
  HAS(morris_drill_start(drill, &game, &text), "to play");
  morris_string_free(drill);
  morris_game_free(game);
}

static void test_tables(MorrisEngine *engine, const char *folder) {
  MorrisGame *game;
  MorrisTables *tables;
  MorrisControl *stopped;
  MorrisString move;
  FAILS(morris_tables_open("tests", &tables), MORRIS_TABLE_ERROR, "holds no tables");
  FAILS(morris_tables_solve(folder, "nine", 2, NULL, NULL, NULL), MORRIS_TABLE_ERROR, "3");
  OK(morris_control_new(&stopped));
  OK(morris_control_stop(stopped));
  FAILS(morris_tables_solve(folder, "nine", 4, stopped, NULL, NULL), MORRIS_STOPPED, "stopped");
  OK(morris_tables_solve(folder, "nine flying=off", 3, NULL, NULL, NULL));
  OK(morris_tables_open(folder, &tables));

  OK(morris_game_from_position("nine flying=off", ENDING, &game));
  GIVES(morris_tables_probe(tables, game, &text), "win 1");
  HAS(morris_tables_rank_moves(tables, game, &text), "[[\"g4-g7x");
  OK(morris_engine_set_tables(engine, tables));
  morris_tables_free(tables);
  HAS(morris_engine_search(engine, game, DEPTH, NULL, NULL, NULL, &move, &text), "\"win 1\"");
  FAILS(morris_engine_hint(engine, game, NULL, stopped, &text, NULL), MORRIS_STOPPED, "stopped");
  OK(morris_engine_set_tables(engine, NULL));
  morris_string_free(move);
  morris_control_free(stopped);
  morris_game_free(game);
}

int main(int count, char **arguments) {
  MorrisEngine *engine;
  EXPECT(count == 2);
  OK(morris_engine_new(&engine));
  test_rules_and_games();
  test_turns();
  test_records();
  test_settings(engine);
  test_review_and_practice(engine);
  test_shipped_exercises();
  test_tables(engine, arguments[1]);
  morris_engine_free(engine);
  puts("api.c passed");
  return EXIT_SUCCESS;
}
