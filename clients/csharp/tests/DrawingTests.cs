using System.Numerics;
using Enfilade.Motion;
using Enfilade.V1;

namespace Enfilade.Tests
{
    /// <summary>What an engine is given to draw.</summary>
    internal static class DrawingTests
    {
        private const float Radians = System.MathF.PI / 180;

        public static void JerkySnapshotsAreShownSteadily()
        {
            var interpolation = new Interpolation();
            float last = 0;
            uint tick = 0;
            for (int frame = 0; frame < 300; frame++)
            {
                // At 60 frames a second, two ticks come together in every fourth frame.
                for (int i = 0; i < 2 && frame % 4 == 0; i++)
                    interpolation.Add(new Snapshot { Tick = ++tick }, One(0.2f * tick, 0), 30);
                interpolation.Advance(1 / 60.0);
                float x = interpolation.Shown[0].Position.X;
                if (frame > 60) Expect.Near(x - last, 0.1, 0.02);
                last = x;
            }
            Expect.Near(tick - interpolation.ShownTick, 2.5, 1.5);
        }

        public static void ATurnTakesTheShortWayAndARespawnIsNoDash()
        {
            CharacterState turning = Between(One(0, facing: 350), One(1, facing: 10));
            Expect.That(turning.Facing is > 350 and < 370, $"{turning.Facing} would be near north");
            Expect.That(turning.Position.X is > 0 and < 1, "it would be on its way");
            Expect.Equal(Between(One(0, 0), One(50, 0)).Position.X, 50);
        }

        // Both engines turn a view by its pitch about X, and then by its yaw about Y.
        public static void EachEnginesCameraLooksWhereThePlayerDoes()
        {
            const float Facing = 70, Pitch = 20;
            Vector3 view = Turned(Vector3.UnitZ, Facing, -Pitch);
            Expect.That(view.X > view.Z && view.Z > 0 && view.Y > 0, "it would look up, near +X");
            Expect.Near(Turned(Vector3.UnitZ, UnityAxes.Yaw(Facing), UnityAxes.Pitch(Pitch)),
                UnityAxes.Vector(view), 1e-5);
            Expect.Near(Turned(-Vector3.UnitZ, GodotAxes.CameraYaw(Facing), Pitch), view, 1e-5);
            Expect.Near(UnityAxes.Pitch(340), Pitch, 1e-5);
            Expect.Near(GodotAxes.CameraYaw(GodotAxes.CameraYaw(Facing)), Facing, 1e-5);
        }

        private static Vector3 Turned(Vector3 ahead, float yaw, float pitch) => Vector3.Transform(
            ahead, Quaternion.CreateFromYawPitchRoll(yaw * Radians, pitch * Radians, 0));

        private static CharacterState[] One(float x, float facing) =>
            new[] { new CharacterState { Id = 1, Position = new(x, 0, 0), Facing = facing } };

        private static CharacterState Between(CharacterState[] before, CharacterState[] after)
        {
            var interpolation = new Interpolation();
            interpolation.Add(new Snapshot { Tick = 1 }, before, 30);
            interpolation.Add(new Snapshot { Tick = 2 }, after, 30);
            interpolation.Advance(0.05);
            return interpolation.Shown[0];
        }
    }
}
