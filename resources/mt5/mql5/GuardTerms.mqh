// What the trader agreed to, as the app last wrote it, and what the guard has worked out from that since.
// Money is in whole minor units, and times are UTC seconds unless their name says otherwise.
#include "Mailbox.mqh"

#define CANCEL_ORDERS 1
#define FLATTEN 2
#define OF_CAPITAL 1
#define OF_HIGHER 2

// Percentages. One that is switched off is negative.
struct LimitSet
{
   double daily;
   long   basis;
   double weekly;
   double overall;
   bool   trails;
   double keepFrom;
   double keep;
   double keepTrail;
   double dailyTarget;
   double weeklyTarget;
};

struct TradingDay
{
   long start;
   long serverStart;
   long end;
   long weekEnd;
};

struct Books
{
   long dayStart;
   long opening;
   long weekOpening;
   long openingFloat;
   long dayPeak;
   long capital;
   long breakEven;
   long peakGain;
   long lastTransfer;
};

struct Curfew
{
   long from;
   long until;
};

// A limit or a time that has been acted on, and is not acted on again before `until`.
struct Spent
{
   string key;
   long   until;
};

// An order to cancel. With `closes`, the position that has or gets its ticket goes too.
struct Target
{
   long ticket;
   bool closes;
};

// An order that goes once its sibling has filled.
struct Alternative
{
   long ticket;
   long sibling;
};

string      g_folder = "";
string      g_termsId = "";
string      g_revision = "";
bool        g_enabled = false;
double      g_minorUnits = 100;
long        g_onBreach = 0;
double      g_buffer = 0;
Books       g_books;
LimitSet    g_sets[];
TradingDay  g_days[];
Curfew      g_curfews[];
Spent       g_spent[];
Target      g_targets[];
Alternative g_alternatives[];

void Spend(string key, long until)
{
   int at = 0;
   while(at < ArraySize(g_spent) && g_spent[at].key != key)
      at++;
   if(at == ArraySize(g_spent))
      ArrayResize(g_spent, at + 1);
   g_spent[at].key = key;
   g_spent[at].until = until;
}

bool IsSpent(string key, long now)
{
   for(int i = 0; i < ArraySize(g_spent); i++)
      if(g_spent[i].key == key)
         return now < g_spent[i].until;
   return false;
}

bool IsTarget(long ticket, bool toClose)
{
   for(int i = 0; i < ArraySize(g_targets); i++)
      if(g_targets[i].ticket == ticket && (g_targets[i].closes || !toClose))
         return true;
   return false;
}

void AddTarget(long ticket, bool closes)
{
   if(IsTarget(ticket, closes))
      return;
   int at = ArrayResize(g_targets, ArraySize(g_targets) + 1) - 1;
   g_targets[at].ticket = ticket;
   g_targets[at].closes = closes;
}

void ReadBooks(string &f[])
{
   g_books.dayStart = StringToInteger(f[1]);
   g_books.opening = StringToInteger(f[2]);
   g_books.weekOpening = StringToInteger(f[3]);
   g_books.openingFloat = StringToInteger(f[4]);
   g_books.dayPeak = StringToInteger(f[5]);
   g_books.capital = StringToInteger(f[6]);
   g_books.breakEven = StringToInteger(f[7]);
   g_books.peakGain = StringToInteger(f[8]);
   g_books.lastTransfer = StringToInteger(f[9]);
}

void ReadLimits(string &f[])
{
   int at = ArrayResize(g_sets, ArraySize(g_sets) + 1) - 1;
   g_sets[at].daily = StringToDouble(f[1]);
   g_sets[at].basis = StringToInteger(f[2]);
   g_sets[at].weekly = StringToDouble(f[3]);
   g_sets[at].overall = StringToDouble(f[4]);
   g_sets[at].trails = f[5] == "1";
   g_sets[at].keepFrom = StringToDouble(f[6]);
   g_sets[at].keep = StringToDouble(f[7]);
   g_sets[at].keepTrail = StringToDouble(f[8]);
   g_sets[at].dailyTarget = StringToDouble(f[9]);
   g_sets[at].weeklyTarget = StringToDouble(f[10]);
}

void ReadTerm(string line)
{
   string f[];
   int count = StringSplit(line, '\t', f);
   if(count == 4 && f[0] == "on")
   {
      g_enabled = true;
      g_minorUnits = StringToDouble(f[1]);
      g_onBreach = StringToInteger(f[2]);
      g_buffer = StringToDouble(f[3]);
   }
   else if(count == 10 && f[0] == "books")
      ReadBooks(f);
   else if(count == 11 && f[0] == "limits")
      ReadLimits(f);
   else if(count == 3 && f[0] == "spent")
      Spend(f[1], StringToInteger(f[2]));
   else if(count == 3 && f[0] == "target")
      AddTarget(StringToInteger(f[1]), f[2] == "1");
   else if(count == 5 && f[0] == "day")
   {
      int at = ArrayResize(g_days, ArraySize(g_days) + 1) - 1;
      g_days[at].start = StringToInteger(f[1]);
      g_days[at].serverStart = StringToInteger(f[2]);
      g_days[at].end = StringToInteger(f[3]);
      g_days[at].weekEnd = StringToInteger(f[4]);
   }
   else if(count == 3 && f[0] == "curfew")
   {
      int at = ArrayResize(g_curfews, ArraySize(g_curfews) + 1) - 1;
      g_curfews[at].from = StringToInteger(f[1]);
      g_curfews[at].until = StringToInteger(f[2]);
   }
   else if(count == 3 && f[0] == "alternative")
   {
      int at = ArrayResize(g_alternatives, ArraySize(g_alternatives) + 1) - 1;
      g_alternatives[at].ticket = StringToInteger(f[1]);
      g_alternatives[at].sibling = StringToInteger(f[2]);
   }
}

void ForgetTerms()
{
   g_termsId = "";
   g_revision = "";
   g_enabled = false;
   ZeroMemory(g_books);
   ArrayResize(g_sets, 0);
   ArrayResize(g_days, 0);
   ArrayResize(g_curfews, 0);
   ArrayResize(g_spent, 0);
   ArrayResize(g_targets, 0);
   ArrayResize(g_alternatives, 0);
}

// So that a restart of the terminal forgets neither a new day nor what is still to be closed.
void SaveProgress()
{
   string text = g_termsId + "\nbooks" + Field(g_books.dayStart) + Field(g_books.opening) + Field(g_books.weekOpening) +
                 Field(g_books.openingFloat) + Field(g_books.dayPeak) + Field(g_books.capital) +
                 Field(g_books.breakEven) + Field(g_books.peakGain) + Field(g_books.lastTransfer) + "\n";
   for(int i = 0; i < ArraySize(g_spent); i++)
      text += "spent" + TextField(g_spent[i].key) + Field(g_spent[i].until) + "\n";
   for(int i = 0; i < ArraySize(g_targets); i++)
      text += "target" + Field(g_targets[i].ticket) + Field(g_targets[i].closes ? 1 : 0) + "\n";
   ReplaceFile(g_folder + "guard-progress.txt", text);
}

// A file that cannot be read changes nothing. While `busy`, only a new decision of the trader's is taken up.
void LoadTerms(bool busy)
{
   string lines[];
   string head[];
   if(!ReadLines(g_folder + "guard-terms.txt", lines) || StringSplit(lines[0], '\t', head) != 4)
      return;
   if(head[0] != PROTOCOL || head[1] != LoginName())
   {
      ForgetTerms();
      return;
   }
   if(head[2] == g_termsId || (busy && head[3] == g_revision))
      return;
   ForgetTerms();
   g_termsId = head[2];
   g_revision = head[3];
   for(int i = 1; i < ArraySize(lines); i++)
      ReadTerm(lines[i]);
   if(ReadLines(g_folder + "guard-progress.txt", lines) && lines[0] == g_termsId)
      for(int i = 1; i < ArraySize(lines); i++)
         ReadTerm(lines[i]);
}

// The app reads this record when it is back.
void Note(string kind, string fields)
{
   string line = kind + Field((long)TimeGMT()) + fields;
   Print("Countersign guard: ", line);
   int file = FileOpen(g_folder + "guard-record.txt",
                       FILE_READ | FILE_WRITE | FILE_TXT | FILE_ANSI | FILE_SHARE_READ | FILE_SHARE_WRITE, '\t', CP_UTF8);
   if(file == INVALID_HANDLE)
      return;
   FileSeek(file, 0, SEEK_END);
   FileWriteString(file, line + "\n");
   FileClose(file);
}
