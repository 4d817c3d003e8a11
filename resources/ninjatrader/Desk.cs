using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using NinjaTrader.Cbi;

namespace NinjaTrader.NinjaScript.AddOns.Countersign
{
    /// <summary>Tells the trader something, in NinjaTrader at once and in the app when that next runs.</summary>
    internal delegate void Tell(string title, string body, bool critical);

    /// <summary>One account that the app has connected. Whoever uses it holds its lock, which no event of NinjaTrader's takes.</summary>
    internal sealed class Desk
    {
        private const int RepeatNoticeMs = 60_000;

        public readonly Book Book;
        public readonly Journal Journal;
        public readonly Orders Orders;
        public readonly Closer Closer;
        public Account Account;

        private readonly string name, bookPath;
        private readonly Fills fills;
        private readonly Keeper keeper;
        private readonly Setbacks setbacks;
        private readonly Dictionary<string, long> toldAt = new Dictionary<string, long>();
        private bool wasInterrupted;
        private string saved;

        /// <summary>`path` is that of its two files, without their endings.</summary>
        public Desk(string name, string path)
        {
            this.name = name;
            bookPath = path + Desks.BookEnding;
            Journal = new Journal(path + ".fills");
            var stored = Load();
            Book = stored ?? new Book();
            Orders = new Orders(Book, TrySave);
            fills = new Fills(Book, Journal, Orders, Tell);
            keeper = new Keeper(Orders, Tell);
            setbacks = new Setbacks(Orders, Tell);
            Closer = new Closer(Orders, keeper, Tell);
            fills.Apply(stored != null);
            if (stored == null && (File.Exists(bookPath) || Journal.Lines.Count > 0))
                Tell("The add-on has lost its record of the exits", "Stops and targets that rest in NinjaTrader stay there, but an entry that is still waiting will get none. Check the open orders.", true);
        }

        /// <summary>It has only just been connected, so what it does not show may be still to come.</summary>
        public bool IsLoading => fills.IsLoading;

        private Book Load()
        {
            try
            {
                var book = File.Exists(bookPath) ? Platform.Json.Deserialize<Book>(File.ReadAllText(bookPath)) : null;
                return book?.Applied <= Journal.Lines.Count ? book : null;
            }
            catch (ArgumentException)
            {
                return null;
            }
        }

        /// <summary>The journal goes first, so that the book is never ahead of it.</summary>
        public void Save()
        {
            Journal.Flush();
            var text = Platform.Json.Serialize(new Book
            {
                Applied = Book.Applied,
                Holdings = Book.Holdings,
                Slips = Orders.All.Where(slip => slip.IsOfInterest).ToDictionary(slip => slip.Key),
            });
            if (text == saved) return;
            var draft = bookPath + ".new";
            using (var file = new FileStream(draft, FileMode.Create))
            {
                var bytes = Encoding.UTF8.GetBytes(text);
                file.Write(bytes, 0, bytes.Length);
                file.Flush(true);
            }
            if (File.Exists(bookPath)) File.Replace(draft, bookPath, null);
            else File.Move(draft, bookPath);
            saved = text;
        }

        /// <summary>A full disk must not keep a stop from being placed.</summary>
        private void TrySave()
        {
            try
            {
                Save();
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                Platform.Warn($"the record of {name} could not be saved. {error.Message}");
            }
        }

        private void Tell(string title, string body, bool critical)
        {
            // A trouble that lasts is told again each minute. A new position's is news at once.
            var subject = title + body + string.Join(",", Book.Holdings.Values.Select(held => held.Opened));
            if (toldAt.TryGetValue(subject, out var at) && Platform.Ticks - at < RepeatNoticeMs) return;
            toldAt[subject] = Platform.Ticks;
            Journal.Add(new Line { kind = "notice", title = title, body = body, critical = critical });
            Platform.Write($"{name}: {title}. {body}", critical ? LogLevel.Alert : LogLevel.Warning);
        }

        private void OnOrder(object sender, OrderEventArgs update)
        {
            Orders.Hear(update);
            Desks.Wake();
        }

        private void OnExecution(object sender, ExecutionEventArgs update)
        {
            fills.Hear(update.Execution);
            Desks.Wake();
        }

        private void OnPosition(object sender, PositionEventArgs update) => Desks.Wake();

        public void Detach()
        {
            if (Account == null) return;
            Account.OrderUpdate -= OnOrder;
            Account.ExecutionUpdate -= OnExecution;
            Account.PositionUpdate -= OnPosition;
            Account = null;
        }

        /// <summary>The lists of an account that is not connected may be empty or old, so nothing is read from them.</summary>
        private void Attach()
        {
            var wasAway = wasInterrupted;
            wasInterrupted = true;
            var account = Platform.AccountNamed(name);
            wasInterrupted = false;
            if (account == Account && !wasAway) return;
            Detach();
            Account = account;
            account.OrderUpdate += OnOrder;
            account.ExecutionUpdate += OnExecution;
            account.PositionUpdate += OnPosition;
            Orders.Attach(account);
            fills.Attach();
        }

        /// <summary>Reads the account, and takes each position a step nearer to what was approved. It throws while the account is offline.</summary>
        public void Pass()
        {
            Attach();
            fills.Read(Account);
            Platform.AccountNamed(name);
            foreach (var held in Book.Holdings.Values) Attempt(held.Instrument, () => Tend(held));
            Attempt("an entry", () => Orders.Cancel(Orders.All.Where(HasExpired)));
            TrySave();
        }

        private static bool HasExpired(Slip slip) =>
            slip.Live && ((slip.ExpiresAt != 0 && Platform.Now >= slip.ExpiresAt) || (slip.GiveUpAt != 0 && Platform.Now >= slip.GiveUpAt));

        /// <summary>One position's trouble must not leave the next without its stop.</summary>
        private void Attempt(string subject, Action work)
        {
            try
            {
                work();
            }
            catch (Exception error)
            {
                Tell($"The add-on could not look after {subject}", $"Check the orders in NinjaTrader now. It said: {error.Message}", true);
            }
        }

        private void Tend(Holding held)
        {
            setbacks.Review(held);
            var claimed = Closer.Advance(held);
            var open = keeper.Open(held);
            var isKept = keeper.Keep(held, Math.Max(0, Math.Min(open - claimed, open - held.Foreign)));
            if (isKept) (held.Changing, held.Before) = (false, null);
            if (isKept && held.Certain && held.Closing == null) held.BusySince = 0;
            else if (held.BusySince == 0) held.BusySince = Platform.Ticks;
        }
    }
}
