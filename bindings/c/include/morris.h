// Nine Men's Morris and its variants: rules, turns, search, review, puzzles, records and tables.
// This file is generated from the library's source. README.md has an example.
//
// Failures
//   A call that can fail returns a MorrisStatus. Unless that is MORRIS_OK, it has written no
//   result, and morris_last_error() says why. A pointer may be NULL only where its call says so.
//
// Memory
//   The library keeps no pointer that you pass in. A handle that it gives you is yours until you
//   pass it to its own _free call, and a MorrisString until you pass it to morris_string_free.
//   Handles do not depend on each other, so free them in any order. Freeing NULL does nothing.
//
// Threads
//   Any calls may run together, also on one handle, with two exceptions. Free a handle only when
//   no other call is using it. And an engine does one thing at a time: a second call on it does
//   not wait, but returns MORRIS_BUSY. An engine works on a copy of the game that it is given.
//   A callback runs on the calling thread and may call the library. It must not throw or longjmp.
//   After a fork, the child must not solve, nor use or free an engine that has several threads.
//
// Text
//   All text is UTF-8. A point is "d6", and a move is a whole turn: "d6", "d6-d5" or "g7xb6".
//   Rules are a variant with any house rules: "nine", "twelve flying=off". A list of points or
//   moves has one space between its items. Structured results are JSON, in the Rust library's
//   serde forms.
//
// Later releases keep all that is declared here. They may add calls, statuses and JSON fields.
// Rely only on the fields that this file or the manual names. The others exist so that a value can
// be read back, and may change.

#ifndef MORRIS_H
#define MORRIS_H

#include <stddef.h>
#include <stdint.h>

// How a call went.
enum MorrisStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It succeeded.
  MORRIS_OK = 0,
  // A pointer that is needed was NULL.
  MORRIS_NULL_POINTER = 1,
  // Text could not be read, or a number is out of range.
  MORRIS_BAD_ARGUMENT = 2,
  // A move or a tap breaks a rule. Nothing has changed.
  MORRIS_ILLEGAL_MOVE = 3,
  // A record cannot be read or changed.
  MORRIS_BAD_RECORD = 4,
  // Tables cannot be read or built.
  MORRIS_TABLE_ERROR = 5,
  // Another call is using the engine.
  MORRIS_BUSY = 6,
  // The control was stopped before there was a result.
  MORRIS_STOPPED = 7,
  // A bug in the library. Free the handles that the call was given.
  MORRIS_PANIC = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MorrisStatus MorrisStatus;
#else
typedef int32_t MorrisStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A puzzle being solved. It needs no engine.
typedef struct MorrisAttempt MorrisAttempt;

// Stops long work from another thread, or from a callback. Make a new one for each call.
typedef struct MorrisControl MorrisControl;

// A player: its settings, and what it remembers from earlier searches. Keep one for many games.
typedef struct MorrisEngine MorrisEngine;

// A position with its history: undo, the draws, and ends that the board does not show.
typedef struct MorrisGame MorrisGame;

// Reads the games of a file one at a time, as PGN or as typed lists of moves.
typedef struct MorrisReader MorrisReader;

// A game with its tags and notes. A ply is an index into its moves, from 0.
typedef struct MorrisRecord MorrisRecord;

// The judgement of each move of a game.
typedef struct MorrisReview MorrisReview;

// The exact values in a folder that morris_tables_solve or `morris solve` has filled.
typedef struct MorrisTables MorrisTables;

// A move in the making. It says what may be tapped next, so that a board needs to know no rule.
typedef struct MorrisTurn MorrisTurn;

// Text that the library has made for you. Free it with morris_string_free.
typedef char *MorrisString;

// Text that is lent for the length of one call. It ends in a zero byte.
typedef const char *MorrisText;

// MORRIS_WHITE, MORRIS_BLACK or, for an empty point, MORRIS_NOBODY.
typedef int32_t MorrisColor;

// Bytes that are lent for the length of one call. Their number is the next argument. If that is
// 0, the pointer may be NULL.
typedef const uint8_t *MorrisBytes;

// Is told what a search has found so far, as JSON.
typedef void (*MorrisOnReport)(void *user_data, MorrisText report);

// Is told the share of long work that is done, from 0 to 1.
typedef void (*MorrisOnProgress)(void *user_data, double share);

#define MORRIS_NOBODY 0

#define MORRIS_WHITE 1

#define MORRIS_BLACK 2

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The message of the last call that failed on this thread, or "". Do not free it. It lasts until
// another call fails on this thread.
const char *morris_last_error(void);

// The library's version, such as "0.1.0". Do not free it.
const char *morris_version(void);

// Frees a string, whose length you must not have changed.
void morris_string_free(MorrisString string);

// Lists the points of the board. The letter of a point is its column, and the digit its row.
MorrisStatus morris_rules_points(MorrisText rules, MorrisString *points);

// Lists the points that are one step along a line from a point.
MorrisStatus morris_rules_neighbours(MorrisText rules, MorrisText point, MorrisString *points);

// Gives every line of three points, as a JSON array of arrays.
MorrisStatus morris_rules_mills(MorrisText rules, MorrisString *json);

// Starts a game from the empty board.
MorrisStatus morris_game_new(MorrisText rules, MorrisGame **game);

// Starts a game from position text, such as "WW.W..../BB.B..../........ w 0 0 0 30". The text
// may also be that of GBGP, Sanmill or MFEN.
MorrisStatus morris_game_from_position(MorrisText rules, MorrisText position, MorrisGame **game);

// Reads what morris_game_to_pgn wrote, or the main line of any record.
MorrisStatus morris_game_from_pgn(MorrisText pgn, MorrisGame **game);

// Writes all of a game as PGN, which every later release reads.
MorrisStatus morris_game_to_pgn(MorrisGame *game, MorrisString *pgn);

// Makes a game that can go on apart from this one.
MorrisStatus morris_game_copy(MorrisGame *game, MorrisGame **copy);

// Frees a game.
void morris_game_free(MorrisGame *game);

// Gives the rules in force.
MorrisStatus morris_game_rules(MorrisGame *game, MorrisString *rules);

// Gives the text of the present position.
MorrisStatus morris_game_position(MorrisGame *game, MorrisString *position);

// Draws the board as lines of text.
MorrisStatus morris_game_diagram(MorrisGame *game, MorrisString *diagram);

// Tells whose turn it is.
MorrisStatus morris_game_side_to_move(MorrisGame *game, MorrisColor *side);

// Tells whose man stands on a point.
MorrisStatus morris_game_man_at(MorrisGame *game, MorrisText point, MorrisColor *owner);

// Counts the men that a side has yet to place.
MorrisStatus morris_game_in_hand(MorrisGame *game, MorrisColor side, uint32_t *men);

// Tells how a side moves at present: "placing", "moving" or "flying".
MorrisStatus morris_game_phase(MorrisGame *game, MorrisColor side, MorrisString *phase);

// Lists the moves played.
MorrisStatus morris_game_moves(MorrisGame *game, MorrisString *moves);

// Lists the legal moves. The list is "" once the game has ended.
MorrisStatus morris_game_legal_moves(MorrisGame *game, MorrisString *moves);

// Tells how the game ended, as in "1-0 two-men" or "1/2-1/2 repetition". It gives NULL while the
// game goes on.
MorrisStatus morris_game_outcome(MorrisGame *game, MorrisString *outcome);

// Gives "1-0", "0-1", "1/2-1/2" or, while the game goes on, "*".
MorrisStatus morris_game_result(MorrisGame *game, MorrisString *result);

// Plays a move.
MorrisStatus morris_game_play(MorrisGame *game, MorrisText move);

// Takes back the last move, if there is one, and with it the end of the game.
MorrisStatus morris_game_undo(MorrisGame *game);

// Ends the game as a loss for the side that gives up.
MorrisStatus morris_game_resign(MorrisGame *game, MorrisColor loser);

// Ends the game as a loss for the side whose time has run out. You keep the clock.
MorrisStatus morris_game_lose_on_time(MorrisGame *game, MorrisColor loser);

// Ends the game as an agreed draw.
MorrisStatus morris_game_agree_draw(MorrisGame *game);

// Takes back a resignation, a loss on time or an agreed draw, but no move.
MorrisStatus morris_game_undo_ending(MorrisGame *game);

// Starts to build the next move of a game that has not ended.
MorrisStatus morris_turn_new(MorrisGame *game, MorrisTurn **turn);

// Reads what morris_turn_to_json wrote.
MorrisStatus morris_turn_from_json(MorrisText json, MorrisTurn **turn);

// Writes the position, and the steps made so far.
MorrisStatus morris_turn_to_json(MorrisTurn *turn, MorrisString *json);

// Frees a turn.
void morris_turn_free(MorrisTurn *turn);

// Does what a tap on a point means: it lifts a man, drops one or takes one. A second tap on the
// man in motion takes the turn back. It gives NULL until the move is whole, and then the move for
// morris_game_play.
MorrisStatus morris_turn_tap(MorrisTurn *turn, MorrisText point, MorrisString *move);

// Takes back everything done in this turn.
MorrisStatus morris_turn_take_back(MorrisTurn *turn);

// Tells what comes next: "start", "drop", "take" or "done".
MorrisStatus morris_turn_step(MorrisTurn *turn, MorrisString *step);

// Lists the men that may be lifted now.
MorrisStatus morris_turn_liftable(MorrisTurn *turn, MorrisString *points);

// Lists the points on which a man may be dropped now.
MorrisStatus morris_turn_destinations(MorrisTurn *turn, MorrisString *points);

// Lists the men that may be taken now.
MorrisStatus morris_turn_takeable(MorrisTurn *turn, MorrisString *points);

// Gives the point that a man was lifted from, or NULL.
MorrisStatus morris_turn_lifted(MorrisTurn *turn, MorrisString *point);

// Gives the mills that the dropped man has closed, as a JSON array of arrays.
MorrisStatus morris_turn_closed_mills(MorrisTurn *turn, MorrisString *json);

// Tells whose man to draw on a point in the middle of the turn.
MorrisStatus morris_turn_man_at(MorrisTurn *turn, MorrisText point, MorrisColor *owner);

// Makes the record of a game, with no notes.
MorrisStatus morris_record_new(MorrisGame *game, MorrisRecord **record);

// Writes a record as PGN.
MorrisStatus morris_record_to_pgn(MorrisRecord *record, MorrisString *pgn);

// Frees a record.
void morris_record_free(MorrisRecord *record);

// Makes a new game of the main line.
MorrisStatus morris_record_to_game(MorrisRecord *record, MorrisGame **game);

// Makes a game from the same start the main line, as after playing on. Tags and notes stay, and
// moves that others replace become a variation.
MorrisStatus morris_record_set_game(MorrisRecord *record, MorrisGame *game);

// Gives the result that the record states: "1-0", "0-1", "1/2-1/2" or "*".
MorrisStatus morris_record_result(MorrisRecord *record, MorrisString *result);

// Gives the value of a tag, or NULL if the record lacks it.
MorrisStatus morris_record_tag(MorrisRecord *record, MorrisText name, MorrisString *value);

// Adds or replaces a tag.
MorrisStatus morris_record_set_tag(MorrisRecord *record, MorrisText name, MorrisText value);

// Adds a comment after a move.
MorrisStatus morris_record_add_comment(MorrisRecord *record, size_t ply, MorrisText comment);

// Starts to read the content of a file, which may be UTF-8, UTF-16 or Windows-1252. `rules` hold
// for games that name none, and may be NULL.
MorrisStatus morris_reader_new(MorrisBytes bytes,
                               size_t length,
                               MorrisText rules,
                               MorrisReader **reader);

// Gives the next game, or NULL after the last. A game that cannot be read is MORRIS_BAD_RECORD,
// and the next call goes on with the game after it. `warnings` may be NULL. It gets a line for
// each thing that was repaired.
MorrisStatus morris_reader_next(MorrisReader *reader,
                                MorrisRecord **record,
                                MorrisString *warnings);

// Frees a reader.
void morris_reader_free(MorrisReader *reader);

// Makes an engine at full strength, with one thread, a hash table of 16 MB and the seed 0.
MorrisStatus morris_engine_new(MorrisEngine **engine);

// Frees an engine.
void morris_engine_free(MorrisEngine *engine);

// Sets the level: "easy", "normal" or "hard". It counts only while no strength is set.
MorrisStatus morris_engine_set_level(MorrisEngine *engine, MorrisText level);

// Sets a step of the ladder, from 1, the weakest, to 10. With 0 the level counts again.
MorrisStatus morris_engine_set_strength(MorrisEngine *engine, uint32_t step);

// Sets the seed. With the same seed the same moves get the same answers, so set a new one for
// each game.
MorrisStatus morris_engine_set_seed(MorrisEngine *engine, uint64_t seed);

// Sets how many threads may search, from 1 to 256. The calling thread is one of them.
MorrisStatus morris_engine_set_threads(MorrisEngine *engine, size_t threads);

// Replaces the hash table. All of it is touched at once, so ask for no more than is free.
MorrisStatus morris_engine_set_hash_megabytes(MorrisEngine *engine, size_t megabytes);

// Sets the tables that the engine plays and judges by. `tables` may be NULL, for none.
MorrisStatus morris_engine_set_tables(MorrisEngine *engine, MorrisTables *tables);

// Adds a network from the content of its file. It plays under the rules that it learned.
MorrisStatus morris_engine_load_network(MorrisEngine *engine,
                                        MorrisBytes bytes,
                                        size_t length);

// Makes the engine forget all earlier searches.
MorrisStatus morris_engine_new_game(MorrisEngine *engine);

// Makes a control that has not been stopped.
MorrisStatus morris_control_new(MorrisControl **control);

// Makes the call that has this control return soon. That call need not have begun yet.
MorrisStatus morris_control_stop(MorrisControl *control);

// Frees a control.
void morris_control_free(MorrisControl *control);

// Searches the game's present position, and gives the best move. That is NULL if the game has
// ended, unless it was by repetition or by the draw limit. A search that is stopped succeeds, with
// the best move so far.
//
// `limits` is a JSON object such as {"milliseconds": 500}. The first limit reached ends the search.
//   depth, nodes, milliseconds   the most that this search may take
//   clock_milliseconds           the mover's time left, from which the engine takes a share
//   increment_milliseconds       what that clock gains with each move
//   lines                        how many of the best moves to report
//   moves                        an array of the only moves to choose from
// Times may have fractions, and a field that is null counts as left out.
// `limits` may be NULL if there is a control, or if a strength or a weak level is set.
//
// `control`, `progress`, `user_data` and `report` may be NULL. `progress` is called after each
// depth. `report` gets JSON with best_move, score, lines, depth, nodes and nanoseconds. The score
// is text for the side to move, such as "+0.35" or "+M5".
MorrisStatus morris_engine_search(MorrisEngine *engine,
                                  MorrisGame *game,
                                  MorrisText limits,
                                  MorrisControl *control,
                                  MorrisOnReport progress,
                                  void *user_data,
                                  MorrisString *best_move,
                                  MorrisString *report);

// Finds a good move at full strength. `json` gets best_move, reasons (names such as
// "blocks-mill") and outlook, with its result and source. `text` gets the same in English. Both
// get NULL once the game is over.
//
// Here and in the calls below, `limits` are those of morris_engine_search, except that `moves` is
// refused. `limits`, `control` and `text` may be NULL.
MorrisStatus morris_engine_hint(MorrisEngine *engine,
                                MorrisGame *game,
                                MorrisText limits,
                                MorrisControl *control,
                                MorrisString *json,
                                MorrisString *text);

// Lists the moves of the game's position, the best first, with what the tables or the opening book
// know. `json` gets moves, each with move, same (its mirror images), value, replies and
// losing_replies. `text` gets a table in English. `limits`, `control` and `text` may be NULL.
MorrisStatus morris_engine_explore(MorrisEngine *engine,
                                   MorrisGame *game,
                                   MorrisText limits,
                                   MorrisControl *control,
                                   MorrisString *json,
                                   MorrisString *text);

// Judges every move of a record at full strength. `limits` hold for each search. Unless they
// have a depth or a time, a position in doubt gets up to eight searches. `limits`, `control`,
// `progress` and `user_data` may be NULL.
MorrisStatus morris_engine_review(MorrisEngine *engine,
                                  MorrisRecord *record,
                                  MorrisText limits,
                                  MorrisControl *control,
                                  MorrisOnProgress progress,
                                  void *user_data,
                                  MorrisReview **review);

// Reads what morris_review_to_json wrote.
MorrisStatus morris_review_from_json(MorrisText json, MorrisReview **review);

// Writes all of a review. Each of its `positions` has a `score` and its best `lines`. Each of its
// `moves` has the move that was `played`, and its `mistake`, which may be null.
MorrisStatus morris_review_to_json(MorrisReview *review, MorrisString *json);

// Frees a review.
void morris_review_free(MorrisReview *review);

// Counts the moves that were judged.
MorrisStatus morris_review_plies(MorrisReview *review, size_t *plies);

// Tells what was wrong with a move. `severity` gets "inaccuracy", "mistake" or "blunder", and
// `text` an explanation in English. Both get NULL for a sound move. `text` may be NULL.
MorrisStatus morris_review_mistake(MorrisReview *review,
                                   size_t ply,
                                   MorrisString *severity,
                                   MorrisString *text);

// Gives the main finding as a sentence, or NULL for a game without moves. `result` is the game's,
// such as "1-0".
MorrisStatus morris_review_conclusion(MorrisReview *review,
                                      MorrisText result,
                                      MorrisString *text);

// Writes the marks, scores and better moves into a record of the same game.
MorrisStatus morris_review_annotate(MorrisReview *review, MorrisRecord *record);

// Gives one of the few hundred puzzles that come with the library, or NULL after the last. Index 0
// is the easiest. A puzzle is one line of text, which holds all its answers. A later release may
// bring others, so store the text and not the index.
MorrisStatus morris_puzzle_shipped(size_t index, MorrisString *puzzle);

// Makes a puzzle of a move that the review of this game calls a mistake or a blunder. It gives NULL
// for any other move, and where the engine is not sure of every answer. `limits` and `control`
// may be NULL.
MorrisStatus morris_engine_practice(MorrisEngine *engine,
                                    MorrisReview *review,
                                    MorrisGame *game,
                                    size_t ply,
                                    MorrisText limits,
                                    MorrisControl *control,
                                    MorrisString *puzzle);

// Starts to solve a puzzle.
MorrisStatus morris_attempt_new(MorrisText puzzle, MorrisAttempt **attempt);

// Reads what morris_attempt_to_json wrote.
MorrisStatus morris_attempt_from_json(MorrisText json, MorrisAttempt **attempt);

// Writes the puzzle, and the moves so far.
MorrisStatus morris_attempt_to_json(MorrisAttempt *attempt, MorrisString *json);

// Frees an attempt.
void morris_attempt_free(MorrisAttempt *attempt);

// Gives the goal in English, as in "White to play and win".
MorrisStatus morris_attempt_task(MorrisAttempt *attempt, MorrisString *text);

// Makes a new game of the right moves so far and the defence, to draw and to take a turn from.
MorrisStatus morris_attempt_game(MorrisAttempt *attempt, MorrisGame **game);

// Gives a right move, and a clue in English that does not give it away. Both are NULL once the
// puzzle is solved. `clue` may be NULL.
MorrisStatus morris_attempt_next_move(MorrisAttempt *attempt,
                                      MorrisString *move,
                                      MorrisString *clue);

// Tries a legal move. `json` gets the kind of answer: "solved", "correct" with the reply that has
// been played too, or "wrong". A wrong move is not played. `refutation` gets the reason in English,
// or NULL for a right move. It may be NULL.
MorrisStatus morris_attempt_play(MorrisAttempt *attempt,
                                 MorrisText move,
                                 MorrisString *json,
                                 MorrisString *refutation);

// Gives one of the drills that come with the library, or NULL after the last. A drill is an ending
// to win or to hold, as one line of text. A later release may bring others, so store the text and
// not the index.
MorrisStatus morris_drill_shipped(size_t index, MorrisString *drill);

// Makes a new game at the start of a drill. `task` gets the goal in English, and may be NULL.
MorrisStatus morris_drill_start(MorrisText drill, MorrisGame **game, MorrisString *task);

// Judges the move that the player has just made in a drill's game. `json` gets the status
// ("playing", "passed" or "failed") and any reply for you to play, and `text` a sentence. Both get
// NULL for another game, or if the player is to move. `limits`, `control` and `text` may be NULL.
MorrisStatus morris_engine_answer_drill(MorrisEngine *engine,
                                        MorrisText drill,
                                        MorrisGame *game,
                                        MorrisText limits,
                                        MorrisControl *control,
                                        MorrisString *json,
                                        MorrisString *text);

// Opens a folder of tables. One that holds none is MORRIS_TABLE_ERROR.
MorrisStatus morris_tables_open(MorrisText folder, MorrisTables **tables);

// Frees tables. An engine that was given them goes on using them.
void morris_tables_free(MorrisTables *tables);

// Gives the mover's exact value: "win", "draw" or "loss", or else "cursed-win" or "blessed-loss"
// if only the draw limit makes it a draw. The plies to the next capture or the end may follow, as
// in "win 12". The prefix "unproven-" means that a repetition might still draw the game. It gives
// NULL where the tables do not reach.
MorrisStatus morris_tables_probe(MorrisTables *tables,
                                 MorrisGame *game,
                                 MorrisString *verdict);

// Gives every legal move with its value, the best first, as a JSON array of pairs. It gives NULL
// where the tables do not reach.
MorrisStatus morris_tables_rank_moves(MorrisTables *tables,
                                      MorrisGame *game,
                                      MorrisString *json);

// Solves the game into a folder, on all cores. With `max_men` 0 that is the whole game, which takes
// minutes and gigabytes. With 3 or more it is only the endings with at most that many men a side.
// A solve that was stopped resumes. `control`, `progress` and `user_data` may be NULL.
MorrisStatus morris_tables_solve(MorrisText folder,
                                 MorrisText rules,
                                 uint32_t max_men,
                                 MorrisControl *control,
                                 MorrisOnProgress progress,
                                 void *user_data);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MORRIS_H */
