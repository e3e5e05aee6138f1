using System;
using System.Collections.Generic;
using System.Numerics;

namespace Enfilade.Motion
{
    /// <summary>Keeps the last few snapshots' characters, and shows a moment between two.</summary>
    internal sealed class Interpolation
    {
        private const int MostFrames = 32;
        private const double PauseSeconds = 0.4; // A longer gap says nothing of the pace.
        private const float LeapMetersPerTick = 2; // Faster is a respawn, shown at once.

        // Oldest first. The shown tick lies between the first two.
        private readonly List<Frame> _frames = new();
        private readonly Stack<Frame> _spares = new();
        private readonly Frame _shown = new();
        private double _leadingTick;
        private double _secondsPerTick = 1 / 30.0;
        private double _secondsSinceFrame;

        public double ShownTick { get; private set; }

        public ReadOnlySpan<CharacterState> Shown => _shown.Characters;

        /// <summary>The next frame will be shown at once, with no glide to it.</summary>
        public void Clear()
        {
            while (_frames.Count > 0) DropOldest();
        }

        public void Add(uint tick, ReadOnlySpan<CharacterState> characters)
        {
            if (_frames.Count > 0 && tick < _frames[^1].Tick) Clear();
            if (_frames.Count == 0)
            {
                ShownTick = _leadingTick = tick;
            }
            else if (_secondsSinceFrame < PauseSeconds)
            {
                double observed = _secondsSinceFrame / Math.Max(tick - _frames[^1].Tick, 1);
                _secondsPerTick += 0.1 * (observed - _secondsPerTick);
            }
            _secondsSinceFrame = 0;
            if (_frames.Count == MostFrames) DropOldest();
            Frame frame = _spares.TryPop(out Frame? spare) ? spare : new Frame();
            frame.Set(tick, characters);
            _frames.Add(frame);
        }

        /// <summary>
        /// The leading tick chases the latest, and the shown tick chases that. So ticks that arrive
        /// in jerks are shown steadily, about three behind, at any speed and with no shared clock.
        /// </summary>
        public void Advance(double seconds)
        {
            if (_frames.Count == 0) return;
            _secondsSinceFrame += seconds;
            uint latest = _frames[^1].Tick;
            double share = Easing.Share(seconds, Math.Max(1.5 * _secondsPerTick, 0.03));
            _leadingTick += share * (latest - _leadingTick);
            ShownTick += share * (_leadingTick - ShownTick);
            if (latest - ShownTick < 1e-3) ShownTick = latest;
            while (_frames.Count > 1 && _frames[1].Tick <= ShownTick) DropOldest();
            Blend(_frames[0], _frames[Math.Min(1, _frames.Count - 1)]);
        }

        private void Blend(Frame before, Frame after)
        {
            uint ticks = Math.Max(after.Tick - before.Tick, 1);
            float share = (float)Math.Clamp((ShownTick - before.Tick) / ticks, 0, 1);
            _shown.Set(after.Tick, after.Characters);
            foreach (ref CharacterState to in _shown.Characters)
            {
                int place = CharacterState.IndexOf(before.Characters, to.Id);
                if (place < 0) continue;
                ref CharacterState from = ref before.Characters[place];
                if (Vector3.Distance(from.Position, to.Position) > LeapMetersPerTick * ticks)
                    continue;
                to.Position = Vector3.Lerp(from.Position, to.Position, share);
                to.Velocity = Vector3.Lerp(from.Velocity, to.Velocity, share);
                to.Facing = from.Facing + share * Easing.Turn(from.Facing, to.Facing);
                to.Pitch = from.Pitch + share * (to.Pitch - from.Pitch);
            }
        }

        private void DropOldest()
        {
            _spares.Push(_frames[0]);
            _frames.RemoveAt(0);
        }

        private sealed class Frame
        {
            private CharacterState[] _characters = Array.Empty<CharacterState>();
            private int _count;

            public uint Tick { get; private set; }

            public Span<CharacterState> Characters => _characters.AsSpan(0, _count);

            public void Set(uint tick, ReadOnlySpan<CharacterState> characters)
            {
                Tick = tick;
                _count = characters.Length;
                if (_count > _characters.Length) _characters = new CharacterState[2 * _count];
                characters.CopyTo(_characters);
            }
        }
    }
}
