using System;
using System.Linq;
using NinjaTrader.Cbi;

namespace NinjaTrader.NinjaScript.AddOns.Countersign
{
    /// <summary>The calls that trade. Each only starts the work, and the app reads the outcome from the account's state.</summary>
    internal static partial class Commands
    {
        /// <summary>What an entry at the market has not filled by then is cancelled, since its price was approved for now.</summary>
        private const int MarketEntryMs = 2000;
        /// <summary>How long a close waits for the exits to make room.</summary>
        private const int MakeRoomMs = 6000;

        /// <summary>A call that was held up on its way is one that the app has given up on.</summary>
        private static object Instruct(Args args, Action<Desk> work) => Desks.Use<object>(args.Text("account"), desk =>
        {
            if (Platform.Now > args.Time("deadline")) throw new Refusal("The order reached NinjaTrader too late, and was not sent.");
            work(desk);
            Desks.Wake();
            return true;
        });

        private static string NewKey(Desk desk, string role, Args args)
        {
            var key = Slip.KeyFor(role, args.Text("tag"));
            // No refusal, which would promise that nothing has been sent.
            return desk.Orders[key] == null ? key : throw new InvalidOperationException("The add-on has been given this order before.");
        }

        /// <summary>The position that the app saw, and no later one in the same instrument.</summary>
        private static Holding PositionOf(Desk desk, Args position)
        {
            var held = desk.Book.HoldingIn(position.Text("instrument"));
            if (held.Net == 0 || held.Opened != position.Whole("opened")) throw new Refusal("The position is already closed.");
            var isClosing = desk.Orders.All.Any(slip => slip.Ours && slip.Live && slip.Instrument == held.Instrument && Slip.RoleOf(slip.Key) == "close");
            if (held.Closing != null || isClosing) throw new Refusal("An earlier close of this position is still working in NinjaTrader.");
            return held;
        }

        private static Slip PendingOf(Desk desk, string key)
        {
            var slip = desk.Orders[key];
            if (slip == null || !slip.Live) throw new Refusal("The order is no longer pending.");
            return slip.Acknowledged ? slip : throw new Refusal("The broker has not confirmed the order yet.");
        }

        [Command("open")]
        private static object OpenTrade(Args args) => Instruct(args, desk =>
        {
            var (type, limit, stop) = ((OrderType)Enum.Parse(typeof(OrderType), args.Text("type")), args.Number("limit"), args.Number("stop"));
            var plan = args.As<Levels>("plan");
            var slip = desk.Orders.Add(NewKey(desk, "entry", args), args.Text("instrument"), args.Whole("side"), args.Whole("quantity"));
            slip.Plan = plan;
            if (args.Has("expiresAt")) slip.ExpiresAt = args.Time("expiresAt");
            if (args.Flag("isBrief")) slip.GiveUpAt = Platform.Now + MarketEntryMs;
            try
            {
                desk.Save();
            }
            catch (Exception error)
            {
                Orders.Refuse(slip, $"The add-on could not save the order's stop and target, so it was not sent. {error.Message}");
                return;
            }
            desk.Orders.Prepare(slip, type, limit, stop, "");
            desk.Orders.Submit(new[] { slip });
        });

        [Command("close")]
        private static object CloseTrade(Args args) => Instruct(args, desk =>
        {
            var position = args.Part("position");
            var (key, held, quantity) = (NewKey(desk, "close", args), PositionOf(desk, position), args.Whole("quantity"));
            if (position.Has("adopt")) held.Take(position.As<Levels>("adopt"));
            desk.Closer.Begin(held, key, quantity, Platform.Now + MakeRoomMs);
            held.Closing.Leaves = args.Whole("leaves");
            // The rest of an entry at the market would open again what is being closed.
            foreach (var entry in desk.Orders.All.Where(slip => slip.Live && slip.GiveUpAt != 0 && slip.PlanTaken && slip.Instrument == held.Instrument))
                entry.GiveUpAt = Platform.Now;
        });

        /// <summary>New levels for a position, for an order that waits, or for both when an order is partly filled.</summary>
        [Command("amend")]
        private static object AmendTrade(Args args) => Instruct(args, desk =>
        {
            var levels = args.As<Levels>("levels");
            var held = args.Has("position") ? PositionOf(desk, args.Part("position")) : null;
            var slip = args.Has("order") ? PendingOf(desk, args.Text("order")) : null;
            if (held != null && held.Changing) throw new Refusal("An earlier change of this position is still on its way.");
            if (slip != null && !slip.AtRest) throw new Refusal("An earlier change of this order is still on its way.");
            if (slip != null && held == null && slip.Booked != args.Whole("booked")) throw new Refusal("The order has begun to fill.");
            if (held != null)
            {
                var position = args.Part("position");
                if (position.Has("adopt")) held.Take(position.As<Levels>("adopt"));
                var before = held.Levels;
                held.Take(levels);
                (held.Before, held.Changing, held.Tightening, held.Refusal) = (before, true, args.Flag("tightens"), null);
            }
            if (slip == null) return;
            (slip.NextPlan, slip.NextPrice, slip.Refusal) = (levels.Copy(slip.Plan), args.Has("price") ? args.Number("price") : slip.Price, null);
            (slip.NextPlan.replaces, slip.PlanTaken) = (slip.Plan?.replaces, slip.PlanTaken || held != null);
            desk.Orders.Change(slip, slip.Quantity, slip.NextPrice);
        });

        [Command("cancel")]
        private static object CancelOrder(Args args) => Instruct(args, desk =>
        {
            var slip = PendingOf(desk, args.Text("order"));
            slip.CancelledAt = 0;
            desk.Orders.Cancel(new[] { slip });
        });
    }
}
