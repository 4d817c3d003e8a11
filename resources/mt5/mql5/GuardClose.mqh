// The only code that sends anything. It makes two requests: remove this order, and close this position by its ticket.
#include "GuardStatus.mqh"

#define GUARD_MAGIC 7428664
#define FIRST_PAUSE_MS 2000
// For each trade that is stuck, so that all of them together make about 720 requests a day.
#define LONGEST_PAUSE_MS 120000
// How long a close that may have been carried out gets to show, on a netting account.
#define DOUBT_MS 60000
// A share of the price: an exit must get through.
#define SLIPPAGE 0.005

// The last request for an order or a position that is still listed.
struct Attempt
{
   string name;
   int    tries;
   ulong  sentAt;
   uint   retcode;
   double volume;
   double filled;
   long   tickTime;
};

Attempt g_attempts[];
bool    g_retries = true;

bool Nets()
{
   return AccountInfoInteger(ACCOUNT_MARGIN_MODE) != ACCOUNT_MARGIN_MODE_RETAIL_HEDGING;
}

// Only these answers promise that nothing happened.
bool IsRefusal(uint code)
{
   return code == 10004 || code == 10006 || code == 10007 || (code >= 10013 && code <= 10022) || code == 10024 ||
          code == 10026 || code == 10027 || code == 10029 || code == 10030 || (code >= 10032 && code <= 10046);
}

int AttemptAt(string name)
{
   for(int i = 0; i < ArraySize(g_attempts); i++)
      if(g_attempts[i].name == name)
         return i;
   return -1;
}

long TickTime(string symbol)
{
   MqlTick tick;
   return SymbolInfoTick(symbol, tick) ? tick.time_msc : 0;
}

// The terminal's list can trail a fill. On a netting account, closing the old volume again would open the other way.
bool IsInDoubt(string name, double volume)
{
   int at = AttemptAt(name);
   if(at < 0 || !Nets() || IsRefusal(g_attempts[at].retcode) || GetTickCount64() - g_attempts[at].sentAt >= DOUBT_MS)
      return false;
   return volume == g_attempts[at].volume || volume > g_attempts[at].volume - g_attempts[at].filled + 0.00000001;
}

bool IsDue(string name, string symbol, double volume, int stuck)
{
   int at = AttemptAt(name);
   if(at < 0 || g_attempts[at].volume != volume)
      return true;
   if(!g_retries || (g_attempts[at].retcode == TRADE_RETCODE_MARKET_CLOSED && g_attempts[at].tickTime == TickTime(symbol)))
      return false;
   double pause = MathMin(FIRST_PAUSE_MS * MathPow(2, MathMin(g_attempts[at].tries - 1, 20)), (double)LONGEST_PAUSE_MS * stuck);
   return (double)(GetTickCount64() - g_attempts[at].sentAt) >= pause;
}

void Send(string name, MqlTradeRequest &request, long ticket, string symbol, double listed)
{
   MqlTradeResult result = {};
   request.magic = GUARD_MAGIC;
   request.comment = "Countersign";
   bool isDone = OrderSend(request, result) &&
                 (result.retcode == TRADE_RETCODE_DONE || result.retcode == TRADE_RETCODE_DONE_PARTIAL);

   int at = AttemptAt(name);
   bool isFresh = at < 0 || g_attempts[at].volume != listed;
   if(isDone || isFresh || g_attempts[at].retcode != result.retcode)
      Note(request.action == TRADE_ACTION_REMOVE ? "cancel" : "close",
           Field(ticket) + TextField(symbol) + Field((long)result.retcode) +
           TextField(DoubleToString(result.volume > 0 ? result.volume : request.volume, 8)));
   if(at < 0)
      at = ArrayResize(g_attempts, ArraySize(g_attempts) + 1) - 1;
   g_attempts[at].name = name;
   g_attempts[at].tries = isFresh ? 1 : g_attempts[at].tries + 1;
   g_attempts[at].sentAt = GetTickCount64();
   g_attempts[at].retcode = result.retcode;
   g_attempts[at].volume = listed;
   g_attempts[at].filled = isDone ? result.volume : 0;
   g_attempts[at].tickTime = TickTime(symbol);
   // Or a slow broker's answers would add up to a silence, and the app would take the guard for dead.
   WriteStatus("acting");
}

ENUM_ORDER_TYPE_FILLING FillingOf(string symbol)
{
   long execution = SymbolInfoInteger(symbol, SYMBOL_TRADE_EXEMODE);
   long allowed = SymbolInfoInteger(symbol, SYMBOL_FILLING_MODE);
   if(execution == SYMBOL_TRADE_EXECUTION_REQUEST || execution == SYMBOL_TRADE_EXECUTION_INSTANT || (allowed & SYMBOL_FILLING_FOK) != 0)
      return ORDER_FILLING_FOK;
   if((allowed & SYMBOL_FILLING_IOC) != 0)
      return ORDER_FILLING_IOC;
   return execution == SYMBOL_TRADE_EXECUTION_EXCHANGE ? ORDER_FILLING_RETURN : ORDER_FILLING_FOK;
}

// Whether an order could shrink the position between our reading it and our close. Buy types are even.
bool MayShrink(string symbol, long identifier, bool isLong)
{
   for(int i = OrdersTotal() - 1; i >= 0; i--)
   {
      if(OrderGetTicket(i) == 0 || OrderGetString(ORDER_SYMBOL) != symbol)
         continue;
      bool isOpposite = (OrderGetInteger(ORDER_TYPE) % 2 == 1) == isLong;
      if(isOpposite && (Nets() || OrderGetInteger(ORDER_POSITION_ID) == identifier))
         return true;
   }
   return false;
}

// True if there is something to send now. It is sent only with `sends`.
bool Cancel(ulong ticket, int stuck, bool sends)
{
   if(!OrderSelect(ticket))
      return false;
   string name = "order " + IntegerToString((long)ticket);
   string symbol = OrderGetString(ORDER_SYMBOL);
   if(!IsDue(name, symbol, 0, stuck))
      return false;
   MqlTradeRequest request = {};
   request.action = TRADE_ACTION_REMOVE;
   request.order = ticket;
   if(sends)
      Send(name, request, (long)ticket, symbol, 0);
   return true;
}

// The same, and also true while an earlier close has yet to show.
bool CloseByTicket(ulong ticket, int stuck, bool sends)
{
   if(!PositionSelectByTicket(ticket))
      return false;
   long identifier = PositionGetInteger(POSITION_IDENTIFIER);
   string name = "position " + IntegerToString(identifier);
   string symbol = PositionGetString(POSITION_SYMBOL);
   bool isLong = PositionGetInteger(POSITION_TYPE) == POSITION_TYPE_BUY;
   double volume = PositionGetDouble(POSITION_VOLUME);
   if(IsInDoubt(name, volume))
      return true;
   MqlTick tick;
   if(!IsDue(name, symbol, volume, stuck) || MayShrink(symbol, identifier, isLong) || !SymbolInfoTick(symbol, tick))
      return false;
   if(!sends)
      return true;

   MqlTradeRequest request = {};
   double largest = SymbolInfoDouble(symbol, SYMBOL_VOLUME_MAX);
   double point = SymbolInfoDouble(symbol, SYMBOL_POINT);
   request.action = TRADE_ACTION_DEAL;
   request.position = ticket;
   request.symbol = symbol;
   request.type = isLong ? ORDER_TYPE_SELL : ORDER_TYPE_BUY;
   request.volume = largest > 0 ? MathMin(volume, largest) : volume;
   request.price = isLong ? tick.bid : tick.ask;
   request.deviation = point > 0 ? (ulong)(request.price * SLIPPAGE / point) : 0;
   request.type_filling = FillingOf(symbol);
   // The last thing before sending is a fresh read.
   if(PositionSelectByTicket(ticket) && PositionGetDouble(POSITION_VOLUME) == volume &&
      (PositionGetInteger(POSITION_TYPE) == POSITION_TYPE_BUY) == isLong)
      Send(name, request, identifier, symbol, volume);
   return true;
}

void Append(ulong &tickets[], ulong ticket)
{
   int at = ArrayResize(tickets, ArraySize(tickets) + 1) - 1;
   tickets[at] = ticket;
}

// Orders go first, so that none fills after the positions are closed. True while there is work in hand.
bool Sweep(bool sends)
{
   if(ArraySize(g_targets) == 0)
      return false;
   ulong orders[];
   ulong positions[];
   for(int i = 0; i < OrdersTotal(); i++)
   {
      ulong ticket = OrderGetTicket(i);
      long type = OrderGetInteger(ORDER_TYPE);
      if(ticket != 0 && type >= ORDER_TYPE_BUY_LIMIT && type <= ORDER_TYPE_SELL_STOP_LIMIT && IsTarget((long)ticket, false))
         Append(orders, ticket);
   }
   for(int i = 0; i < PositionsTotal(); i++)
   {
      ulong ticket = PositionGetTicket(i);
      if(ticket != 0 && (IsTarget(PositionGetInteger(POSITION_IDENTIFIER), true) || IsTarget((long)ticket, true)))
         Append(positions, ticket);
   }
   int stuck = ArraySize(orders) + ArraySize(positions);
   bool isBusy = false;
   for(int i = 0; i < ArraySize(orders) && !IsStopped(); i++)
      if(Cancel(orders[i], stuck, sends))
         isBusy = true;
   for(int i = 0; i < ArraySize(positions) && !IsStopped(); i++)
      if(CloseByTicket(positions[i], stuck, sends))
         isBusy = true;
   return isBusy;
}
