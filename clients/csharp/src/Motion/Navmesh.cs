using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Enfilade.Decoding;
using Enfilade.V1;
using Google.Protobuf.Collections;

namespace Enfilade.Motion
{
    /// <summary>Slides a body along the ground, by the steps that docs/levels.md gives.</summary>
    internal sealed class Navmesh
    {
        private const float LongestSlideMeters = 0.4f;
        private const float GrazeMeters = 0.005f;
        private const float OverstepMeters = 0.001f;

        private readonly Polygon[] _polygons;
        private readonly RepeatedField<BlockerInfo> _blockers;
        private readonly HashSet<int> _shut = new();
        private readonly List<int> _queue = new();

        public Navmesh(GetLevelResponse level)
        {
            _polygons = level.Polygons.Select(message => new Polygon(message)).ToArray();
            _blockers = level.Blockers;
        }

        /// <summary>The polygons under these blockers can be left, but not entered.</summary>
        public void SetStanding(RepeatedField<uint> blockers)
        {
            _shut.Clear();
            for (int i = 0; i < blockers.Count; i++)
            {
                RepeatedField<uint> polygons = _blockers.At((int)blockers[i]).Polygons;
                for (int j = 0; j < polygons.Count; j++) _shut.Add((int)polygons[j]);
            }
        }

        public void Slide(ref Body body, Vector2 step)
        {
            int parts = (int)MathF.Ceiling(step.Length() / LongestSlideMeters);
            for (int i = 0; i < parts; i++) SlideOnce(ref body, step / parts);
        }

        private void SlideOnce(ref Body body, Vector2 step)
        {
            Vector2 start = Polygon.Plan(body.Position), target = start + step;
            Vector2 middle = start + step / 2;
            float length = step.Length(), leastGap = float.PositiveInfinity;
            _queue.Clear();
            _queue.Add(body.Polygon);
            for (int next = 0; next < _queue.Count; next++)
            {
                int index = _queue[next];
                if (index < 0 || index >= _polygons.Length) continue;
                Polygon polygon = _polygons[index];
                bool holds = polygon.Holds(target);
                Vector2 offer = holds ? target : polygon.NearestOnOutline(target);
                float gap = Vector2.Distance(offer, target);
                if (holds ||
                    (gap < leastGap && Vector2.Distance(offer, start) <= length + OverstepMeters))
                {
                    leastGap = gap;
                    body.Position = polygon.OnFloor(offer);
                    body.Polygon = index;
                }
                if (holds) return;
                QueueNeighbors(polygon, middle, length / 2 + GrazeMeters);
            }
        }

        private void QueueNeighbors(Polygon polygon, Vector2 middle, float reach)
        {
            for (int edge = 0; edge < polygon.Neighbors.Length; edge++)
            {
                int neighbor = polygon.Neighbors[edge];
                if (neighbor < 0 || _shut.Contains(neighbor) || _queue.Contains(neighbor)) continue;
                if (Vector2.Distance(polygon.NearestOnEdge(edge, middle), middle) <= reach)
                    _queue.Add(neighbor);
            }
        }
    }
}
