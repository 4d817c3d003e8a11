using System;
using System.Collections.Generic;
using System.Linq;
using System.Web.Script.Serialization;
using NinjaTrader.Cbi;

namespace NinjaTrader.NinjaScript.AddOns.Countersign
{
    /// <summary>What the add-on must remember of one account across a restart. Fields marked ScriptIgnore start afresh.</summary>
    internal sealed class Book
    {
        /// <summary>How many of the journal's lines it has taken in.</summary>
        public int Applied;
        public Dictionary<string, Slip> Slips = new Dictionary<string, Slip>();
        public Dictionary<string, Holding> Holdings = new Dictionary<string, Holding>();

        public Holding HoldingIn(string instrument) =>
            Holdings.TryGetValue(instrument, out var held) ? held : Holdings[instrument] = new Holding { Instrument = instrument };
    }

    /// <summary>A target that closes a share of what was entered.</summary>
    internal sealed class Part
    {
        public double price = 0;
        public double percent = 0;
    }

    /// <summary>The exits that the trader approved, as the app sends them.</summary>
    internal sealed class Levels
    {
        public double? stop;
        public double? target;
        /// <summary>The targets before the last, nearest first. In a change, null leaves them as they are.</summary>
        public List<Part> parts;
        /// <summary>The keys of exits that were placed in NinjaTrader by other means, and that these take the place of.</summary>
        public List<string> replaces = null;

        public Levels Copy(Levels earlier = null) => new Levels
        {
            stop = stop,
            target = target,
            parts = (parts ?? earlier?.parts ?? new List<Part>()).Select(part => new Part { price = part.price, percent = part.percent }).ToList(),
        };
    }

    /// <summary>One order, under a key that never changes. The key of an order of ours is its name, cs:ROLE:ID.</summary>
    internal sealed class Slip
    {
        private const long KeptMs = 86_400_000;

        public string Key, OrderId, Instrument;
        /// <summary>1 buys and -1 sells.</summary>
        public int Side;
        public int Quantity, Filled;
        /// <summary>How much of it the journal has, and that quantity times its price.</summary>
        public int Booked;
        public double BookedValue;
        /// <summary>When it was first seen.</summary>
        public long Time;
        /// <summary>0 while it may still fill.</summary>
        public long EndedAt;
        public bool Ours, Rejected;
        /// <summary>A close that waits for the exits to make room.</summary>
        public bool Unsent;
        /// <summary>It left NinjaTrader's list with no word of how it ended.</summary>
        public bool Vanished;
        /// <summary>The add-on has asked to cancel it.</summary>
        public bool Dropped;
        /// <summary>Its ending has been acted on.</summary>
        public bool Reviewed;
        /// <summary>Why it, or the latest change to it, was refused.</summary>
        public string Refusal;
        /// <summary>The exits of an entry, and whether its first fill has put them in force.</summary>
        public Levels Plan;
        public bool PlanTaken;
        /// <summary>The exits that go with a new price, once the order shows that price.</summary>
        public Levels NextPlan;
        public double NextPrice;
        public long ExpiresAt;
        /// <summary>An entry at the market, whose rest is cancelled at this time.</summary>
        public long GiveUpAt;
        public Ask Ask;

        [ScriptIgnore] public Order Order;
        [ScriptIgnore] public OrderState State;
        [ScriptIgnore] public OrderType Type;
        [ScriptIgnore] public double Limit, Stop, AveragePrice;
        [ScriptIgnore] public long MissingSince, CancelledAt;
        [ScriptIgnore] public int Cancels;
        [ScriptIgnore] public bool ChangeFailed;

        [ScriptIgnore] public bool Live => EndedAt == 0;
        [ScriptIgnore] public int Left => Live ? Math.Max(0, Quantity - Math.Max(Filled, Booked)) : 0;
        [ScriptIgnore] public int Unbooked => Ours || Plan != null ? Math.Max(0, Filled - Booked) : 0;
        [ScriptIgnore] public double Price => Type == OrderType.Limit || Type == OrderType.StopLimit ? Limit : Stop;
        [ScriptIgnore] public bool Cancelling => State == OrderState.CancelPending || State == OrderState.CancelSubmitted;

        [ScriptIgnore] public bool IsStop => Type == OrderType.StopMarket || Type == OrderType.StopLimit;

        /// <summary>The broker has it. A stop that the broker holds itself may never get past Accepted.</summary>
        [ScriptIgnore]
        public bool Acknowledged => Live && Order != null && State != OrderState.Initialized && State != OrderState.Submitted && State != OrderState.AcceptedByRisk;

        /// <summary>The broker has it, and no answer about it is awaited.</summary>
        [ScriptIgnore]
        public bool AtRest => Acknowledged && Ask == null && !Cancelling && State != OrderState.ChangePending && State != OrderState.ChangeSubmitted;

        /// <summary>An order of the app's is remembered for a day after its end, in case the app has missed that.</summary>
        [ScriptIgnore]
        public bool IsOfInterest => Live || Unbooked > 0 || ((Ours || Plan != null) && Platform.Now - EndedAt < KeptMs);

        public void Book(int size, double? price) => (Booked, BookedValue) = (Booked + size, BookedValue + size * (price ?? 0));

        public static string KeyFor(string role, string id) => $"cs:{role}:{id}";

        /// <summary>entry, close, stop, target, rescue or undo. Null for an order from elsewhere.</summary>
        public static string RoleOf(string key) => key != null && key.StartsWith("cs:", StringComparison.Ordinal) ? key.Split(':')[1] : null;
    }

    /// <summary>A change to an order that NinjaTrader has yet to answer.</summary>
    internal sealed class Ask
    {
        public int Quantity;
        public double Price;
        public long At;
    }

    /// <summary>A stop and a target for the same contracts, of which one cancels the other. Either key may be null.</summary>
    internal sealed class Pair
    {
        public string Stop, Target;
        /// <summary>Which of the parts it takes, or Holding.Rest.</summary>
        public int Rung;
        /// <summary>The position that it is for. 0 marks a pair that is to be replaced.</summary>
        public int Opened;
        /// <summary>How often the stop had been rejected when it was placed.</summary>
        public int Round;
        /// <summary>Its prices have yet to follow new levels.</summary>
        public bool Due;
    }

    /// <summary>The one close that a position may have under way.</summary>
    internal sealed class Closing
    {
        public string Key;
        public int Opened, Quantity;
        /// <summary>It closes only what is open beyond this, so a stop or target that fills first shrinks it.</summary>
        public int Leaves;
        /// <summary>It is not sent after that.</summary>
        public long Deadline = long.MaxValue;
    }

    /// <summary>The position in one instrument, and the exits that are kept on it.</summary>
    internal sealed class Holding
    {
        public const int Rest = -1;

        public string Instrument;
        /// <summary>By the journal. A short position is negative.</summary>
        public int Net;
        /// <summary>The number of the journal line that opened it, or 0 while flat.</summary>
        public int Opened;
        /// <summary>What was added by other means. It has no exits of ours until the app says so.</summary>
        public int Foreign;
        /// <summary>The size of which the parts are shares.</summary>
        public int Entered;
        /// <summary>What an exit opened by filling too much.</summary>
        public int Excess;
        public Levels Levels;
        /// <summary>While the app's change is under way: the levels to go back to.</summary>
        public Levels Before;
        public bool Changing, Tightening;
        public string Refusal;
        public List<Pair> Pairs = new List<Pair>();
        /// <summary>The rungs whose target was rejected.</summary>
        public List<int> Bare = new List<int>();
        public Closing Closing;
        public int Rejections;

        [ScriptIgnore] public long RejectedAt, LostAt, ExitedAt, PausedUntil, BusySince, AtOddsSince, LapsedAt, EndedAt;
        [ScriptIgnore] public int LapsedSide, EndedBySide;
        /// <summary>NinjaTrader's position now.</summary>
        [ScriptIgnore] public int Listed;
        [ScriptIgnore] public double? ListedPrice;
        /// <summary>Each value of Net, from the latest that NinjaTrader's position has shown. Empty until the two have agreed.</summary>
        [ScriptIgnore] public List<int> Trail = new List<int>();
        /// <summary>Whether Net can be relied on: NinjaTrader's position is the same, or is only trailing the fills.</summary>
        [ScriptIgnore] public bool Certain;

        [ScriptIgnore] public int Side => Math.Sign(Net);

        public double? TargetOf(int rung) =>
            Levels == null || Bare.Contains(rung) || rung >= Levels.parts.Count ? null : rung == Rest ? Levels.target : Levels.parts[rung].price;

        /// <summary>Puts levels in force for the whole position.</summary>
        public void Take(Levels levels)
        {
            if (levels.parts != null) Entered = Math.Abs(Net);
            Levels = levels.Copy(Levels);
            Foreign = Rejections = 0;
            PausedUntil = 0;
            Changing = Tightening = false;
            Bare.Clear();
            foreach (var pair in Pairs) pair.Due = true;
            foreach (var key in levels.replaces ?? new List<string>())
                if (Pairs.All(pair => pair.Stop != key)) Pairs.Add(new Pair { Stop = key });
        }

        /// <summary>How many of `size` contracts each rung takes. Rounding works on the running total, as in the app.</summary>
        public Dictionary<int, int> Shares(int size)
        {
            var shares = new Dictionary<int, int>();
            if (Levels == null) return shares;
            double percent = 0;
            for (var rung = 0; rung < Levels.parts.Count; rung++)
            {
                percent += Levels.parts[rung].percent;
                var leaves = Entered - (int)Math.Floor(Entered * percent / 100 + 1e-7);
                size -= shares[rung] = Math.Max(0, size - leaves);
            }
            shares[Rest] = size;
            return shares;
        }
    }
}
