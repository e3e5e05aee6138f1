using Google.Protobuf.Collections;

namespace Enfilade.Decoding
{
    /// <summary>Looks in a message's lists at places that the server gave.</summary>
    internal static class Tables
    {
        public static T At<T>(this RepeatedField<T> list, int place) =>
            place >= 0 && place < list.Count
                ? list[place]
                : throw EnfiladeException.Malformed($"a list of {list.Count} has no entry {place}");

        /// <summary>For tables that are counted from 1, where 0 is none.</summary>
        public static T? Numbered<T>(this RepeatedField<T> list, int number) where T : class =>
            number == 0 ? null : list.At(number - 1);
    }
}
