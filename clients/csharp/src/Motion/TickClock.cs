using System;
using Enfilade.V1;

namespace Enfilade.Motion
{
    /// <summary>Turns the jerky arrival of snapshots into a tick that moves smoothly.</summary>
    internal sealed class TickClock
    {
        private const double PauseSeconds = 0.4; // A longer gap says nothing of the pace.
        private const double StallSeconds = 0.06; // A snapshot this late was held up on the way.
        private const double WarySeconds = 30; // After a stall, silence is taken for another.
        private const double LongestCoastSeconds = 0.3;

        // Under 1, so that an error in the pace cannot carry the clock away from the snapshots.
        private const double CoastingPace = 0.97;

        private uint _latestTick;
        private double _serverTime;
        private bool _isPlaying;
        private double _dueTick; // The latest, or while it coasts the one that should have come.
        private double _leadingTick;
        private double _secondsPerTick = 1 / 30.0;
        private double _secondsSinceSnapshot;
        private double _silentSeconds; // The same, less the frame in which it came.
        private double _secondsSinceStall = double.PositiveInfinity;

        /// <summary>For a player whose snapshots are held up, it may pass the latest.</summary>
        public double ShownTick { get; private set; }

        /// <summary>The first snapshot of a run of ticks is shown at once.</summary>
        public void Add(Snapshot snapshot, bool isFirst)
        {
            if (isFirst)
            {
                ShownTick = _leadingTick = _dueTick = snapshot.Tick;
            }
            else
            {
                // A player's match is live, so the server's clock gives its pace on any network.
                double gap = snapshot.Player != null
                    ? Math.Max(snapshot.ServerTime - _serverTime, 0)
                    : _secondsSinceSnapshot;
                if (_silentSeconds - gap > StallSeconds) _secondsSinceStall = 0;
                double observed = gap / Math.Max(snapshot.Tick - _latestTick, 1);
                if (gap < PauseSeconds) _secondsPerTick += 0.1 * (observed - _secondsPerTick);
            }
            _secondsSinceSnapshot = _silentSeconds = 0;
            (_latestTick, _serverTime) = (snapshot.Tick, snapshot.ServerTime);
            _isPlaying = snapshot.Player != null && !snapshot.Ended;
        }

        /// <summary>
        /// The leading tick chases the due one, and the shown tick chases that. So ticks that come
        /// in jerks are shown steadily, about three behind, at any speed and with no shared clock.
        /// </summary>
        public void Advance(double seconds, uint tickRate)
        {
            if (_secondsSinceSnapshot > 0) _silentSeconds += seconds;
            _secondsSinceSnapshot += seconds;
            _secondsSinceStall += seconds;
            // One lost packet holds up all that follow it, for longer than the three ticks in hand.
            bool coasts =
                _isPlaying && _secondsSinceStall < WarySeconds && _silentSeconds < PauseSeconds;
            double lastTick = _latestTick + (coasts ? LongestCoastSeconds * tickRate : 0);
            double coasted = _dueTick + CoastingPace * seconds / _secondsPerTick;
            _dueTick = Math.Clamp(coasted, _latestTick, lastTick);
            double share = Easing.Share(seconds, Math.Max(1.5 * _secondsPerTick, 0.03));
            _leadingTick += share * (_dueTick - _leadingTick);
            ShownTick += share * (_leadingTick - ShownTick);
            if (Math.Abs(_dueTick - ShownTick) < 1e-3) ShownTick = _dueTick;
        }
    }
}
