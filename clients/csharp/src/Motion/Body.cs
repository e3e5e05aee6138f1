using System.Numerics;
using Enfilade.V1;

namespace Enfilade.Motion
{
    /// <summary>All of a player that the movement rule reads and changes.</summary>
    internal struct Body
    {
        public Vector3 Position;
        public int Polygon;
        public bool IsCrouching;
        public uint RollTimer;
        public Vector2 RollDirection;

        public Body(PlayerState state)
        {
            Position = state.Character.Position.ToVector();
            Polygon = (int)state.Polygon;
            IsCrouching = state.Character.Stance == Stance.Crouching;
            RollTimer = state.RollTimer;
            RollDirection = Motion.Polygon.Plan(state.RollDirection.ToVector());
        }
    }
}
