using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Enfilade.V1;

namespace Enfilade.Motion
{
    /// <summary>
    /// A convex piece of the navmesh. A Vector2 here is (x, z), a point on the plan.
    /// </summary>
    internal sealed class Polygon
    {
        private readonly Vector2[] _corners;
        private readonly Vector2 _min;
        private readonly Vector2 _max;
        private readonly float _levelHeight;
        private readonly Vector3[] _heightTriangles;

        public Polygon(NavPolygon message)
        {
            if (message.Neighbors.Count < 3 ||
                message.Corners.Count != 3 * message.Neighbors.Count ||
                message.HeightTriangles.Count % 9 != 0)
                throw EnfiladeException.Malformed("a polygon's lists do not match");
            _corners = Points(message.Corners).Select(Plan).ToArray();
            _min = _corners.Aggregate(Vector2.Min);
            _max = _corners.Aggregate(Vector2.Max);
            _levelHeight = message.Corners[1];
            _heightTriangles = Points(message.HeightTriangles).ToArray();
            Neighbors = message.Neighbors.ToArray();
        }

        /// <summary>For each edge, the polygon beyond it, or -1 for a wall.</summary>
        public int[] Neighbors { get; }

        public static Vector2 Plan(Vector3 point) => new(point.X, point.Z);

        public bool Holds(Vector2 point)
        {
            if (point.X < _min.X || point.X > _max.X || point.Y < _min.Y || point.Y > _max.Y)
                return false;
            for (int edge = 0; edge < _corners.Length; edge++)
            {
                if (TwiceArea(_corners[edge], EndOf(edge), point) < 0) return false;
            }
            return true;
        }

        public Vector2 NearestOnEdge(int edge, Vector2 point)
        {
            Vector2 start = _corners[edge], line = EndOf(edge) - start;
            float along = Vector2.Dot(point - start, line);
            return along > 0 ? start + line * Math.Min(along / line.LengthSquared(), 1) : start;
        }

        public Vector2 NearestOnOutline(Vector2 point)
        {
            Vector2 nearest = NearestOnEdge(0, point);
            for (int edge = 1; edge < _corners.Length; edge++)
            {
                Vector2 offer = NearestOnEdge(edge, point);
                if (Vector2.DistanceSquared(offer, point) < Vector2.DistanceSquared(nearest, point))
                    nearest = offer;
            }
            return nearest;
        }

        /// <summary>
        /// Puts a point on the triangle under it or, just outside them all, the nearest.
        /// </summary>
        public Vector3 OnFloor(Vector2 point)
        {
            float height = _levelHeight, bestMargin = float.NegativeInfinity;
            for (int i = 0; i < _heightTriangles.Length && bestMargin < 0; i += 3)
            {
                Vector3 a = _heightTriangles[i];
                Vector3 b = _heightTriangles[i + 1];
                Vector3 c = _heightTriangles[i + 2];
                var weights = new Vector3(TwiceArea(point, Plan(b), Plan(c)),
                    TwiceArea(point, Plan(c), Plan(a)), TwiceArea(point, Plan(a), Plan(b)));
                float area = Vector3.Dot(weights, Vector3.One);
                float margin = Math.Min(weights.X, Math.Min(weights.Y, weights.Z)) / area;
                if (area <= 0 || margin <= bestMargin) continue;
                bestMargin = margin;
                weights = Vector3.Max(weights, Vector3.Zero);
                height = Vector3.Dot(weights, new Vector3(a.Y, b.Y, c.Y)) /
                    Vector3.Dot(weights, Vector3.One);
            }
            return new Vector3(point.X, height, point.Y);
        }

        private static IEnumerable<Vector3> Points(IList<float> numbers)
        {
            for (int i = 0; i < numbers.Count; i += 3)
                yield return new Vector3(numbers[i], numbers[i + 1], numbers[i + 2]);
        }

        // It is negative if `b` is outside the edge from `origin` to `a`.
        private static float TwiceArea(Vector2 origin, Vector2 a, Vector2 b) =>
            (a.X - origin.X) * (b.Y - origin.Y) - (a.Y - origin.Y) * (b.X - origin.X);

        private Vector2 EndOf(int edge) => _corners[(edge + 1) % _corners.Length];
    }
}
