using System;
using System.Collections.Generic;

namespace Enfilade.Net
{
    /// <summary>
    /// Encoded messages end to end, in memory that is kept when they are cleared.
    /// </summary>
    internal sealed class MessageBuffer
    {
        private readonly List<int> _ends = new();
        private byte[] _bytes = new byte[4096];
        private int _length;

        /// <summary>How many messages are whole.</summary>
        public int Count => _ends.Count;

        /// <summary>The bytes so far of the message that is being written.</summary>
        public int UnfinishedLength => _length - StartOf(Count);

        public ArraySegment<byte> this[int index] =>
            new(_bytes, StartOf(index), _ends[index] - StartOf(index));

        /// <summary>Lengthens the message that is being written, and gives the new bytes.</summary>
        public Span<byte> Extend(int length)
        {
            if (_length + length > _bytes.Length) Array.Resize(ref _bytes, 2 * (_length + length));
            _length += length;
            return _bytes.AsSpan(_length - length, length);
        }

        /// <summary>Ends the message that is being written, unless it is empty.</summary>
        public void Finish()
        {
            if (UnfinishedLength > 0) _ends.Add(_length);
        }

        public void Clear()
        {
            _ends.Clear();
            _length = 0;
        }

        private int StartOf(int index) => index == 0 ? 0 : _ends[index - 1];
    }
}
