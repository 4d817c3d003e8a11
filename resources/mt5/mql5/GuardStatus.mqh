// Tells the app that the guard is alive, what it is doing, and whether it may trade.
#include "GuardTerms.mqh"

string Obstacle()
{
   if(TerminalInfoInteger(TERMINAL_CONNECTED) == 0)
      return "disconnected";
   if(TerminalInfoInteger(TERMINAL_TRADE_ALLOWED) == 0)
      return "algo_trading_off";
   if(MQLInfoInteger(MQL_TRADE_ALLOWED) == 0)
      return "program_not_allowed";
   if(AccountInfoInteger(ACCOUNT_TRADE_ALLOWED) == 0)
      return "account_read_only";
   return AccountInfoInteger(ACCOUNT_TRADE_EXPERT) == 0 ? "broker_forbids" : "none";
}

void WriteStatus(string mode)
{
   ReplaceFile(g_folder + "guard-status.txt",
               PROTOCOL + Field((long)TimeGMT()) + TextField(mode) + TextField(Obstacle()) + TextField(g_termsId) + "\n");
}
