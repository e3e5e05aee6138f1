using System;
using System.Collections.Generic;

namespace Enfilade.Motion
{
    /// <summary>
    /// While a player's inputs are held up, the server repeats the last one in their place, and
    /// then drops as many to catch up. A prediction that counted both the stand-ins and the late
    /// inputs would lurch forwards, and then back.
    /// </summary>
    internal sealed class StandIns
    {
        // Longer than the server takes to catch up. A delay that outlasts this has come to stay.
        private const int MemorySeconds = 2;

        // For the latest snapshots: the tick less the last input. Each stand-in adds 1 to it.
        private readonly Queue<long> _lags = new();

        /// <summary>
        /// Call it for each snapshot. Gives how many of the pending inputs have been stood in for.
        /// </summary>
        public int Count(uint tick, uint lastInput, int pending, uint tickRate)
        {
            if (lastInput == 0) return 0;
            long lag = (long)tick - lastInput, least = lag;
            if (_lags.Count >= MemorySeconds * tickRate) _lags.Dequeue();
            foreach (long earlier in _lags) least = Math.Min(least, earlier);
            // If so few are on their way, this client fell behind, and the rest will never come.
            if (lag - least > pending)
            {
                _lags.Clear();
                least = lag;
            }
            _lags.Enqueue(lag);
            return (int)(lag - least);
        }
    }
}
