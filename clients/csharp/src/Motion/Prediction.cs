using System.Collections.Generic;
using System.Numerics;
using Enfilade.Decoding;
using Enfilade.V1;

namespace Enfilade.Motion
{
    /// <summary>Moves the player's body at once, and corrects it by each snapshot.</summary>
    internal sealed class Prediction
    {
        private const int MostUnconfirmed = 128;
        private const double CorrectionSeconds = 0.1;
        private const float LongestEasedMeters = 2; // More is a respawn, and is shown at once.

        private readonly Navmesh _navmesh;
        private readonly Queue<Stride> _unconfirmed = new();
        private readonly StandIns _standIns = new();
        private ArchetypeInfo _archetype = new();
        private uint _tickRate;
        private bool _obeysInputs;
        private Body _body;
        private Vector3 _tickAgo;
        private Vector3 _shownOffset; // What is left of past corrections.

        public Prediction(Navmesh navmesh, MatchInfo match, PlayerState state, uint tick)
        {
            _navmesh = navmesh;
            _body = new Body(state);
            _tickAgo = _body.Position;
            Reconcile(match, state, tick);
        }

        public Body Body => _body;

        public float EyeHeight =>
            _archetype.EyeShare * (_body.IsCrouching ? _archetype.CrouchHeight : _archetype.Height);

        public void Apply(PlayerInput input)
        {
            var stride = new Stride(input);
            if (_unconfirmed.Count == MostUnconfirmed) _unconfirmed.Dequeue();
            _unconfirmed.Enqueue(stride);
            _tickAgo = _body.Position;
            Move(stride);
        }

        /// <summary>
        /// Starts again from the server's state at a tick, with the inputs that it has yet to
        /// apply. Gives the metres by which that moved the body.
        /// </summary>
        public float Reconcile(MatchInfo match, PlayerState state, uint tick)
        {
            _archetype = match.Archetypes.At((int)state.Character.ArchetypeIndex);
            _tickRate = match.TickRate;
            _obeysInputs = state.Character.Health > 0 && state.Character.Action is not
                (Action.Vault or Action.Jump or Action.Drop or Action.Climb or Action.Ladder);
            while (_unconfirmed.TryPeek(out Stride oldest) && oldest.Sequence <= state.LastInput)
                _unconfirmed.Dequeue();

            Vector3 guess = _body.Position;
            _body = new Body(state);
            int covered = _standIns.Count(tick, state.LastInput, _unconfirmed.Count, _tickRate);
            foreach (Stride stride in _unconfirmed)
            {
                // The server never repeats a roll, so an input with one is always replayed.
                if (--covered < 0 || stride.Rolls) Move(stride);
            }
            Vector3 correction = _body.Position - guess;
            float meters = correction.Length();
            _tickAgo += correction;
            _shownOffset = meters > LongestEasedMeters ? default : _shownOffset - correction;
            return meters;
        }

        /// <summary>Where to draw the feet, after a frame that ends this far into a tick.</summary>
        public Vector3 Show(double frameSeconds, float shareOfTick)
        {
            _shownOffset *= 1 - (float)Easing.Share(frameSeconds, CorrectionSeconds);
            return Vector3.Lerp(_tickAgo, _body.Position, shareOfTick) + _shownOffset;
        }

        private void Move(in Stride stride)
        {
            if (_obeysInputs) stride.Move(ref _body, _navmesh, _archetype, _tickRate);
        }
    }
}
