// The engine plays a game against itself, and prints it as PGN.

#include <stdio.h>
#include <stdlib.h>

#include "morris.h"

static void check(MorrisStatus status) {
  if (status != MORRIS_OK) {
    fprintf(stderr, "error: %s\n", morris_last_error());
    exit(EXIT_FAILURE);
  }
}

static int is_over(MorrisGame *game) {
  MorrisString outcome;
  check(morris_game_outcome(game, &outcome));
  int has_outcome = outcome != NULL;
  morris_string_free(outcome);
  return has_outcome;
}

int main(void) {
  MorrisGame *game;
  MorrisEngine *engine;
  check(morris_game_new("nine", &game));
  check(morris_engine_new(&engine));

  while (!is_over(game)) {
    MorrisString move;
    check(morris_engine_search(engine, game, "{\"depth\": 3}", NULL, NULL, NULL, &move, NULL));
    check(morris_game_play(game, move));
    morris_string_free(move);
  }

  MorrisString pgn;
  check(morris_game_to_pgn(game, &pgn));
  fputs(pgn, stdout);
  morris_string_free(pgn);
  morris_engine_free(engine);
  morris_game_free(game);
  return EXIT_SUCCESS;
}
