using System.Numerics;
using Enfilade.V1;

namespace Enfilade
{
    /// <summary>Between the protocol's points and those that can be added and scaled.</summary>
    public static class Vectors
    {
        /// <summary>An unset point is zero.</summary>
        public static Vector3 ToVector(this Vec3? point) =>
            point == null ? default : new Vector3((float)point.X, (float)point.Y, (float)point.Z);

        /// <summary>Overwrites a point, so that one message can serve every frame.</summary>
        public static Vec3 Set(this Vec3 point, Vector3 value)
        {
            (point.X, point.Y, point.Z) = (value.X, value.Y, value.Z);
            return point;
        }
    }

    /// <summary>
    /// Unity's axes, as its glTF importers lay a level out. Each function is its own inverse, so it
    /// converts in both directions.
    /// </summary>
    public static class UnityAxes
    {
        /// <summary>A position, a velocity or a move.</summary>
        public static Vector3 Vector(Vector3 vector) => new(-vector.X, vector.Y, vector.Z);

        /// <summary>Between a facing and <c>eulerAngles.y</c>.</summary>
        public static float Yaw(float degrees) => -degrees;

        /// <summary>Between a pitch and <c>eulerAngles.x</c>, which may be from 0 to 360.</summary>
        public static float Pitch(float degrees) => Motion.Easing.Turn(degrees, 0);
    }

    /// <summary>
    /// Godot has Enfilade's axes: positions, pitches and the yaw of a model that looks along +Z
    /// need no change. Only a camera differs, as it looks along -Z.
    /// </summary>
    public static class GodotAxes
    {
        /// <summary>Between a facing and a camera's <c>RotationDegrees.Y</c>, both ways.</summary>
        public static float CameraYaw(float degrees) => Motion.Easing.Turn(180, degrees);
    }
}
