// Handles and strings that free themselves, as a C++ program would wrap them.

#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "morris.h"

inline void check(MorrisStatus status) {
  if (status != MORRIS_OK) throw std::runtime_error(morris_last_error());
}

// Makes a call whose last argument is the handle that it gives.
template <class Handle, class Call, class... Arguments>
std::shared_ptr<Handle> make(void (*release)(Handle *), Call call, Arguments... arguments) {
  Handle *handle;
  check(call(arguments..., &handle));
  return {handle, release};
}

inline std::string take(MorrisString string) {
  std::shared_ptr<char> owner(string, morris_string_free);
  return string ? string : "none";
}

// Makes a call whose last argument is the string that it gives.
template <class Call, class... Arguments>
std::string text(Call call, Arguments... arguments) {
  MorrisString string;
  check(call(arguments..., &string));
  return take(string);
}
