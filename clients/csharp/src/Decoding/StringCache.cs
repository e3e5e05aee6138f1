using System;
using System.Collections.Generic;
using System.Text;

namespace Enfilade.Decoding
{
    /// <summary>Decodes UTF-8, and gives the same string each time for text that recurs.</summary>
    internal sealed class StringCache
    {
        private const int MostStrings = 16384;
        private const int LongestBytes = 256;

        private readonly Dictionary<int, string> _byHash = new();
        private readonly char[] _letters = new char[LongestBytes];

        public string Decode(ReadOnlySpan<byte> bytes)
        {
            if (bytes.IsEmpty) return "";
            if (bytes.Length > LongestBytes) return Encoding.UTF8.GetString(bytes);
            ReadOnlySpan<char> text = _letters.AsSpan(0, Encoding.UTF8.GetChars(bytes, _letters));
            var hasher = new HashCode();
            foreach (char letter in text) hasher.Add((int)letter);
            int hash = hasher.ToHashCode();
            if (_byHash.TryGetValue(hash, out string? known) && text.SequenceEqual(known.AsSpan()))
                return known;
            if (_byHash.Count == MostStrings) _byHash.Clear();
            return _byHash[hash] = text.ToString();
        }
    }
}
