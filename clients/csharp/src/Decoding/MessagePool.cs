using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Google.Protobuf;
using Google.Protobuf.Reflection;

namespace Enfilade.Decoding
{
    /// <summary>
    /// Parses into messages, lists and strings that have been used before. Protobuf's own parser
    /// makes them all anew, which is kilobytes of garbage for each snapshot. This one goes by the
    /// descriptors, so it needs no change when the schema grows.
    /// </summary>
    internal sealed class MessagePool
    {
        private readonly Dictionary<MessageDescriptor, Kind> _kinds = new();
        private readonly StringCache _strings = new();

        /// <summary>
        /// An empty message, which returns to the pool when its parent is cleared.
        /// </summary>
        public IMessage Take(MessageDescriptor type) =>
            KindOf(type).Spares.TryPop(out IMessage? spare)
                ? spare
                : (IMessage)Activator.CreateInstance(type.ClrType);

        /// <summary>Empties a message, and keeps the messages that were in it.</summary>
        public void Clear(IMessage message)
        {
            Kind kind = KindOf(message.Descriptor);
            foreach (FieldDescriptor field in kind.FieldsOutsideOneofs) Clear(message, field);
            foreach (OneofDescriptor oneof in kind.Oneofs)
            {
                if (oneof.Accessor.GetCaseFieldDescriptor(message) is { } field)
                    Clear(message, field);
            }
        }

        /// <summary>Does as MergeFrom does, but drops unknown fields.</summary>
        public void Merge(IMessage message, ReadOnlySpan<byte> bytes)
        {
            while (!bytes.IsEmpty)
            {
                var wire = WireField.First(bytes);
                bytes = bytes.Slice(wire.Whole.Length);
                if (message.Descriptor.FindFieldByNumber(wire.Number) is not { } field) continue;
                if (wire.HasLength && field.FieldType == FieldType.String)
                    Store(message, field, _strings.Decode(wire.Content));
                else if (wire.HasLength && HoldsMessages(field))
                    Merge(ChildToFill(message, field), wire.Content);
                else
                    message.MergeFrom(wire.Whole);
            }
        }

        private static bool HoldsMessages(FieldDescriptor field) =>
            field.FieldType == FieldType.Message && !field.IsMap;

        private static void Store(IMessage message, FieldDescriptor field, object value)
        {
            if (field.IsRepeated) ((IList)field.Accessor.GetValue(message)).Add(value);
            else field.Accessor.SetValue(message, value);
        }

        private IMessage ChildToFill(IMessage message, FieldDescriptor field)
        {
            if (!field.IsRepeated && field.Accessor.GetValue(message) is IMessage begun)
                return begun;
            IMessage child = Take(field.MessageType);
            Store(message, field, child);
            return child;
        }

        private void Clear(IMessage message, FieldDescriptor field)
        {
            bool holdsMessages = HoldsMessages(field);
            if (field.IsRepeated && !field.IsMap)
            {
                // One at a time, as RepeatedField.Clear throws its array away.
                var list = (IList)field.Accessor.GetValue(message);
                for (int i = list.Count - 1; i >= 0; i--)
                {
                    if (holdsMessages) Keep((IMessage)list[i]);
                    list.RemoveAt(i);
                }
                return;
            }
            if (holdsMessages && field.Accessor.GetValue(message) is IMessage child) Keep(child);
            field.Accessor.Clear(message);
        }

        private void Keep(IMessage message)
        {
            Clear(message);
            KindOf(message.Descriptor).Spares.Push(message);
        }

        private Kind KindOf(MessageDescriptor type)
        {
            if (!_kinds.TryGetValue(type, out Kind? kind)) _kinds[type] = kind = new Kind(type);
            return kind;
        }

        private sealed class Kind
        {
            public Kind(MessageDescriptor type)
            {
                FieldsOutsideOneofs = type.Fields.InDeclarationOrder()
                    .Where(field => field.RealContainingOneof == null).ToArray();
                Oneofs = type.Oneofs.Where(oneof => !oneof.IsSynthetic).ToArray();
            }

            public FieldDescriptor[] FieldsOutsideOneofs { get; }
            public OneofDescriptor[] Oneofs { get; }
            public Stack<IMessage> Spares { get; } = new();
        }
    }
}
