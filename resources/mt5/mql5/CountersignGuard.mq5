// Keeps an account's protections while Countersign is away. It closes and cancels, and has no way to open a trade.
#property copyright   "The Countersign authors"
#property version     "1.00"
#property description "Closes and cancels as you agreed in Countersign, while Countersign is not running."

#include "GuardJudge.mqh"
#include "GuardClose.mqh"

#define SILENCE_MS 10000
// A terminal that has just connected may not have its positions and prices yet.
#define SETTLE_MS 3000

int    g_lock = INVALID_HANDLE;
string g_beat = "";
ulong  g_beatAt = 0;
ulong  g_offlineAt = 0;
bool   g_acting = false;
string g_toldObstacle = "";

void Leave()
{
   if(g_lock != INVALID_HANDLE)
      FileClose(g_lock);
   g_lock = INVALID_HANDLE;
   g_folder = "";
}

// False while another chart has the guard.
bool TakePost()
{
   string folder = FolderOfLogin();
   if(folder == g_folder)
      return true;
   Leave();
   g_lock = TakeLock(folder + "guard.lock");
   if(g_lock == INVALID_HANDLE)
      return false;
   g_folder = folder;
   g_beat = "";
   g_beatAt = GetTickCount64();
   g_offlineAt = GetTickCount64();
   g_acting = false;
   ForgetTerms();
   return true;
}

// The heartbeat is any change in its file, so setting the PC's clock neither stops nor fakes it.
bool AppIsAway()
{
   string lines[];
   if(ReadLines(g_folder + "guard-beat.txt", lines) && lines[0] != g_beat)
   {
      g_beat = lines[0];
      g_beatAt = GetTickCount64();
   }
   return g_beat == "closed" || GetTickCount64() - g_beatAt >= SILENCE_MS;
}

void Report(bool away)
{
   string mode = "standby";
   if(g_acting)
      mode = "acting";
   else if(away && g_enabled)
      mode = "watching";
   WriteStatus(mode);
   string obstacle = Obstacle();
   if(!g_enabled)
      Comment("Countersign guard: switched off for this account");
   else if(obstacle != "none")
      Comment("Countersign guard: NOT ALLOWED TO TRADE (", obstacle, ")");
   else
      Comment("Countersign guard: ", mode);
}

// Work that has begun is finished even if the app comes back, which waits. What the broker refuses is left to the app.
void Act(bool away)
{
   g_retries = away;
   bool isWanted = (away || g_acting) && Sweep(false);
   string obstacle = isWanted ? Obstacle() : "none";
   if(obstacle != "none" && obstacle != g_toldObstacle)
      Note("blocked", TextField(obstacle));
   g_toldObstacle = obstacle;
   if(!isWanted || obstacle != "none")
   {
      g_acting = false;
      return;
   }
   if(!g_acting)
   {
      // The app beats and then reads the status, and the guard does the reverse. So one always sees the other.
      g_acting = true;
      Report(away);
      g_acting = AppIsAway();
   }
   if(g_acting)
      Sweep(true);
}

int OnInit()
{
   return EventSetTimer(1) ? INIT_SUCCEEDED : INIT_FAILED;
}

void OnDeinit(const int reason)
{
   EventKillTimer();
   if(g_lock != INVALID_HANDLE)
      FileDelete(g_folder + "guard-status.txt");
   Leave();
   Comment("");
}

void OnTimer()
{
   if(!TakePost())
   {
      Comment("Countersign guard: idle, because it is running on another chart");
      return;
   }
   LoadTerms(g_acting);
   bool away = AppIsAway();
   if(TerminalInfoInteger(TERMINAL_CONNECTED) == 0)
      g_offlineAt = GetTickCount64();
   if(g_enabled && GetTickCount64() - g_offlineAt >= SETTLE_MS)
   {
      if(away)
         Judge();
      Act(away);
   }
   else
      g_acting = false;
   Report(away);
}
