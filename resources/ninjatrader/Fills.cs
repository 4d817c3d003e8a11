using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using NinjaTrader.Cbi;

namespace NinjaTrader.NinjaScript.AddOns.Countersign
{
    /// <summary>Writes executions to the journal, follows each position from them, and checks it against NinjaTrader's own.</summary>
    internal sealed class Fills
    {
        /// <summary>How long a position that has moved waits for its execution.</summary>
        private const int ExecutionLagMs = 3000;
        /// <summary>How long a fill waits for the position to move, and a position for an entry of the app's to show its fill.</summary>
        private const int LongLagMs = 30_000;
        private const int LapseMs = 300_000;
        private const long DayMs = 86_400_000;

        private readonly Book book;
        private readonly Journal journal;
        private readonly Orders orders;
        private readonly Tell tell;
        private readonly Dictionary<Execution, string> ids = new Dictionary<Execution, string>();
        private readonly ConcurrentQueue<Execution> heard = new ConcurrentQueue<Execution>();
        private long connectedAt;
        /// <summary>The positions have been compared since the connection was made.</summary>
        private bool hasCompared;

        public Fills(Book book, Journal journal, Orders orders, Tell tell)
        {
            this.book = book;
            this.journal = journal;
            this.orders = orders;
            this.tell = tell;
        }

        public bool IsLoading => Platform.Ticks - connectedAt < Orders.ListsLoadMs;

        /// <summary>Runs on NinjaTrader's thread. The end of a session can take an execution off the list before it is read.</summary>
        public void Hear(Execution execution) => heard.Enqueue(execution);

        /// <summary>A new connection may tell of old executions, and for those only the list counts.</summary>
        private List<Execution> TakeHeard()
        {
            var (fresh, since) = (new List<Execution>(), Platform.Now - (Platform.Ticks - connectedAt));
            while (heard.TryDequeue(out var execution))
                if (execution != null && !execution.IsSod && Platform.Epoch(execution.Time) >= since) fresh.Add(execution);
            return fresh;
        }

        public void Attach()
        {
            (connectedAt, hasCompared) = (Platform.Ticks, false);
            ids.Clear();
            foreach (var held in book.Holdings.Values) (held.Trail, held.AtOddsSince) = (new List<int>(), 0);
        }

        public void Read(Account account)
        {
            foreach (var held in book.Holdings.Values) (held.Listed, held.ListedPrice) = (0, null);
            lock (account.Positions)
            {
                foreach (var position in account.Positions.Where(position => position.MarketPosition != MarketPosition.Flat))
                {
                    var held = book.HoldingIn(Platform.NameOf(position.Instrument));
                    held.Listed = Math.Abs(position.Quantity) * (position.MarketPosition == MarketPosition.Long ? 1 : -1);
                    held.ListedPrice = Platform.Figure(position.AveragePrice);
                }
            }
            // A start-of-day execution only restates a position that was held overnight.
            var executions = Platform.Copy(account.Executions).Where(execution => !execution.IsSod).OrderBy(execution => execution.Time).ToList();
            var unlisted = TakeHeard().Except(executions).ToList();
            orders.Read();
            if (ids.Count > executions.Count) ids.Clear();

            if (!journal.Lines.Any(line => line.kind == "start")) Begin(executions.Select(LineOf).ToList());
            else foreach (var execution in executions.Concat(unlisted).OrderBy(execution => execution.Time)) Record(execution);
            Apply(true);
            foreach (var held in book.Holdings.Values.ToList()) Compare(held);
            hasCompared = true;
        }

        private Line LineOf(Execution execution)
        {
            var (instrument, time) = (Platform.NameOf(execution.Instrument), Platform.Epoch(execution.Time));
            return new Line
            {
                kind = "fill",
                // An exchange's id is unique only within an instrument and a day.
                id = $"{execution.ExecutionId}/{instrument}/{time / DayMs}",
                time = time,
                instrument = instrument,
                order = orders.Find(execution.Order, execution.Name, execution.OrderId)?.Key
                    ?? (Slip.RoleOf(execution.Name) != null ? execution.Name : $"nt-{execution.OrderId}/{time / DayMs}"),
                quantity = execution.Quantity * (execution.MarketPosition == MarketPosition.Long ? 1 : -1),
                price = execution.Price,
                cost = CostOf(execution),
                pointValue = execution.Instrument.MasterInstrument.PointValue * (Platform.Figure(execution.Rate) > 0 ? execution.Rate : 1),
            };
        }

        private static double CostOf(Execution execution) => (Platform.Figure(execution.Commission) ?? 0) + (Platform.Figure(execution.Fee) ?? 0);

        /// <summary>What was held before the session's first execution opens the journal.</summary>
        private void Begin(List<Line> fills)
        {
            journal.Add(new Line { kind = "start" });
            foreach (var fill in fills) book.HoldingIn(fill.instrument);
            foreach (var held in book.Holdings.Values)
            {
                var own = fills.Where(fill => fill.instrument == held.Instrument).ToList();
                var before = held.Listed - own.Sum(fill => fill.quantity);
                if (before == 0) continue;
                var gap = GapOf(held, before, own.Count == 0 ? held.ListedPrice : null, null);
                if (own.Count > 0) gap.time = own[0].time;
                journal.Add(gap);
            }
            foreach (var fill in fills.Where(fill => journal.About(fill.id) == null)) journal.Add(fill);
            Apply(false);
        }

        private void Record(Execution execution)
        {
            if (!ids.TryGetValue(execution, out var id))
            {
                var fill = LineOf(execution);
                id = ids[execution] = fill.id;
                if (journal.About(id) == null)
                {
                    var gap = journal.GapFor(fill);
                    if (gap != null) (fill.kind, fill.of) = ("late", gap.id);
                    journal.Add(fill);
                }
            }
            var known = journal.About(id);
            if (!Platform.SamePrice(known.price.Value, execution.Price) || !Platform.SamePrice(known.cost, CostOf(execution)))
                journal.Add(new Line { kind = "amended", of = id, price = execution.Price, cost = CostOf(execution) });
        }

        private static Line GapOf(Holding held, int quantity, double? price, Slip slip) => new Line
        {
            kind = "gap",
            instrument = held.Instrument,
            order = slip?.Key,
            quantity = quantity,
            price = price,
            pointValue = Instrument.GetInstrument(held.Instrument)?.MasterInstrument.PointValue ?? 0,
        };

        /// <summary>Brings the book up to the journal. What is no news is only counted, and nothing is done about it.</summary>
        public void Apply(bool isNews)
        {
            while (book.Applied < journal.Lines.Count)
            {
                var line = journal.Lines[book.Applied++];
                if (line.kind == "late" && orders[line.order] is Slip slip) Credit(slip, ExecutedBy(slip), line.price);
                if (line.kind != "fill" && line.kind != "gap") continue;
                // Before an instrument's first fill, both sides agreed that nothing was held.
                if (!book.Holdings.ContainsKey(line.instrument) && hasCompared) book.HoldingIn(line.instrument).Trail.Add(0);
                Move(book.HoldingIn(line.instrument), line, isNews);
            }
        }

        private int ExecutedBy(Slip slip) =>
            journal.Lines.Take(book.Applied).Where(line => line.order == slip.Key && line.kind != "gap").Sum(line => Math.Abs(line.quantity));

        /// <summary>Puts down to an order the contracts that a gap has counted already. An entry's then get its exits.</summary>
        private void Credit(Slip slip, int filled, double? price)
        {
            var (held, size) = (book.HoldingIn(slip.Instrument), Math.Max(0, filled - slip.Booked));
            slip.Book(size, price);
            var entered = slip.Plan != null && slip.Side == held.Side ? Math.Min(size, held.Foreign) : 0;
            held.Foreign -= entered;
            if (entered > 0) Enter(held, slip, entered, false);
        }

        private void Move(Holding held, Line line, bool isNews)
        {
            var (slip, role) = (orders[line.order], Slip.RoleOf(line.order));
            var (side, size, sideBefore) = (Math.Sign(line.quantity), Math.Abs(line.quantity), held.Side);
            slip?.Book(size, line.price);
            held.Net += line.quantity;
            if (held.Trail.Count > 0) held.Trail.Add(held.Net);
            var open = Math.Abs(held.Net);
            var isNew = held.Side != sideBefore;
            if (isNew) StartOver(held, line, sideBefore);

            var isExit = role != null && role != "entry";
            if (role == "stop" || role == "target") (held.ExitedAt, held.LostAt) = (Platform.Ticks, 0);
            if (isExit && isNews && held.Net == 0) (held.EndedAt, held.EndedBySide) = (Platform.Ticks, side);
            if (held.Side != side)
            {
                if (role == null || role == "undo") held.Foreign -= size;
                held.Foreign = Math.Max(0, Math.Min(held.Foreign, open));
            }
            else if (slip?.Plan != null) Enter(held, slip, size, isNew);
            else if (!isNew || held.Levels == null)
            {
                var added = Math.Min(size, open);
                held.Foreign += added;
                if (isExit && isNews) Overfilled(held, role, added);
            }
        }

        private void StartOver(Holding held, Line line, int sideBefore)
        {
            held.Opened = held.Net == 0 ? 0 : book.Applied;
            held.Foreign = held.Excess = held.Rejections = 0;
            held.LostAt = held.PausedUntil = 0;
            held.Changing = false;
            held.Bare.Clear();
            // A position that only dropped out of NinjaTrader's list for a while gets its exits back.
            var isUnexplained = line.kind == "gap" && line.order == null;
            if (isUnexplained && held.Net == 0) (held.LapsedAt, held.LapsedSide) = (Platform.Ticks, sideBefore);
            else if (!isUnexplained || held.Side != held.LapsedSide || Platform.Ticks - held.LapsedAt > LapseMs) held.Levels = null;
        }

        /// <summary>An entry's first fill puts its exits on the whole position. Later ones only make them larger.</summary>
        private void Enter(Holding held, Slip slip, int size, bool isNew)
        {
            if (isNew || !slip.PlanTaken || held.Levels == null)
            {
                var foreign = held.Foreign;
                held.Take(slip.Plan);
                // Contracts that the trader has since given a stop keep it. With a second, one of the two would open the other side.
                held.Foreign = Math.Min(foreign, orders.TradersOwn(held, -held.Side).Where(own => own.IsStop).Sum(own => own.Left));
                held.Entered -= held.Foreign;
            }
            else held.Entered += size;
            (slip.PlanTaken, slip.Plan.replaces) = (true, null);
        }

        private void Overfilled(Holding held, string role, int excess)
        {
            var isUndone = role != "undo";
            if (isUndone) held.Excess += excess;
            tell(
                $"An exit opened a position in {held.Instrument}",
                $"A {(role == "stop" || role == "target" ? role : "close")} filled after its position had gone, and {(held.Side > 0 ? "bought" : "sold")} {excess} too many. "
                    + (isUndone ? "The add-on is closing that at the market. Check the position in NinjaTrader." : "Close that in NinjaTrader now."),
                true);
        }

        /// <summary>Orders, executions and positions arrive in any order. When they stay at odds, NinjaTrader's position is the truth.</summary>
        private void Compare(Holding held)
        {
            var unbooked = orders.All.Where(slip => slip.Instrument == held.Instrument && slip.Unbooked > 0).ToList();
            var isTrailing = held.Trail.Contains(held.Listed);
            if (isTrailing) held.Trail.RemoveRange(0, held.Trail.IndexOf(held.Listed));
            held.Certain = unbooked.Count == 0 && (held.Net == held.Listed || isTrailing);
            if (unbooked.Count == 0 && held.Net == held.Listed)
            {
                (held.Trail, held.AtOddsSince) = (new List<int> { held.Net }, 0);
                return;
            }
            if (held.AtOddsSince == 0) held.AtOddsSince = Platform.Ticks;
            int Missing(Slip slip) => Math.Max(0, (held.Listed - held.Net) * slip.Side);
            bool CouldExplain(Slip slip) =>
                slip.Plan != null && slip.Instrument == held.Instrument && Missing(slip) > 0 && Missing(slip) <= slip.Quantity - slip.Booked;
            var awaitsEntry = unbooked.Count == 0 && orders.All.Any(slip => slip.Live && slip.MissingSince == 0 && CouldExplain(slip));
            if (Platform.Ticks - held.AtOddsSince < (isTrailing || awaitsEntry ? LongLagMs : ExecutionLagMs) || IsLoading) return;

            void Bridge(int quantity, double? price, Slip slip)
            {
                if (quantity != 0) journal.Add(GapOf(held, quantity, price, slip));
                Apply(true);
            }
            foreach (var slip in unbooked)
            {
                var price = slip.AveragePrice > 0 ? (slip.AveragePrice * slip.Filled - slip.BookedValue) / slip.Unbooked : (double?)null;
                Bridge(Math.Min(slip.Unbooked, Missing(slip)) * slip.Side, price, slip);
                Credit(slip, slip.Filled, price);
            }
            if (held.Net * held.Listed < 0 && held.Pairs.Count > 0)
                tell($"{held.Instrument} is now on the other side", "NinjaTrader lists no fills that explain it. Its stop and its target may both have filled. The position has no stop, so check it now.", true);
            if (held.Net * held.Listed <= 0) Bridge(-held.Net, null, null);
            var isGrowing = Math.Abs(held.Listed) > Math.Abs(held.Net);
            // An entry that filled while NinjaTrader was closed may be in no list any more, and its position needs its stop.
            var entry = orders.All.FirstOrDefault(slip => isGrowing && (slip.Vanished || slip.MissingSince != 0) && CouldExplain(slip));
            Bridge(held.Listed - held.Net, held.Net == 0 ? held.ListedPrice : null, entry);
            (held.Trail, held.AtOddsSince, held.Certain) = (new List<int> { held.Net }, 0, true);
        }
    }
}
