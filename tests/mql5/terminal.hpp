// The terminal's functions. Each call is a line on stdout, which program.ts answers with a line on stdin.
#include "language.hpp"

namespace host {
inline string wire(string text) {
  StringReplace(text, "%", "%25");
  StringReplace(text, "\t", "%09");
  StringReplace(text, "\n", "%0A");
  return text;
}
inline string wire(const char *text) { return wire(string(text)); }
inline string wire(double value) { return DoubleToString(value, -17); }
template <class T, class = std::enable_if_t<std::is_integral_v<T>>> string wire(T value) { return IntegerToString((long)value); }

inline Array<string> reply;
inline string field(int at) {
  string text = reply[at];
  StringReplace(text, "%09", "\t");
  StringReplace(text, "%0A", "\n");
  StringReplace(text, "%25", "%");
  return text;
}
inline long whole(int at) { return StringToInteger(field(at)); }
inline double real(int at) { return StringToDouble(field(at)); }

template <class... Arguments> string ask(const char *name, Arguments... arguments) {
  std::cout << (string(name) + ... + ("\t" + wire(arguments))).bytes << std::endl;
  std::string line;
  if (!std::getline(std::cin, line)) std::exit(0);
  StringSplit(string(line + "\t"), '\t', reply);
  return field(0);
}
template <class... Arguments> long askWhole(const char *name, Arguments... arguments) { return StringToInteger(ask(name, arguments...)); }
template <class... Arguments> double askReal(const char *name, Arguments... arguments) { return StringToDouble(ask(name, arguments...)); }

inline string nameAt(const char *list, int at) {
  Array<string> names;
  string text = list;
  StringReplace(text, " ", "");
  StringSplit(text, ',', names);
  return names[at];
}
}

// Each property has the type of the one function that reads it, and crosses by name.
#define PROPERTIES(Type, ...) \
  enum Type { __VA_ARGS__ };  \
  inline string wire(Type value) { return host::nameAt(#__VA_ARGS__, value); }

PROPERTIES(AccountWhole, ACCOUNT_LOGIN, ACCOUNT_MARGIN_MODE, ACCOUNT_TRADE_ALLOWED, ACCOUNT_TRADE_EXPERT)
PROPERTIES(AccountReal, ACCOUNT_BALANCE, ACCOUNT_EQUITY, ACCOUNT_CREDIT)
PROPERTIES(AccountText, ACCOUNT_SERVER)
PROPERTIES(TerminalWhole, TERMINAL_CONNECTED, TERMINAL_TRADE_ALLOWED)
PROPERTIES(ProgramWhole, MQL_TRADE_ALLOWED)
PROPERTIES(SymbolWhole, SYMBOL_TRADE_EXEMODE, SYMBOL_FILLING_MODE)
PROPERTIES(SymbolReal, SYMBOL_VOLUME_MAX, SYMBOL_POINT)
PROPERTIES(PositionWhole, POSITION_TICKET, POSITION_IDENTIFIER, POSITION_TYPE)
PROPERTIES(PositionReal, POSITION_VOLUME)
PROPERTIES(PositionText, POSITION_SYMBOL)
PROPERTIES(OrderWhole, ORDER_TYPE, ORDER_MAGIC, ORDER_POSITION_ID)
PROPERTIES(OrderText, ORDER_SYMBOL)
PROPERTIES(DealWhole, DEAL_TYPE, DEAL_TIME, DEAL_ORDER)
PROPERTIES(DealReal, DEAL_PROFIT, DEAL_SWAP, DEAL_COMMISSION, DEAL_FEE)

enum { INIT_SUCCEEDED, INIT_FAILED };
enum { ACCOUNT_MARGIN_MODE_RETAIL_HEDGING = 2 };
enum { POSITION_TYPE_BUY };
enum { DEAL_TYPE_BALANCE = 2, DEAL_TYPE_CREDIT = 3, DEAL_TYPE_BONUS = 6 };
enum { SYMBOL_TRADE_EXECUTION_REQUEST, SYMBOL_TRADE_EXECUTION_INSTANT, SYMBOL_TRADE_EXECUTION_EXCHANGE = 3 };
enum ENUM_ORDER_TYPE { ORDER_TYPE_BUY, ORDER_TYPE_SELL, ORDER_TYPE_BUY_LIMIT, ORDER_TYPE_SELL_STOP_LIMIT = 7 };
enum ENUM_ORDER_TYPE_FILLING { ORDER_FILLING_FOK, ORDER_FILLING_IOC, ORDER_FILLING_RETURN };
// There is no name here for placing an order, so a program that tried would not compile.
enum ENUM_TRADE_REQUEST_ACTIONS { TRADE_ACTION_DEAL = 1, TRADE_ACTION_REMOVE = 8 };
const int INVALID_HANDLE = -1, SYMBOL_FILLING_FOK = 1, SYMBOL_FILLING_IOC = 2;
const uint TRADE_RETCODE_DONE = 10009, TRADE_RETCODE_DONE_PARTIAL = 10010, TRADE_RETCODE_MARKET_CLOSED = 10018;
const int FILE_READ = 1, FILE_WRITE = 2, FILE_BIN = 4, FILE_TXT = 16, FILE_ANSI = 32, FILE_SHARE_READ = 128,
          FILE_SHARE_WRITE = 256, FILE_REWRITE = 512;
const uint CP_UTF8 = 65001;

struct MqlTick { double bid, ask; long time_msc; };
struct MqlTradeResult { uint retcode; double volume; };
struct MqlTradeRequest {
  ENUM_TRADE_REQUEST_ACTIONS action;
  ulong magic, order, position, deviation;
  string symbol, comment;
  double volume, price;
  ENUM_ORDER_TYPE type;
  ENUM_ORDER_TYPE_FILLING type_filling;
};

#define ASK(...) host::ask(__func__, ##__VA_ARGS__)
#define WHOLE(...) host::askWhole(__func__, ##__VA_ARGS__)
#define REAL(...) host::askReal(__func__, ##__VA_ARGS__)

inline bool EventSetTimer(int seconds) { return WHOLE(seconds); }
inline void EventKillTimer() { ASK(); }
inline bool IsStopped() { return false; }
inline datetime TimeGMT() { return WHOLE(); }
inline ulong GetTickCount64() { return (ulong)WHOLE(); }
template <class... Parts> void Print(Parts... parts) { ASK(parts...); }
template <class... Parts> void Comment(Parts... parts) { ASK(parts...); }

inline int FileOpen(string path, int flags, short = '\t', uint codePage = 0) { return (int)WHOLE(path, flags, codePage); }
inline void FileClose(int file) { ASK(file); }
inline bool FileIsEnding(int file) { return WHOLE(file); }
inline string FileReadString(int file) { return ASK(file); }
inline uint FileWriteString(int file, string text) { return (uint)WHOLE(file, text); }
inline bool FileSeek(int file, long offset, int origin) { return WHOLE(file, offset, origin == SEEK_END); }
inline bool FileMove(string from, int, string to, int flags) { return WHOLE(from, to, flags); }
inline bool FileDelete(string path) { return WHOLE(path); }

inline long AccountInfoInteger(AccountWhole property) { return WHOLE(property); }
inline double AccountInfoDouble(AccountReal property) { return REAL(property); }
inline string AccountInfoString(AccountText property) { return ASK(property); }
inline int TerminalInfoInteger(TerminalWhole property) { return (int)WHOLE(property); }
inline int MQLInfoInteger(ProgramWhole property) { return (int)WHOLE(property); }
inline long SymbolInfoInteger(string symbol, SymbolWhole property) { return WHOLE(symbol, property); }
inline double SymbolInfoDouble(string symbol, SymbolReal property) { return REAL(symbol, property); }
inline bool SymbolInfoTick(string symbol, MqlTick &tick) {
  if (!WHOLE(symbol)) return false;
  tick = {host::real(1), host::real(2), host::whole(3)};
  return true;
}

inline int PositionsTotal() { return (int)WHOLE(); }
inline ulong PositionGetTicket(int index) { return (ulong)WHOLE(index); }
inline bool PositionSelectByTicket(ulong ticket) { return WHOLE(ticket); }
inline long PositionGetInteger(PositionWhole property) { return WHOLE(property); }
inline double PositionGetDouble(PositionReal property) { return REAL(property); }
inline string PositionGetString(PositionText property) { return ASK(property); }
inline int OrdersTotal() { return (int)WHOLE(); }
inline ulong OrderGetTicket(int index) { return (ulong)WHOLE(index); }
inline bool OrderSelect(ulong ticket) { return WHOLE(ticket); }
inline long OrderGetInteger(OrderWhole property) { return WHOLE(property); }
inline string OrderGetString(OrderText property) { return ASK(property); }
inline bool HistorySelect(datetime from, datetime to) { return WHOLE(from, to); }
inline int HistoryDealsTotal() { return (int)WHOLE(); }
inline ulong HistoryDealGetTicket(int index) { return (ulong)WHOLE(index); }
inline long HistoryDealGetInteger(ulong ticket, DealWhole property) { return WHOLE(ticket, property); }
inline double HistoryDealGetDouble(ulong ticket, DealReal property) { return REAL(ticket, property); }

[[nodiscard]] inline bool OrderSend(MqlTradeRequest &r, MqlTradeResult &result) {
  result.retcode = (uint)WHOLE((int)r.action, r.magic, r.order, r.position, r.deviation, r.volume, r.price, (int)r.type,
                               (int)r.type_filling, r.symbol, r.comment);
  result.volume = host::real(1);
  return result.retcode >= 10008 && result.retcode <= 10010;
}

#include "reporter.hpp"

int OnInit();
void OnTimer();
void OnDeinit(const int reason);

int main() {
  for (int result = 0;;) {
    string event = host::ask("NextEvent", result);
    if (event == "init") result = OnInit();
    else if (event == "timer") OnTimer();
    else OnDeinit(0);
  }
}
