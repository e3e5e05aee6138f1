using System;
using System.Collections.Generic;
using Enfilade.V1;

namespace Enfilade.Decoding
{
    /// <summary>
    /// Turns each snapshot's differences into characters, and keeps the baselines.
    /// </summary>
    internal sealed class CompactRows
    {
        // Oldest first.
        private readonly List<Table> _tables = new();
        private readonly Stack<Table> _spares = new();
        private readonly Table _empty = new();

        /// <summary>In order of id.</summary>
        public ReadOnlySpan<CharacterState> Latest =>
            (_tables.Count > 0 ? _tables[^1] : _empty).Characters;

        public void Clear() => DropOldest(_tables.Count);

        public void Add(MatchInfo match, uint sequence, CompactCharacters compact)
        {
            int older = 0;
            while (older < _tables.Count && _tables[older].Sequence < compact.Baseline) older++;
            DropOldest(older); // The server never goes back to them.
            Table baseline = _empty;
            if (compact.Baseline != 0)
            {
                if (_tables.Count == 0 || _tables[0].Sequence != compact.Baseline)
                    throw EnfiladeException.Malformed("its baseline is unknown");
                baseline = _tables[0];
            }
            Table table = _spares.TryPop(out Table? spare) ? spare : new Table();
            table.Begin(sequence, baseline.Characters.Length + compact.Names.Count);
            Apply(match, baseline, compact, table);
            _tables.Add(table);
        }

        // The baseline, the listed rows and those who left are all in order of id: one pass does.
        private static void Apply(
            MatchInfo match, Table baseline, CompactCharacters compact, Table to)
        {
            int old = 0, left = 0, newcomers = 0, parts = 0, differences = 0;
            uint id = 0;
            for (int listed = 0; listed < compact.IdSteps.Count; listed++)
            {
                if (id + compact.IdSteps[listed] <= id)
                    throw EnfiladeException.Malformed("its ids do not rise");
                id += compact.IdSteps[listed];
                KeepUnchangedBelow(id);
                if (old < baseline.Characters.Length && baseline.Characters[old].Id == id)
                    to.AddCopy(baseline, old++);
                else
                    AddNewcomer();

                Span<int> columns = to.ColumnsOf(to.Characters.Length - 1);
                uint mask = compact.Masks.At(listed);
                for (int bit = 0; mask != 0; bit++, mask >>= 1)
                {
                    if ((mask & 1) == 0) continue;
                    int difference = compact.Differences.At(differences++);
                    if (bit < Row.Width) columns[bit] += difference; // A newer server has more.
                }
                new Row(columns).Expand(match, ref to.Characters[^1]);
            }
            KeepUnchangedBelow(long.MaxValue);

            void KeepUnchangedBelow(long limit)
            {
                var leftIds = compact.LeftIds;
                for (; old < baseline.Characters.Length; old++)
                {
                    uint oldId = baseline.Characters[old].Id;
                    if (oldId >= limit) return;
                    while (left < leftIds.Count && leftIds[left] < oldId) left++;
                    if (left == leftIds.Count || leftIds[left] != oldId) to.AddCopy(baseline, old);
                }
            }

            void AddNewcomer()
            {
                uint count =
                    newcomers < compact.PartCounts.Count ? compact.PartCounts[newcomers] : 0;
                if (count > compact.Parts.Count) throw EnfiladeException.Malformed("too few parts");
                string[] look = count == 0 ? Array.Empty<string>() : new string[count];
                for (int i = 0; i < count; i++)
                    look[i] = match.Parts.At((int)compact.Parts.At(parts++));
                string name = compact.Names.At(newcomers++);
                to.Add(new CharacterState { Id = id, Name = name, Parts = look });
            }
        }

        private void DropOldest(int count)
        {
            for (int i = 0; i < count; i++) _spares.Push(_tables[i]);
            _tables.RemoveRange(0, count);
        }

        /// <summary>The rows of one snapshot, both as whole numbers and as characters.</summary>
        private sealed class Table
        {
            private CharacterState[] _characters = Array.Empty<CharacterState>();
            private int[] _columns = Array.Empty<int>();
            private int _count;

            public uint Sequence { get; private set; }

            public Span<CharacterState> Characters => _characters.AsSpan(0, _count);

            public Span<int> ColumnsOf(int place) => _columns.AsSpan(place * Row.Width, Row.Width);

            public void Begin(uint sequence, int mostRows)
            {
                Sequence = sequence;
                _count = 0;
                if (mostRows <= _characters.Length) return;
                _characters = new CharacterState[2 * mostRows];
                _columns = new int[2 * mostRows * Row.Width];
            }

            /// <summary>With columns of zero.</summary>
            public void Add(in CharacterState character)
            {
                ColumnsOf(_count).Clear();
                _characters[_count++] = character;
            }

            public void AddCopy(Table from, int place)
            {
                from.ColumnsOf(place).CopyTo(ColumnsOf(_count));
                _characters[_count++] = from._characters[place];
            }
        }
    }
}
