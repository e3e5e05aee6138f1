using System;
using Google.Protobuf;

namespace Enfilade.Decoding
{
    /// <summary>One field of an encoded message, found but not decoded.</summary>
    internal readonly ref struct WireField
    {
        private WireField(uint tag, ReadOnlySpan<byte> whole, int headerLength)
        {
            Number = WireFormat.GetTagFieldNumber(tag);
            HasLength = WireFormat.GetTagWireType(tag) == WireFormat.WireType.LengthDelimited;
            Whole = whole;
            Content = whole.Slice(headerLength);
        }

        public int Number { get; }

        /// <summary>Whether it is laid out as a string, a message or a packed list is.</summary>
        public bool HasLength { get; }

        /// <summary>With its tag, so that it is a message by itself.</summary>
        public ReadOnlySpan<byte> Whole { get; }

        /// <summary>Without its tag and its length.</summary>
        public ReadOnlySpan<byte> Content { get; }

        /// <summary>The field that these bytes begin with.</summary>
        public static WireField First(ReadOnlySpan<byte> bytes)
        {
            int place = 0;
            uint tag = (uint)ReadVarint(bytes, ref place);
            int headerLength = place;
            ulong rest = 0;
            switch (WireFormat.GetTagWireType(tag))
            {
                case WireFormat.WireType.Varint:
                    ReadVarint(bytes, ref place);
                    break;
                case WireFormat.WireType.Fixed32:
                    rest = sizeof(float);
                    break;
                case WireFormat.WireType.Fixed64:
                    rest = sizeof(double);
                    break;
                case WireFormat.WireType.LengthDelimited:
                    rest = ReadVarint(bytes, ref place);
                    headerLength = place;
                    break;
                default:
                    throw EnfiladeException.Malformed("a field has an unknown layout");
            }
            if (rest > (ulong)(bytes.Length - place))
                throw EnfiladeException.Malformed("a field is cut short");
            return new WireField(tag, bytes.Slice(0, place + (int)rest), headerLength);
        }

        private static ulong ReadVarint(ReadOnlySpan<byte> bytes, ref int place)
        {
            ulong value = 0;
            for (int shift = 0; shift < 64 && place < bytes.Length; shift += 7)
            {
                value |= (ulong)(bytes[place] & 0x7F) << shift;
                if (bytes[place++] < 0x80) return value;
            }
            throw EnfiladeException.Malformed("a number has no end");
        }
    }
}
