using System;
using System.Diagnostics;
using System.Numerics;
using System.Threading;

namespace Enfilade.Tests
{
    /// <summary>Assertions. Each throws if it does not hold.</summary>
    internal static class Expect
    {
        private const int PatienceSeconds = 30;

        public static void That(bool holds, string what)
        {
            if (!holds) throw new InvalidOperationException($"expected that {what}");
        }

        public static void Equal<T>(T actual, T expected) =>
            That(Equals(actual, expected), $"{actual} would be {expected}");

        public static void Near(double actual, double expected, double within) =>
            That(Math.Abs(actual - expected) <= within, $"{actual} would be near {expected}");

        public static void Near(Vector3 actual, Vector3 expected, double within) =>
            That(Vector3.Distance(actual, expected) <= within,
                $"{actual} would be near {expected}");

        public static T Throws<T>(Action act, string text) where T : Exception
        {
            try
            {
                act();
            }
            catch (T error)
            {
                That(error.Message.Contains(text), $"'{error.Message}' would say '{text}'");
                return error;
            }
            throw new InvalidOperationException($"expected {typeof(T).Name}: {text}");
        }

        /// <summary>
        /// Polls the client until the stream ends, which must be for this reason.
        /// </summary>
        public static void Ends(MatchClient client, StatusCode code, string text)
        {
            Equal(Throws<EnfiladeException>(() => client.Until(() => false), text).Code, code);
            Equal(client.State, ClientState.Closed);
        }

        /// <summary>Polls the client, as a game's loop would, until something holds.</summary>
        public static void Until(this MatchClient client, Func<bool> holds)
        {
            for (var waited = Stopwatch.StartNew(); !holds(); Thread.Sleep(5))
            {
                That(waited.Elapsed.TotalSeconds < PatienceSeconds, "the wait would end");
                client.Poll();
            }
        }

        public static void PollForTicks(this MatchClient client, uint ticks)
        {
            uint last = client.Snapshot.Tick + ticks;
            client.Until(() => client.Snapshot.Tick >= last);
        }
    }
}
