// The terminal's charts, calendar and indicators. Members of an enumeration cross by name.
#define NAMED(Type, ...)     \
  enum Type { __VA_ARGS__ }; \
  inline string EnumToString(Type value) { return host::nameAt(#__VA_ARGS__, value); }

NAMED(Importance, CALENDAR_IMPORTANCE_NONE, CALENDAR_IMPORTANCE_LOW, CALENDAR_IMPORTANCE_MODERATE, CALENDAR_IMPORTANCE_HIGH)
NAMED(EventType, CALENDAR_TYPE_EVENT, CALENDAR_TYPE_INDICATOR, CALENDAR_TYPE_HOLIDAY)
NAMED(TimeMode, CALENDAR_TIMEMODE_DATETIME, CALENDAR_TIMEMODE_DATE, CALENDAR_TIMEMODE_NOTIME, CALENDAR_TIMEMODE_TENTATIVE)
NAMED(Unit, CALENDAR_UNIT_NONE, CALENDAR_UNIT_PERCENT)
NAMED(Multiplier, CALENDAR_MULTIPLIER_NONE, CALENDAR_MULTIPLIER_THOUSANDS)
PROPERTIES(ChartText, CHART_EXPERT_NAME)
PROPERTIES(ENUM_DATATYPE, TYPE_BOOL, TYPE_INT, TYPE_DOUBLE, TYPE_STRING)
enum ENUM_TIMEFRAMES : int { PERIOD_CURRENT };
enum ENUM_INDICATOR { IND_CUSTOM };
const double EMPTY_VALUE = DBL_MAX;

struct MqlCalendarValue { ulong event_id; datetime time; long forecast_value, prev_value, actual_value; };
struct MqlCalendarEvent { ulong country_id; Importance importance; EventType type; TimeMode time_mode; Unit unit; Multiplier multiplier; string name; };
struct MqlCalendarCountry { string currency, code; };
struct MqlParam { ENUM_DATATYPE type; long integer_value; double double_value; string string_value; };

inline int GetLastError() { return (int)WHOLE(); }
inline void ResetLastError() { ASK(); }
inline datetime TimeTradeServer() { return WHOLE(); }
inline string EnumToString(ENUM_TIMEFRAMES value) { return ASK((int)value); }
inline long ChartFirst() { return WHOLE(); }
inline long ChartNext(long chart) { return WHOLE(chart); }
inline string ChartGetString(long chart, ChartText) { return ASK(chart); }
inline string ChartSymbol(long chart) { return ASK(chart); }
inline ENUM_TIMEFRAMES ChartPeriod(long chart) { return (ENUM_TIMEFRAMES)WHOLE(chart); }

inline int CalendarValueHistory(Array<MqlCalendarValue> &values, datetime from, datetime to) {
  int count = (int)WHOLE(from, to);
  for (int i = 0, at = 1; i < count; i++, at += 5)
    values.items.push_back({(ulong)host::whole(at), host::whole(at + 1), host::whole(at + 2), host::whole(at + 3), host::whole(at + 4)});
  return count;
}
inline bool CalendarEventById(ulong id, MqlCalendarEvent &about) {
  if (!WHOLE(id)) return false;
  about = {id, (Importance)host::whole(1), (EventType)host::whole(2), (TimeMode)host::whole(3), (Unit)host::whole(4), (Multiplier)host::whole(5), host::field(6)};
  return true;
}
inline bool CalendarCountryById(long id, MqlCalendarCountry &country) {
  if (!WHOLE(id)) return false;
  country = {host::field(1), host::field(2)};
  return true;
}

inline int IndicatorCreate(string symbol, ENUM_TIMEFRAMES timeframe, ENUM_INDICATOR, int count, Array<MqlParam> &params) {
  string list = "";
  for (int i = 0; i < count; i++) {
    MqlParam &param = params[i];
    string number = param.type == TYPE_DOUBLE ? DoubleToString(param.double_value, 2) : IntegerToString(param.integer_value);
    list += wire(param.type) + "=" + (param.type == TYPE_STRING ? param.string_value : number) + "\n";
  }
  return (int)WHOLE(symbol, (int)timeframe, list);
}
inline bool IndicatorRelease(int handle) { return WHOLE(handle); }
inline int BarsCalculated(int handle) { return (int)WHOLE(handle); }
inline int CopyTime(string symbol, ENUM_TIMEFRAMES timeframe, int start, int count, Array<datetime> &times) {
  int copied = (int)WHOLE(symbol, (int)timeframe, start, count);
  for (int i = 1; i <= copied; i++) times.items.push_back(host::whole(i));
  return copied;
}
inline int CopyBuffer(int handle, int buffer, int start, int count, Array<double> &values) {
  int copied = (int)WHOLE(handle, buffer, start, count);
  for (int i = 1; i <= copied; i++) values.items.push_back(host::real(i));
  return copied;
}
