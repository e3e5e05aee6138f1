using System;
using System.Numerics;
using Enfilade.V1;

namespace Enfilade.Motion
{
    /// <summary>
    /// Dead reckoning. The server may hold a player's row of someone for a while, so that it stays
    /// as it was. This guesses where that character has got to, and later eases the error away.
    /// </summary>
    internal sealed class Reckoning
    {
        // After this a guess is worth no more than the row, and the character waits where it is.
        private const float LongestGuessSeconds = 1;
        private const double CorrectionSeconds = 0.15;

        // A larger error is a teleport, or someone long out of sight, and is put right at once.
        private const float LongestEasedMeters = 6;

        // Both are in order of id, and they swap with each snapshot.
        private Track[] _tracks = Array.Empty<Track>();
        private Track[] _before = Array.Empty<Track>();
        private int _count;

        public void Clear() => _count = 0;

        /// <summary>
        /// Moves a snapshot's characters to where they should be drawn. It is this many seconds of
        /// the match after the last.
        /// </summary>
        public void Follow(Snapshot snapshot, Span<CharacterState> characters, float seconds)
        {
            (_before, _tracks) = (_tracks, _before);
            if (characters.Length > _tracks.Length) _tracks = new Track[2 * characters.Length];
            float kept = 1 - (float)Easing.Share(seconds, CorrectionSeconds);
            int old = 0;
            for (int place = 0; place < characters.Length; place++)
            {
                ref CharacterState row = ref characters[place];
                while (old < _count && _before[old].Id < row.Id) old++;
                var track = new Track { Id = row.Id, Told = row.Position };
                if (old < _count && _before[old].Id == row.Id)
                    track.GoOnFrom(_before[old], row, snapshot, seconds);
                track.Error *= kept;
                track.Turn *= kept;
                track.Place(ref row);
                _tracks[place] = track;
            }
            _count = characters.Length;
        }

        private static bool HasSpawned(Snapshot snapshot, string name)
        {
            for (int i = 0; i < snapshot.Events.Count; i++)
            {
                Event each = snapshot.Events[i];
                if (each.Spawned != null && each.Actor == name) return true;
            }
            return false;
        }

        // One tick's step up a kerb would otherwise become a flight.
        private static Vector3 Flat(Vector3 velocity) => new(velocity.X, 0, velocity.Z);

        private struct Track
        {
            public uint Id;
            public Vector3 Told; // The position in its row.
            public float HeldSeconds; // How long the row has had that.
            public Vector3 Error; // From where the row leads to where it is drawn. It dies away.
            public float Turn; // The same for its facing.
            private Vector3 _drawn;
            private float _drawnFacing;

            public void GoOnFrom(in Track old, in CharacterState row, Snapshot news, float seconds)
            {
                bool isHeld = Told == old.Told;
                if (!isHeld && HasSpawned(news, row.Name)) return;
                HeldSeconds = isHeld ? old.HeldSeconds + seconds : 0;
                (Error, Turn) = (old.Error, old.Turn);
                if (isHeld || old.HeldSeconds == 0) return;
                // It goes on from where it was drawn, at its new velocity.
                Error = old._drawn + Flat(row.Velocity) * seconds - Told;
                Turn = Easing.Turn(row.Facing, old._drawnFacing);
                if (Error.Length() > LongestEasedMeters) (Error, Turn) = (default, 0);
            }

            public void Place(ref CharacterState row)
            {
                Vector3 guess = Flat(row.Velocity) * Math.Min(HeldSeconds, LongestGuessSeconds);
                row.Position = _drawn = Told + guess + Error;
                row.Facing = _drawnFacing = row.Facing + Turn;
                if (HeldSeconds >= LongestGuessSeconds) row.Velocity = default;
            }
        }
    }
}
