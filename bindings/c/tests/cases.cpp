// The cases that Rust, Python and JavaScript answer too. They come on standard input.

#include <algorithm>
#include <iostream>
#include <sstream>
#include <vector>

#include "wrappers.hpp"

namespace {

using std::string;
using Words = std::vector<string>;

const char *const LIMITS = "{\"depth\": 4}";

Words split(const string &line, const string &separator) {
  size_t end = line.find(separator);
  if (end == string::npos) return {line};
  Words parts = split(line.substr(end + separator.size()), separator);
  parts.insert(parts.begin(), line.substr(0, end));
  return parts;
}

Words words(const string &line) {
  Words all;
  std::istringstream stream(line);
  for (string word; stream >> word;) all.push_back(word);
  return all;
}

Words sorted(Words all) {
  std::sort(all.begin(), all.end());
  return all;
}

// The first value of this name in JSON, which must be a number or plain text.
string field(const string &json, const string &name) {
  string rest = split(json, '"' + name + "\":").at(1);
  size_t start = rest[0] == '"';
  return rest.substr(start, rest.find_first_of("\",}", start) - start);
}

Words tap(MorrisGame *game, const string &points, bool as_json) {
  auto handle = make(morris_turn_free, morris_turn_new, game);
  MorrisTurn *turn = handle.get();
  string move;
  for (const string &point : words(points)) move = text(morris_turn_tap, turn, point.c_str());
  if (as_json) return {text(morris_turn_to_json, turn)};
  string step = text(morris_turn_step, turn);
  if (step == "start") return {step, text(morris_turn_liftable, turn)};
  if (step == "drop") return {step, text(morris_turn_destinations, turn)};
  if (step == "take") return {step, text(morris_turn_takeable, turn)};
  return {move};
}

Words read_record(const string &file) {
  auto reader = make(morris_reader_free, morris_reader_new,
                     reinterpret_cast<MorrisBytes>(file.data()), file.size(), nullptr);
  auto next = [&](MorrisRecord **out) { return morris_reader_next(reader.get(), out, nullptr); };
  auto record = make(morris_record_free, next);
  auto game = make(morris_game_free, morris_record_to_game, record.get());
  return {text(morris_game_moves, game.get()), text(morris_record_result, record.get())};
}

Words search(MorrisEngine *engine, MorrisGame *game, const string &moves) {
  string list;
  for (const string &move : words(moves)) list += (list.empty() ? "\"" : ",\"") + move + '"';
  string limits = "{\"depth\": 4, \"moves\": [" + list + "]}";
  MorrisString best;
  string report =
      text(morris_engine_search, engine, game, limits.c_str(), nullptr, nullptr, nullptr, &best);
  return {take(best), field(report, "score")};
}

Words review(MorrisEngine *engine, MorrisGame *game) {
  auto record = make(morris_record_free, morris_record_new, game);
  auto review = make(morris_review_free, morris_engine_review, engine, record.get(), LIMITS,
                     nullptr, nullptr, nullptr);
  Words severities(words(text(morris_game_moves, game)).size());
  for (size_t ply = 0; ply < severities.size(); ply++) {
    MorrisString severity;
    text(morris_review_mistake, review.get(), ply, &severity);
    severities[ply] = take(severity);
  }
  return severities;
}

// Makes a call that gives JSON and then text, and returns the JSON.
template <class Call, class... Arguments>
string json_of(Call call, Arguments... arguments) {
  MorrisString json;
  text(call, arguments..., &json);
  return take(json);
}

Words explore(MorrisEngine *engine, MorrisGame *game) {
  Words moves = split(json_of(morris_engine_explore, engine, game, LIMITS, nullptr), "\"same\":");
  moves.erase(moves.begin());
  for (string &move : moves) {
    size_t size = 1 + std::count(move.begin(), move.begin() + move.find(']'), '"') / 2;
    move = std::to_string(size) + ':' + field(move, "value") + ':' + field(move, "replies") + ':' +
           field(move, "losing_replies");
  }
  return sorted(moves);
}

Words solve(const Words &puzzle_and_tries) {
  auto attempt = make(morris_attempt_free, morris_attempt_new, puzzle_and_tries.at(0).c_str());
  Words kinds;
  for (const string &move : words(puzzle_and_tries.at(1))) {
    kinds.push_back(field(json_of(morris_attempt_play, attempt.get(), move.c_str()), "kind"));
  }
  return kinds;
}

Words ask(const string &question, MorrisEngine *engine, MorrisGame *game, const string &argument) {
  if (question == "position") return {text(morris_game_position, game)};
  if (question == "legal") return sorted(words(text(morris_game_legal_moves, game)));
  if (question == "outcome") return {text(morris_game_result, game), text(morris_game_outcome, game)};
  if (question == "pgn") return words(text(morris_game_to_pgn, game));
  if (question == "record") return read_record(argument);
  if (question == "taps" || question == "turn") return tap(game, argument, question == "turn");
  if (question == "search") return search(engine, game, argument);
  if (question == "review") return review(engine, game);
  if (question == "explore") return explore(engine, game);
  if (question == "puzzle") return solve(split(argument, " @ "));
  if (question == "hint") {
    string hint = json_of(morris_engine_hint, engine, game, LIMITS, nullptr);
    return hint == "none" ? Words{} : Words{field(hint, "result"), field(hint, "source")};
  }
  if (question == "drill") {
    const char *drill = argument.c_str();
    return {field(json_of(morris_engine_answer_drill, engine, drill, game, LIMITS, nullptr), "status")};
  }
  throw std::logic_error("there is no question " + question);
}

string answer(MorrisEngine *engine, const Words &row) {
  const char *rules = row.at(1).c_str(), *start = row.at(2).c_str();
  auto game = *start ? make(morris_game_free, morris_game_from_position, rules, start)
                     : make(morris_game_free, morris_game_new, rules);
  for (const string &move : words(row.at(3))) check(morris_game_play(game.get(), move.c_str()));
  string joined;
  for (const string &part : ask(row[0], engine, game.get(), row.at(4))) joined += ' ' + part;
  return joined.empty() ? "none" : joined.substr(1);
}

}  // namespace

int main() {
  auto engine = make(morris_engine_free, morris_engine_new);
  int passed = 0, failed = 0;
  for (string line; std::getline(std::cin, line);) {
    if (line[0] == '#') continue;
    Words row = split(line, "\t"), cause = split(row.at(5), "error: ");
    string found;
    bool is_right;
    try {
      found = answer(engine.get(), row);
      is_right = found == row[5];
    } catch (const std::runtime_error &error) {
      found = error.what();
      is_right = cause.size() == 2 && found.find(cause[1]) != string::npos;
    }
    (is_right ? passed : failed)++;
    if (!is_right) std::cerr << line << "\ngave: " << found << '\n';
  }
  std::cout << "cases.cpp: " << passed << " cases are right, and " << failed << " wrong\n";
  return failed > 0 || passed == 0;
}
