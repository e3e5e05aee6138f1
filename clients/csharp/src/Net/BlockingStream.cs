using System;
using System.IO;
using System.Threading;
using System.Threading.Tasks;

namespace Enfilade.Net
{
    /// <summary>
    /// Finishes each asynchronous read and write before it returns. A WebSocket over it never has
    /// to suspend, which on Mono makes kilobytes of garbage for every message.
    /// </summary>
    internal sealed class BlockingStream : Stream
    {
        private readonly Stream _inner;

        public BlockingStream(Stream inner) => _inner = inner;

        public override bool CanRead => true;
        public override bool CanWrite => true;
        public override bool CanSeek => false;
        public override long Length => throw new NotSupportedException();

        public override long Position
        {
            get => throw new NotSupportedException();
            set => throw new NotSupportedException();
        }

        public override int Read(byte[] buffer, int offset, int count) =>
            _inner.Read(buffer, offset, count);

        public override void Write(byte[] buffer, int offset, int count) =>
            _inner.Write(buffer, offset, count);

        public override ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancel) =>
            new(Read(buffer.Span));

        public override ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancel)
        {
            Write(buffer.Span);
            return default;
        }

        public override void Flush() => _inner.Flush();

        public override Task FlushAsync(CancellationToken cancel)
        {
            Flush();
            return Task.CompletedTask;
        }

        public override long Seek(long offset, SeekOrigin origin) =>
            throw new NotSupportedException();

        public override void SetLength(long value) => throw new NotSupportedException();

        protected override void Dispose(bool disposing)
        {
            if (disposing) _inner.Dispose();
            base.Dispose(disposing);
        }
    }
}
