using System;
using System.Collections.Concurrent;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Threading.Tasks;

namespace Enfilade.Tests
{
    /// <summary>
    /// A network between a client and the server, on loopback, that a test can break.
    /// </summary>
    internal sealed class Relay : IDisposable
    {
        private readonly TcpListener _listener = new(IPAddress.Loopback, 0);
        private readonly ConcurrentBag<TcpClient> _sockets = new();
        private volatile int _accepted;
        private volatile int _silentUpTo; // Connections are numbered from 1.

        public Relay()
        {
            _listener.Start();
            Address = _listener.LocalEndpoint.ToString();
            _ = AcceptAsync();
        }

        public string Address { get; }

        /// <summary>From now on bytes are lost, and neither side is told.</summary>
        public void GoSilent() => _silentUpTo = int.MaxValue;

        /// <summary>New connections will work. Those that were silent stay so.</summary>
        public void Mend() => _silentUpTo = _accepted;

        /// <summary>Closes every connection. New ones will work.</summary>
        public void Cut()
        {
            while (_sockets.TryTake(out TcpClient? socket)) socket.Dispose();
        }

        public void Dispose()
        {
            _listener.Stop();
            Cut();
        }

        // It ends by an exception, when the listener stops.
        private async Task AcceptAsync()
        {
            var server = new Uri($"http://{Stage.Address}");
            while (true)
            {
                TcpClient near = await _listener.AcceptTcpClientAsync();
                var far = new TcpClient(server.Host, server.Port);
                near.NoDelay = far.NoDelay = true;
                _sockets.Add(near);
                _sockets.Add(far);
                int number = ++_accepted;
                _ = CarryAsync(number, near.GetStream(), far.GetStream());
                _ = CarryAsync(number, far.GetStream(), near.GetStream());
            }
        }

        private async Task CarryAsync(int number, Stream from, Stream to)
        {
            var bytes = new byte[16 * 1024];
            for (int count; (count = await from.ReadAsync(bytes.AsMemory())) > 0;)
            {
                if (number > _silentUpTo) await to.WriteAsync(bytes.AsMemory(0, count));
            }
            if (number > _silentUpTo) to.Dispose();
        }
    }
}
