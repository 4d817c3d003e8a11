// Answers what MetaTrader's Python package cannot. It is apart from the guard, because an indicator can block for long.
#property copyright   "The Countersign authors"
#property version     "1.00"
#property description "Tells Countersign of this terminal's calendar, charts and custom indicators. It never trades."

#include "Mailbox.mqh"

#define MOST_CHARTS 100
#define MOST_BUFFERS 16
#define PATIENCE_MS 20000

string g_folder = "";
int    g_lock = INVALID_HANDLE;
string g_requestId = "";
string g_answer = "";

// The indicator that is being waited for.
int    g_indicator = INVALID_HANDLE;
ulong  g_askedAt = 0;
string g_symbol = "";
int    g_count = 0;
ENUM_TIMEFRAMES g_timeframe = PERIOD_CURRENT;

void Release()
{
   if(g_indicator != INVALID_HANDLE)
      IndicatorRelease(g_indicator);
   g_indicator = INVALID_HANDLE;
}

void Answer(string outcome, string rows)
{
   Release();
   g_answer = g_requestId + TextField(outcome) + Field(GetLastError()) + "\n" + rows;
}

void ReportCharts()
{
   string rows = "";
   long chart = ChartFirst();
   for(int i = 0; chart >= 0 && i < MOST_CHARTS; i++)
   {
      string expert = ChartGetString(chart, CHART_EXPERT_NAME);
      if(StringLen(expert) > 0)
         rows += "expert" + TextField(expert) + TextField(ChartSymbol(chart)) + TextField(EnumToString(ChartPeriod(chart))) + "\n";
      chart = ChartNext(chart);
   }
   Answer("ok", rows);
}

string Figure(long millionths)
{
   return millionths == LONG_MIN ? "\t" : Field(millionths);
}

// The calendar is on the server's clock, at today's offset for every date.
void ReportCalendar(long from, long to)
{
   long offset = (long)MathRound((double)((long)TimeTradeServer() - (long)TimeGMT()) / 900) * 900;
   MqlCalendarValue values[];
   CalendarValueHistory(values, (datetime)(from + offset), (datetime)(to + offset));
   if(GetLastError() != 0)
   {
      Answer("no_calendar", "");
      return;
   }
   string rows = "";
   for(int i = 0; i < ArraySize(values); i++)
   {
      MqlCalendarEvent about;
      MqlCalendarCountry country;
      // An event that was skipped could be the one that matters.
      if(!CalendarEventById(values[i].event_id, about) || !CalendarCountryById((long)about.country_id, country))
      {
         Answer("no_calendar", "");
         return;
      }
      rows += "event" + Field((long)values[i].time) + Field(offset) + TextField(country.currency) + TextField(country.code) +
              TextField(about.name) + TextField(EnumToString(about.importance)) + TextField(EnumToString(about.type)) +
              TextField(EnumToString(about.time_mode)) + TextField(EnumToString(about.unit)) +
              TextField(EnumToString(about.multiplier)) + Figure(values[i].forecast_value) +
              Figure(values[i].prev_value) + Figure(values[i].actual_value) + "\n";
   }
   Answer("ok", rows);
}

// Each line after the first is a type and a value: the indicator's name, and then its inputs in their order.
void StartIndicator(string &head[], string &lines[])
{
   MqlParam params[];
   int count = ArrayResize(params, ArraySize(lines) - 2);
   for(int i = 0; i < count; i++)
   {
      string f[];
      string value = StringSplit(lines[i + 1], '\t', f) > 1 ? f[1] : "";
      params[i].type = TYPE_STRING;
      if(f[0] == "whole")
         params[i].type = TYPE_INT;
      else if(f[0] == "double")
         params[i].type = TYPE_DOUBLE;
      else if(f[0] == "bool")
         params[i].type = TYPE_BOOL;
      params[i].integer_value = StringToInteger(value);
      params[i].double_value = StringToDouble(value);
      params[i].string_value = value;
   }
   g_symbol = head[3];
   g_timeframe = (ENUM_TIMEFRAMES)StringToInteger(head[4]);
   g_count = (int)StringToInteger(head[5]);
   g_askedAt = GetTickCount64();
   g_indicator = IndicatorCreate(g_symbol, g_timeframe, IND_CUSTOM, count, params);
   if(g_indicator == INVALID_HANDLE)
      Answer("not_loaded", "");
}

// False while it is not ready, or when a new bar began in the middle of copying.
bool ReportIndicator()
{
   datetime times[];
   datetime after[];
   int calculated = BarsCalculated(g_indicator);
   int count = calculated <= 0 ? 0 : CopyTime(g_symbol, g_timeframe, 0, calculated < g_count ? calculated : g_count, times);
   if(count <= 0)
      return false;
   string rows = "times";
   for(int i = 0; i < count; i++)
      rows += Field((long)times[i]);
   rows += "\n";
   for(int buffer = 0; buffer < MOST_BUFFERS; buffer++)
   {
      double values[];
      int copied = CopyBuffer(g_indicator, buffer, 0, count, values);
      if(copied < 0 && buffer > 0)
         break;
      if(copied != count)
         return false;
      rows += "buffer";
      for(int i = 0; i < count; i++)
         rows += values[i] == EMPTY_VALUE || !MathIsValidNumber(values[i]) ? "\t" : TextField(DoubleToString(values[i], -12));
      rows += "\n";
   }
   if(CopyTime(g_symbol, g_timeframe, 0, 1, after) != 1 || after[0] != times[count - 1])
      return false;
   Answer("ok", rows);
   return true;
}

void TakeRequest()
{
   string lines[];
   string head[];
   if(!ReadLines(g_folder + "reporter-request.txt", lines))
      return;
   int count = StringSplit(lines[0], '\t', head);
   if(count < 3 || head[0] != PROTOCOL || head[1] == g_requestId)
      return;
   Release();
   ResetLastError();
   g_requestId = head[1];
   if(head[2] == "charts")
      ReportCharts();
   else if(head[2] == "calendar" && count == 5)
      ReportCalendar(StringToInteger(head[3]), StringToInteger(head[4]));
   else if(head[2] == "indicator" && count == 6)
      StartIndicator(head, lines);
   else
      Answer("unknown", "");
}

void Leave()
{
   Release();
   if(g_lock != INVALID_HANDLE)
   {
      FileDelete(g_folder + "reporter-status.txt");
      FileClose(g_lock);
   }
   g_lock = INVALID_HANDLE;
   g_requestId = "";
   g_answer = "";
}

int OnInit()
{
   return EventSetTimer(1) ? INIT_SUCCEEDED : INIT_FAILED;
}

void OnDeinit(const int reason)
{
   EventKillTimer();
   Leave();
}

void OnTimer()
{
   if(g_lock == INVALID_HANDLE || g_folder != FolderOfLogin())
   {
      Leave();
      g_folder = FolderOfLogin();
      g_lock = TakeLock(g_folder + "reporter.lock");
      if(g_lock == INVALID_HANDLE)
         return;
   }
   ReplaceFile(g_folder + "reporter-status.txt", PROTOCOL + Field((long)TimeGMT()) + "\n");
   TakeRequest();
   if(g_indicator != INVALID_HANDLE && !ReportIndicator() && GetTickCount64() - g_askedAt >= PATIENCE_MS)
      Answer("not_calculated", "");
   // The app may have the last answer open, and then this one waits for the next look.
   if(StringLen(g_answer) > 0 && ReplaceFile(g_folder + "reporter-answer.txt", g_answer))
      g_answer = "";
}
