// MQL5's own types and pure functions, with no more than MQL5 has, so that C++ habits fail to compile.
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <iostream>
#include <string>
#include <type_traits>

typedef long datetime;
static_assert(sizeof(long) == 8, "MQL5's long has 64 bits");

namespace host {
[[noreturn]] inline void fail(const char *why) {
  std::fprintf(stderr, "%s\n", why);
  std::exit(3);
}
}

class string {
public:
  std::string bytes;
  string() {}
  string(const char *text) : bytes(text) {}
  explicit string(const std::string &text) : bytes(text) {}
  void operator+=(const string &other) { bytes += other.bytes; }
};
inline string operator+(const string &a, const string &b) { return string(a.bytes + b.bytes); }
inline bool operator==(const string &a, const string &b) { return a.bytes == b.bytes; }
inline bool operator!=(const string &a, const string &b) { return a.bytes != b.bytes; }

// It cannot be copied, since MQL5 passes arrays by reference only. An index out of range ends the program.
template <class T> class Array {
public:
  std::deque<T> items;
  Array() {}
  Array(const Array &) = delete;
  T &operator[](int index) {
    if (index < 0 || index >= (int)items.size()) host::fail("array out of range");
    return items[(size_t)index];
  }
};

template <class T> int ArraySize(const Array<T> &array) { return (int)array.items.size(); }
template <class T> int ArrayResize(Array<T> &array, int size, int = 0) {
  T fresh{};
  // MQL5 leaves new elements uninitialised.
  if constexpr (std::is_trivially_copyable_v<T>) std::memset((void *)&fresh, 1, sizeof fresh);
  array.items.resize((size_t)size, fresh);
  return size;
}
template <class T> void ZeroMemory(T &value) { value = T{}; }

inline int StringLen(string text) { return (int)text.bytes.size(); }
inline ushort StringGetCharacter(string text, int at) { return (unsigned char)text.bytes.at((size_t)at); }
inline string ShortToString(ushort code) { return string(std::string(1, (char)code)); }
inline string IntegerToString(long value) { return string(std::to_string(value)); }
inline long StringToInteger(string text) { return std::atol(text.bytes.c_str()); }
inline double StringToDouble(string text) { return std::atof(text.bytes.c_str()); }
inline string DoubleToString(double value, int digits) {
  char text[400];
  std::snprintf(text, sizeof text, digits < 0 ? "%.*e" : "%.*f", std::abs(digits), value);
  return text;
}
inline int StringReplace(string &text, string old, string fresh) {
  int count = 0;
  for (size_t at = 0; (at = text.bytes.find(old.bytes, at)) != std::string::npos; at += fresh.bytes.size(), count++)
    text.bytes.replace(at, old.bytes.size(), fresh.bytes);
  return count;
}
inline int StringSplit(string text, ushort separator, Array<string> &parts) {
  parts.items.clear();
  for (size_t from = 0, to = 0; !text.bytes.empty() && to != std::string::npos; from = to + 1) {
    to = text.bytes.find((char)separator, from);
    parts.items.push_back(string(text.bytes.substr(from, to - from)));
  }
  return ArraySize(parts);
}

inline double MathRound(double value) { return std::round(value); }
inline double MathFloor(double value) { return std::floor(value); }
inline double MathPow(double base, double power) { return std::pow(base, power); }
inline double MathMin(double a, double b) { return std::fmin(a, b); }
inline bool MathIsValidNumber(double value) { return std::isfinite(value); }
