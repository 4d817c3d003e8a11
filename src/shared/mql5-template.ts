/** Where a new Expert Advisor starts. It places no order. */
export const EXPERT_TEMPLATE = `#property version "1.00"

#include <Trade\\Trade.mqh>

input long InpMagic = 100001; // Marks this expert's orders

CTrade trade;
datetime lastBar = 0;

int OnInit()
{
   trade.SetExpertMagicNumber(InpMagic);
   trade.SetTypeFillingBySymbol(_Symbol);
   return INIT_SUCCEEDED;
}

void OnTick()
{
   datetime bar = iTime(_Symbol, _Period, 0);
   if(bar == lastBar) return;
   lastBar = bar;

   // Decide here, once a bar. Bar 1 is the last that has closed.
}
`;
