// What the header promises about null pointers and threads.

#undef NDEBUG
#include <pthread.h>

#include <atomic>
#include <cassert>
#include <chrono>
#include <cstring>
#include <future>
#include <iostream>
#include <thread>

#include "wrappers.hpp"

namespace {

template <class... Arguments>
void call_with_nulls(MorrisStatus (*call)(Arguments...)) {
  assert(call(Arguments{}...) == MORRIS_NULL_POINTER);
  assert(std::strstr(morris_last_error(), "is NULL"));
}

template <class Pointer>
void call_with_nulls(void (*release)(Pointer)) {
  release(nullptr);
}

void test_a_search_is_stopped_from_another_thread() {
  auto engine = make(morris_engine_free, morris_engine_new);
  auto game = make(morris_game_free, morris_game_new, "nine");
  auto control = make(morris_control_free, morris_control_new);
  check(morris_engine_set_threads(engine.get(), 2));

  std::atomic<bool> started{false};
  MorrisOnReport on_report = [](void *flag, MorrisText report) {
    assert(std::strstr(report, "best_move"));
    *static_cast<std::atomic<bool> *>(flag) = true;
  };
  auto search = std::async(std::launch::async, [&] {
    MorrisString move;
    check(morris_engine_search(engine.get(), game.get(), nullptr, control.get(), on_report,
                               &started, &move, nullptr));
    assert(std::strlen(morris_last_error()) == 0);
    return take(move);
  });
  while (!started) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  assert(morris_engine_new_game(engine.get()) == MORRIS_BUSY);
  check(morris_game_resign(game.get(), MORRIS_WHITE));
  check(morris_control_stop(control.get()));
  check(morris_game_undo_ending(game.get()));
  check(morris_game_play(game.get(), search.get().c_str()));
}

void test_threads_share_a_game() {
  auto game = make(morris_game_free, morris_game_new, "nine");
  auto play_and_undo = [&](const char *move) {
    for (int round = 0; round < 100; round++) {
      if (morris_game_play(game.get(), move) == MORRIS_OK) check(morris_game_undo(game.get()));
    }
  };
  std::thread other(play_and_undo, "a1");
  play_and_undo("d6");
  other.join();
  assert(text(morris_game_moves, game.get()).empty());
}

// That is what macOS and iOS give a thread.
void test_a_stack_of_512_kilobytes_is_enough() {
  auto analyse = [](void *) -> void * {
    auto engine = make(morris_engine_free, morris_engine_new);
    auto game = make(morris_game_free, morris_game_from_position, "nine",
                     "WW.WBBBW/.W....../BW.B..BB w 0 0 0 13");
    MorrisString json;
    check(morris_engine_hint(engine.get(), game.get(), "{\"depth\": 6}", nullptr, &json, nullptr));
    assert(take(json).find("best_move") != std::string::npos);
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 512 << 10);
  assert(pthread_create(&thread, &attributes, analyse, nullptr) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

}  // namespace

int main() {
  // The script `check` makes this file from the header, with a line for each call.
#include "null_calls.inc"
  test_a_search_is_stopped_from_another_thread();
  test_threads_share_a_game();
  test_a_stack_of_512_kilobytes_is_enough();
  std::cout << "safety.cpp passed\n";
}
