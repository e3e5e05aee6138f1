using System;
using System.Buffers;
using System.Collections.Generic;
using Enfilade.V1;

namespace Enfilade.Decoding
{
    /// <summary>
    /// Puts back the mode, the objectives and the scoreboard, which the server leaves out while
    /// they are as in the baseline. They are kept encoded, since a snapshot's messages are reused.
    /// </summary>
    internal sealed class ModeFields
    {
        private readonly MessagePool _pool;

        // Oldest first.
        private readonly List<(uint Sequence, ArrayBufferWriter<byte> Fields)> _baselines = new();
        private readonly Stack<ArrayBufferWriter<byte>> _spares = new();
        private ArrayBufferWriter<byte> _unfinished = new();

        public ModeFields(MessagePool pool) => _pool = pool;

        /// <summary>Takes those that an encoded snapshot, or a part of one, has itself.</summary>
        public void Note(ReadOnlySpan<byte> bytes)
        {
            while (!bytes.IsEmpty)
            {
                var field = WireField.First(bytes);
                bytes = bytes.Slice(field.Whole.Length);
                bool isKept = field.Number is Snapshot.ModeFieldNumber or
                    Snapshot.ObjectivesFieldNumber or Snapshot.ScoreboardFieldNumber;
                if (isKept) _unfinished.Write(field.Whole);
            }
        }

        /// <summary>Completes the snapshot whose parts were noted.</summary>
        public void Restore(Snapshot snapshot)
        {
            uint baseline = snapshot.Compact.Baseline;
            while (_baselines.Count > 0 && _baselines[0].Sequence < baseline)
            {
                _spares.Push(_baselines[0].Fields);
                _baselines.RemoveAt(0);
            }
            if (baseline != 0) CopyUnchanged(_baselines[0].Fields.WrittenSpan, snapshot);
            _baselines.Add((snapshot.Sequence, _unfinished));
            _unfinished = _spares.Count > 0 ? _spares.Pop() : new();
            _unfinished.Clear();
        }

        private void CopyUnchanged(ReadOnlySpan<byte> bytes, Snapshot to)
        {
            while (!bytes.IsEmpty)
            {
                var field = WireField.First(bytes);
                bytes = bytes.Slice(field.Whole.Length);
                bool isSame = field.Number switch
                {
                    Snapshot.ModeFieldNumber => to.SameMode,
                    Snapshot.ObjectivesFieldNumber => to.SameObjectives,
                    _ => to.SameScoreboard,
                };
                if (!isSame) continue;
                _pool.Merge(to, field.Whole);
                _unfinished.Write(field.Whole);
            }
        }
    }
}
