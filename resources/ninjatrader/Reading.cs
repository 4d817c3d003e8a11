using System;
using System.Linq;
using NinjaTrader.Cbi;

namespace NinjaTrader.NinjaScript.AddOns.Countersign
{
    /// <summary>The calls that only look.</summary>
    internal static partial class Commands
    {
        private const int MostLines = 2000;

        private static double? Item(Account account, AccountItem item) => Platform.Figure(account.Get(item, account.Denomination));

        [Command("accounts")]
        private static object ListAccounts(Args args) => Platform.Accounts().Select(account => new
        {
            name = account.Name,
            displayName = account.DisplayName,
            connection = account.Connection?.Options?.Name,
            connected = Platform.IsConnected(account),
            provider = account.Provider.ToString(),
            currency = account.Denomination.ToString(),
            balance = Platform.IsConnected(account) ? Item(account, AccountItem.CashValue) : null,
        }).ToList();

        /// <summary>One moment of an account, with the journal's lines that the app does not have yet.</summary>
        [Command("state")]
        private static object ReadState(Args args) => Desks.Use<object>(args.Text("account"), desk =>
        {
            var from = args.Has("run") && args.Text("run") == desk.Journal.Run ? args.Whole("from") : 0;
            var about = args.Has("about") ? args.Text("about") : null;
            var cash = Item(desk.Account, AccountItem.CashValue);
            return new
            {
                currency = desk.Account.Denomination.ToString(),
                // NinjaTrader gives 0 for a figure that the broker has not sent yet.
                cash = cash == 0 && desk.IsLoading ? null : cash,
                unrealized = Item(desk.Account, AccountItem.UnrealizedProfitLoss),
                margin = Item(desk.Account, AccountItem.InitialMargin),
                journal = new { run = desk.Journal.Run, from, total = desk.Journal.Lines.Count, lines = desk.Journal.Lines.Skip(from).Take(MostLines).ToList() },
                holdings = desk.Book.Holdings.Values.Where(held => held.Net != 0 || held.BusySince != 0).Select(DescribeHolding).ToList(),
                orders = desk.Orders.All.Where(slip => slip.Key == about || (slip.IsOfInterest && (slip.Live || IsTheApps(slip)))).Select(DescribeSlip).ToList(),
            };
        });

        private static bool IsTheApps(Slip slip) => Slip.RoleOf(slip.Key) == "entry" || Slip.RoleOf(slip.Key) == "close";

        private static object DescribeHolding(Holding held)
        {
            var instrument = Instrument.GetInstrument(held.Instrument);
            return new
            {
                instrument = held.Instrument,
                net = held.Net,
                opened = held.Opened,
                certain = held.Certain,
                price = held.Listed == held.Net ? held.ListedPrice : null,
                quote = instrument == null ? null : Prices.Of(instrument).Quote(),
                busyMs = held.BusySince == 0 ? (long?)null : Platform.Ticks - held.BusySince,
                placing = held.BusySince != 0 && Math.Abs(held.Net) > held.Foreign ? new { held.Levels?.stop, target = held.TargetOf(Holding.Rest) } : null,
                changing = held.Changing,
                refusal = held.Refusal,
                pairs = held.Pairs.Select(pair => new { stop = pair.Stop, target = pair.Target, isLast = pair.Rung == Holding.Rest }).ToList(),
            };
        }

        private static object DescribeSlip(Slip slip) => new
        {
            key = slip.Key,
            instrument = slip.Instrument,
            side = slip.Side,
            type = slip.Type.ToString(),
            stage = slip.Vanished ? "lost" : !slip.Live ? "ended" : slip.AtRest ? "resting" : slip.Acknowledged ? "changing" : slip.Order == null && !slip.Unsent ? "missing" : "sending",
            left = slip.Left,
            filled = Math.Max(slip.Filled, slip.Booked),
            booked = slip.Booked,
            limit = Platform.Figure(slip.Limit) ?? 0,
            stop = Platform.Figure(slip.Stop) ?? 0,
            time = slip.Time,
            expiresAt = slip.ExpiresAt == 0 ? (long?)null : slip.ExpiresAt,
            isBrief = slip.GiveUpAt != 0,
            rejected = slip.Rejected,
            refusal = slip.Refusal,
            plan = slip.Plan?.Copy(),
        };
    }
}
