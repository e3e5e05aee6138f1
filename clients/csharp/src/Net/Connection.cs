using System;
using System.Net.Sockets;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Tasks;
using Google.Protobuf;

namespace Enfilade.Net
{
    /// <summary>
    /// One WebSocket, with a thread that reads it and one that writes. So pings are answered
    /// whatever the game is doing. Its members are for one thread, and none of them waits.
    /// </summary>
    internal sealed class Connection : IDisposable
    {
        private const int FirstStatusCloseCode = 4000;
        private const int FullMessageBytes = 32 * 1024; // Well under the server's cap.
        private static readonly TimeSpan ClosingTime = TimeSpan.FromSeconds(2);

        private readonly Socket _socket = Socket.OSSupportsIPv6
            ? new(SocketType.Stream, ProtocolType.Tcp) // For both versions of IP.
            : new(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        private readonly CancellationTokenSource _cancel = new();
        private readonly SemaphoreSlim _wakeWriter = new(0);
        private readonly Task _reading;

        // Each direction has two buffers: one is filled while the other is emptied.
        private readonly object _arrivalLock = new();
        private MessageBuffer _arrived = new();
        private MessageBuffer _taken = new();
        private int _takenPlace;
        private MessageBuffer _waiting = new();
        private MessageBuffer _leaving = new();
        private volatile bool _isWriting; // While it is, `_leaving` is the writer's.
        private volatile bool _isClosing; // From then on, so is `_waiting`.
        private volatile EnfiladeException? _ending;

        public Connection(Endpoint endpoint, string path, IMessage firstRequest)
        {
            Cancellation = _cancel.Token;
            Send(firstRequest);
            Flush();
            _reading = OnItsOwnThread(() => Run(endpoint, path));
        }

        /// <summary>Why it ended, or null. No message arrives after this is set.</summary>
        public EnfiladeException? Ending => _ending;

        /// <summary>For calls that are of no use once this connection has gone.</summary>
        public CancellationToken Cancellation { get; }

        /// <summary>Gives the next message, whose bytes last until the next call.</summary>
        public bool TryReceive(out ReadOnlySpan<byte> message)
        {
            if (_takenPlace == _taken.Count)
            {
                _taken.Clear();
                _takenPlace = 0;
                lock (_arrivalLock) (_taken, _arrived) = (_arrived, _taken);
            }
            bool found = _takenPlace < _taken.Count;
            message = found ? _taken[_takenPlace++] : default;
            return found;
        }

        /// <summary>
        /// Adds a request to the message that is waiting. Protobuf reads requests that are written
        /// end to end as one, with their lists joined.
        /// </summary>
        public void Send(IMessage request)
        {
            if (_waiting.UnfinishedLength > FullMessageBytes) EndMessage();
            request.WriteTo(_waiting.Extend(request.CalculateSize()));
        }

        /// <summary>Makes what is sent next part of a new message.</summary>
        public void EndMessage() => _waiting.Finish();

        /// <summary>Starts to write what is waiting, unless the socket is still busy.</summary>
        public void Flush()
        {
            if (_isWriting) return;
            EndMessage();
            if (_waiting.Count == 0) return;
            (_waiting, _leaving) = (_leaving, _waiting);
            _isWriting = true;
            _wakeWriter.Release();
        }

        /// <summary>Writes what is waiting, and gives the server a moment to close.</summary>
        public async Task CloseAsync()
        {
            EndMessage();
            _isClosing = true;
            _wakeWriter.Release();
            await Task.WhenAny(_reading, Task.Delay(ClosingTime)).ConfigureAwait(false);
            Dispose();
        }

        /// <summary>Ends both threads.</summary>
        public void Dispose()
        {
            _cancel.Cancel();
            _socket.Dispose();
            _isClosing = true;
            _wakeWriter.Release();
        }

        private static Task OnItsOwnThread(Action work) => Task.Factory.StartNew(
            work, default, TaskCreationOptions.LongRunning, TaskScheduler.Default);

        private static void Write(WebSocket webSocket, MessageBuffer messages)
        {
            for (int i = 0; i < messages.Count; i++)
            {
                webSocket.SendAsync(messages[i], WebSocketMessageType.Binary, true, default)
                    .GetAwaiter().GetResult();
            }
            messages.Clear();
        }

        private static EnfiladeException ReadCloseFrame(WebSocket webSocket) =>
            webSocket.CloseStatus switch
            {
                WebSocketCloseStatus.MessageTooBig =>
                    new(StatusCode.InvalidArgument, "a request is over the server's size limit"),
                { } status when (int)status > FirstStatusCloseCode =>
                    new((StatusCode)((int)status - FirstStatusCloseCode),
                        webSocket.CloseStatusDescription),
                _ => new(StatusCode.Unavailable, "the server closed the stream"),
            };

        private void Run(Endpoint endpoint, string path)
        {
            try
            {
                using WebSocket webSocket = endpoint.Open(_socket, path, Cancellation);
                OnItsOwnThread(() => WriteUntilClosing(webSocket));
                ReadUntilClosed(webSocket);
                _ending = ReadCloseFrame(webSocket);
            }
            // Each runtime has its own exceptions for a broken socket.
            catch (Exception error)
            {
                _ending = error as EnfiladeException ??
                    EnfiladeException.Unreachable(endpoint.Address, error);
            }
        }

        private void ReadUntilClosed(WebSocket webSocket)
        {
            var bytes = new byte[16 * 1024];
            int length = 0;
            while (true)
            {
                if (length == bytes.Length) Array.Resize(ref bytes, 2 * length);
                var receiving = webSocket.ReceiveAsync(bytes.AsMemory(length), default);
                var part = receiving.IsCompleted
                    ? receiving.Result
                    : receiving.AsTask().GetAwaiter().GetResult();
                if (part.MessageType == WebSocketMessageType.Close) return;
                length += part.Count;
                if (!part.EndOfMessage) continue;
                lock (_arrivalLock)
                {
                    bytes.AsSpan(0, length).CopyTo(_arrived.Extend(length));
                    _arrived.Finish();
                }
                length = 0;
            }
        }

        private void WriteUntilClosing(WebSocket webSocket)
        {
            try
            {
                for (_wakeWriter.Wait(); !_isClosing; _wakeWriter.Wait())
                {
                    Write(webSocket, _leaving);
                    _isWriting = false;
                }
                Write(webSocket, _leaving);
                Write(webSocket, _waiting);
                webSocket.CloseOutputAsync(WebSocketCloseStatus.NormalClosure, "", default).Wait();
            }
            catch (Exception)
            {
                // The reader finds the socket closed too, and may have the server's reason.
            }
        }
    }
}
