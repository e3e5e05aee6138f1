using System;
using Enfilade.V1;
using Google.Protobuf;
using Google.Protobuf.Collections;

namespace Enfilade.Decoding
{
    /// <summary>Decodes the snapshots of one connection, reusing their memory.</summary>
    internal sealed class SnapshotReader
    {
        private readonly MessagePool _pool = new();
        private readonly CompactRows _rows = new();
        private readonly EffectExpander _effects;
        private readonly ModeFields _modeFields;
        private Snapshot _unfinished = new();

        public SnapshotReader()
        {
            _effects = new EffectExpander(_pool);
            _modeFields = new ModeFields(_pool);
        }

        /// <summary>The latest that is whole. Before the first, it is empty.</summary>
        public Snapshot Snapshot { get; private set; } = new();

        public ReadOnlySpan<CharacterState> Characters => _rows.Latest;

        /// <summary>Takes an encoded Snapshot, and says whether that completed one.</summary>
        public bool Add(MatchInfo match, ReadOnlySpan<byte> bytes)
        {
            if (!_unfinished.More) _pool.Clear(_unfinished);
            _unfinished.More = false;
            try
            {
                _pool.Merge(_unfinished, bytes);
            }
            catch (InvalidProtocolBufferException error)
            {
                throw EnfiladeException.Malformed(error.Message, error);
            }
            _modeFields.Note(bytes);
            if (_unfinished.More) return false;

            if (_unfinished.Round != Snapshot.Round) _rows.Clear();
            _rows.Add(match, _unfinished.Sequence,
                _unfinished.Compact ?? throw EnfiladeException.Malformed("it is not compact"));
            _modeFields.Restore(_unfinished);
            _effects.Expand(match, Characters, _unfinished);
            if (_unfinished.Player?.Character is { } own) FillText(own);
            if (_unfinished.Player is { } player && Snapshot.Player is { } before)
            {
                if (player.SameAmmunition) Move(before.Ammunition, player.Ammunition);
                if (player.SameGrenades) Move(before.Grenades, player.Grenades);
            }
            (Snapshot, _unfinished) = (_unfinished, Snapshot);
            return true;
        }

        // One at a time, as RepeatedField.Clear throws its array away.
        private static void Move<T>(RepeatedField<T> from, RepeatedField<T> to)
        {
            for (int i = 0; i < from.Count; i++) to.Add(from[i]);
            while (from.Count > 0) from.RemoveAt(from.Count - 1);
        }

        // The server leaves these out of the player's own state while its row has them.
        private void FillText(Character own)
        {
            int place = CharacterState.IndexOf(Characters, own.Id);
            if (place < 0) return;
            ref readonly CharacterState row = ref Characters[place];
            own.Name = row.Name;
            own.Faction = row.Faction;
            own.Archetype = row.Archetype.Name;
            own.Weapon = row.Weapon;
            own.Skill = row.Skill;
            own.Animation = row.Animation;
            for (int i = own.Parts.Count; i < row.Parts.Count; i++) own.Parts.Add(row.Parts[i]);
        }
    }
}
