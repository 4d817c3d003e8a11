// Decides what is to be ended. It sends nothing. The floors are drawn as the app draws them.
#include "GuardTerms.mqh"

#define APP_MAGIC 7428663
#define DAY_SECONDS 86400
#define NEVER 99999999999
// A first look that comes later than this does not show the equity at the reset.
#define LONGEST_BLINK_SECONDS 120
#define HISTORY_LAG_MS 5000
// MetaTrader's deal for credit that is taken back after a stop-out.
#define STOP_OUT_CREDIT 20

long  g_seenBalance = 0;
int   g_seenDeals = -1;
ulong g_inStepAt = 0;
bool  g_progressed = false;

long Minor(double money)
{
   return (long)MathRound(money * g_minorUnits);
}

long ShareOf(long money, double percent)
{
   return (long)MathFloor((double)money * percent / 100 + 0.000001);
}

long Larger(long a, long b)
{
   return a > b ? a : b;
}

// What trading has added to the balance since a time on the server's clock.
long ResultSince(long serverTime)
{
   long result = 0;
   for(int i = HistoryDealsTotal() - 1; i >= 0; i--)
   {
      ulong deal = HistoryDealGetTicket(i);
      long type = HistoryDealGetInteger(deal, DEAL_TYPE);
      bool isResult = type != DEAL_TYPE_BALANCE && type != DEAL_TYPE_CREDIT && type != DEAL_TYPE_BONUS && type != STOP_OUT_CREDIT;
      if(isResult && HistoryDealGetInteger(deal, DEAL_TIME) >= serverTime)
         result += Minor(HistoryDealGetDouble(deal, DEAL_PROFIT) + HistoryDealGetDouble(deal, DEAL_SWAP) +
                         HistoryDealGetDouble(deal, DEAL_COMMISSION) + HistoryDealGetDouble(deal, DEAL_FEE));
   }
   return result;
}

// A withdrawal is no loss, and a deposit no profit: both move the floors with them.
void FollowTransfers()
{
   long known = g_books.lastTransfer;
   for(int i = HistoryDealsTotal() - 1; i >= 0; i--)
   {
      ulong deal = HistoryDealGetTicket(i);
      if((long)deal <= known || HistoryDealGetInteger(deal, DEAL_TYPE) != DEAL_TYPE_BALANCE)
         continue;
      long amount = Minor(HistoryDealGetDouble(deal, DEAL_PROFIT));
      g_books.opening += amount;
      g_books.weekOpening += amount;
      g_books.breakEven += amount;
      g_books.lastTransfer = Larger(g_books.lastTransfer, (long)deal);
      g_progressed = true;
   }
}

// Opens each day that has begun, and gives the index of the present one. The last that the app listed never ends.
int FollowDays(long now, long balance, long equity)
{
   int today = 0;
   for(int i = 1; i < ArraySize(g_days) && g_days[i].start <= now; i++)
   {
      today = i;
      if(g_days[i].start <= g_books.dayStart)
         continue;
      bool watched = now - g_days[i].start <= LONGEST_BLINK_SECONDS;
      g_books.dayStart = g_days[i].start;
      g_books.opening = balance - ResultSince(g_days[i].serverStart);
      g_books.openingFloat = watched ? equity - g_books.opening : 0;
      g_books.dayPeak = equity - g_books.opening;
      g_books.peakGain = Larger(g_books.peakGain, g_books.opening - g_books.breakEven);
      if(g_days[i].weekEnd != g_days[i - 1].weekEnd)
         g_books.weekOpening = g_books.opening;
      if(watched)
         Note("reset", Field(g_books.dayStart) + Field(g_books.openingFloat));
      g_progressed = true;
   }
   if(equity - g_books.opening > g_books.dayPeak)
   {
      g_books.dayPeak = equity - g_books.opening;
      g_progressed = true;
   }
   return today;
}

// Takes what is there at this moment, and gives its tickets. A trade that is opened afterwards is left alone.
string TargetAll(bool flattens)
{
   string tickets = "";
   for(int i = 0; i < OrdersTotal(); i++)
   {
      long ticket = (long)OrderGetTicket(i);
      if(ticket == 0 || !(flattens || OrderGetInteger(ORDER_MAGIC) == APP_MAGIC))
         continue;
      AddTarget(ticket, flattens);
      tickets += Field(ticket);
   }
   for(int i = 0; flattens && i < PositionsTotal(); i++)
   {
      if(PositionGetTicket(i) == 0)
         continue;
      AddTarget(PositionGetInteger(POSITION_IDENTIFIER), true);
      tickets += Field(PositionGetInteger(POSITION_IDENTIFIER));
      if(PositionGetInteger(POSITION_TICKET) != PositionGetInteger(POSITION_IDENTIFIER))
         tickets += Field(PositionGetInteger(POSITION_TICKET));
   }
   g_progressed = true;
   return Field(flattens ? 1 : 0) + tickets;
}

void Reach(string code, int set, long level, long size, long until, long equity)
{
   string key = code + ":" + IntegerToString(set);
   if(IsSpent(key, (long)TimeGMT()))
      return;
   Spend(key, until);
   Note("breach", TextField(g_revision) + TextField(code) + Field(set) + Field(level) + Field(size) + Field(until) +
        Field(equity) + TargetAll(g_onBreach == FLATTEN));
}

void JudgeLoss(string code, int set, double percent, long base, long from, long until, long equity)
{
   long size = ShareOf(base, percent);
   if(percent >= 0 && equity - (from - size) <= ShareOf(size, g_buffer))
      Reach(code, set, from - size, size, until, equity);
}

void JudgeTarget(string code, int set, double percent, long from, long until, long equity)
{
   long size = ShareOf(from, percent);
   if(percent >= 0 && equity >= from + size)
      Reach(code, set, from + size, size, until, equity);
}

void JudgeLimits(int set, int today, long equity)
{
   LimitSet limits = g_sets[set];
   bool isLast = today == ArraySize(g_days) - 1;
   long dayEnd = isLast ? NEVER : g_days[today].end;
   long weekEnd = isLast ? NEVER : g_days[today].weekEnd;
   long opening = g_books.opening + (limits.basis == OF_HIGHER ? Larger(0, g_books.openingFloat) : 0);
   long highest = g_books.breakEven + (limits.trails ? g_books.peakGain : 0);
   JudgeLoss("daily_loss", set, limits.daily, limits.basis == OF_CAPITAL ? g_books.capital : opening, opening, dayEnd, equity);
   JudgeLoss("weekly_loss", set, limits.weekly, g_books.weekOpening, g_books.weekOpening, weekEnd, equity);
   JudgeLoss("overall_loss", set, limits.overall, g_books.capital, highest, NEVER, equity);
   if(limits.keepFrom >= 0 && g_books.dayPeak >= ShareOf(g_books.opening, limits.keepFrom))
   {
      long kept = Larger(ShareOf(g_books.opening, limits.keep), g_books.dayPeak - ShareOf(g_books.dayPeak, limits.keepTrail));
      if(equity <= g_books.opening + kept)
         Reach("profit_floor", set, g_books.opening + kept, Larger(0, g_books.dayPeak - kept), dayEnd, equity);
   }
   JudgeTarget("daily_target", set, limits.dailyTarget, g_books.opening, dayEnd, equity);
   JudgeTarget("weekly_target", set, limits.weeklyTarget, g_books.weekOpening, weekEnd, equity);
}

void JudgeCurfews(long now)
{
   for(int i = 0; i < ArraySize(g_curfews); i++)
   {
      string key = "curfew:" + IntegerToString(g_curfews[i].from);
      if(now < g_curfews[i].from || now >= g_curfews[i].until || IsSpent(key, now))
         continue;
      Spend(key, NEVER);
      Note("curfew", TextField(g_revision) + Field(g_curfews[i].from) + TargetAll(true));
   }
}

// The position may have come and gone, or been netted into another, so the deals count too.
bool HasFilled(long order)
{
   for(int i = PositionsTotal() - 1; i >= 0; i--)
      if(PositionGetTicket(i) != 0 && PositionGetInteger(POSITION_IDENTIFIER) == order)
         return true;
   for(int i = HistoryDealsTotal() - 1; i >= 0; i--)
      if(HistoryDealGetInteger(HistoryDealGetTicket(i), DEAL_ORDER) == order)
         return true;
   return false;
}

void JudgeAlternatives()
{
   for(int i = 0; i < ArraySize(g_alternatives); i++)
   {
      long ticket = g_alternatives[i].ticket;
      if(IsTarget(ticket, false) || !OrderSelect((ulong)ticket) || !HasFilled(g_alternatives[i].sibling))
         continue;
      AddTarget(ticket, false);
      Note("alternative", Field(ticket));
      g_progressed = true;
   }
}

// A balance can change before the deal that explains it is listed. That deal may be a withdrawal, so it gets a moment.
bool HistoryIsBehind(long balance)
{
   bool isBehind = balance != g_seenBalance && HistoryDealsTotal() == g_seenDeals;
   if(isBehind && GetTickCount64() - g_inStepAt < HISTORY_LAG_MS)
      return true;
   g_seenBalance = balance;
   g_seenDeals = HistoryDealsTotal();
   g_inStepAt = GetTickCount64();
   return false;
}

void Judge()
{
   if(ArraySize(g_days) == 0)
      return;
   long now = (long)TimeGMT();
   long balance = Minor(AccountInfoDouble(ACCOUNT_BALANCE));
   long equity = Minor(AccountInfoDouble(ACCOUNT_EQUITY) - AccountInfoDouble(ACCOUNT_CREDIT));
   bool hasHistory = HistorySelect((datetime)(g_days[0].serverStart - 3 * DAY_SECONDS), (datetime)(now + 2 * DAY_SECONDS));
   JudgeCurfews(now);
   JudgeAlternatives();
   // A terminal shows no money at all until it has loaded the account.
   if((balance != 0 || equity != 0) && !HistoryIsBehind(balance))
   {
      if(hasHistory)
         FollowTransfers();
      int today = FollowDays(hasHistory ? now : g_books.dayStart, balance, equity);
      for(int set = 0; set < ArraySize(g_sets); set++)
         JudgeLimits(set, today, equity);
   }
   if(g_progressed)
      SaveProgress();
   g_progressed = false;
}
