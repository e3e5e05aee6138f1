using System;
using System.Collections.Generic;
using System.Numerics;
using Enfilade.V1;

namespace Enfilade.Motion
{
    /// <summary>Keeps the last few snapshots' characters, and shows a moment between two.</summary>
    internal sealed class Interpolation
    {
        private const int MostFrames = 32;
        private const float LeapMetersPerTick = 2; // Faster is a respawn, shown at once.

        // Oldest first. The shown tick lies between the first two.
        private readonly List<Frame> _frames = new();
        private readonly Stack<Frame> _spares = new();
        private readonly Frame _shown = new();
        private readonly TickClock _clock = new();
        private readonly Reckoning _reckoning = new();
        private uint _tickRate;

        public double ShownTick => _clock.ShownTick;

        public ReadOnlySpan<CharacterState> Shown => _shown.Characters;

        /// <summary>The next frame will be shown at once, with no glide to it.</summary>
        public void Clear()
        {
            while (_frames.Count > 0) DropOldest();
            _reckoning.Clear();
        }

        public void Add(Snapshot snapshot, ReadOnlySpan<CharacterState> characters, uint tickRate)
        {
            _tickRate = tickRate;
            if (_frames.Count > 0 && snapshot.Tick < _frames[^1].Tick) Clear();
            _clock.Add(snapshot, isFirst: _frames.Count == 0);
            uint ticks = _frames.Count > 0 ? snapshot.Tick - _frames[^1].Tick : 0;
            if (_frames.Count == MostFrames) DropOldest();
            Frame frame = _spares.TryPop(out Frame? spare) ? spare : new Frame();
            frame.Set(snapshot.Tick, characters);
            // Only a player's rows are ever held.
            if (snapshot.Player != null)
                _reckoning.Follow(snapshot, frame.Characters, (float)ticks / tickRate);
            _frames.Add(frame);
        }

        public void Advance(double seconds)
        {
            if (_frames.Count == 0) return;
            _clock.Advance(seconds, _tickRate);
            while (_frames.Count > 1 && _frames[1].Tick <= ShownTick) DropOldest();
            if (_frames.Count > 1) Blend(_frames[0], _frames[1]);
            else GoBeyond(_frames[0]);
        }

        private void GoBeyond(Frame latest)
        {
            float seconds = (float)Math.Max(ShownTick - latest.Tick, 0) / _tickRate;
            _shown.Set(latest.Tick, latest.Characters);
            foreach (ref CharacterState each in _shown.Characters)
                each.Position += new Vector3(each.Velocity.X, 0, each.Velocity.Z) * seconds;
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
