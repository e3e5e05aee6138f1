using System;
using System.Numerics;
using Enfilade.V1;

namespace Enfilade.Motion
{
    /// <summary>The part of an input that moves a body, and the rule by which it does.</summary>
    internal readonly struct Stride
    {
        // A shorter move gives a roll no direction.
        private const float LeastMove = 1e-6f;

        private readonly Vector2 _move;
        private readonly float _facing;
        private readonly bool _roll;
        private readonly bool _crouch;
        private readonly bool _aim;
        private readonly bool _sprint;

        public Stride(PlayerInput input)
        {
            Sequence = input.Sequence;
            _move = new Vector2(input.MoveX, input.MoveZ);
            _facing = input.Facing;
            (_roll, _crouch, _aim, _sprint) = (input.Roll, input.Crouch, input.Aim, input.Sprint);
        }

        public uint Sequence { get; }

        public bool Rolls => _roll;

        /// <summary>One tick of the movement rule in docs/protocol.md.</summary>
        public void Move(ref Body body, Navmesh navmesh, ArchetypeInfo archetype, uint tickRate)
        {
            float length = _move.Length();
            if (body.RollTimer > 0) body.RollTimer--;
            if (_roll && body.RollTimer == 0)
            {
                float radians = _facing * MathF.PI / 180;
                body.RollTimer = 2 * archetype.RollTicks;
                body.RollDirection = length > LeastMove
                    ? _move / length
                    : new Vector2(MathF.Sin(radians), MathF.Cos(radians));
            }
            bool isRolling = body.RollTimer > archetype.RollTicks;
            Vector2 velocity = isRolling
                ? body.RollDirection * archetype.RollSpeed
                : _move / Math.Max(length, 1) * SpeedOf(archetype);
            navmesh.Slide(ref body, velocity / tickRate);
            body.IsCrouching = isRolling || _crouch;
        }

        private float SpeedOf(ArchetypeInfo archetype)
        {
            if (_crouch) return archetype.CrouchSpeed;
            if (_aim) return archetype.WalkSpeed;
            return _sprint ? archetype.SprintSpeed : archetype.RunSpeed;
        }
    }
}
