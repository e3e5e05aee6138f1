using System;

namespace Enfilade.Motion
{
    /// <summary>The arithmetic of smoothing.</summary>
    internal static class Easing
    {
        /// <summary>How much of a gap closes in this time, the same at any frame rate.</summary>
        public static double Share(double seconds, double timeConstant) =>
            1 - Math.Exp(-seconds / timeConstant);

        /// <summary>The shorter turn between two angles, from -180 to 180 degrees.</summary>
        public static float Turn(float from, float to) => MathF.IEEERemainder(to - from, 360);
    }
}
