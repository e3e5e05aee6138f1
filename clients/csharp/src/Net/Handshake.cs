using System;
using System.IO;
using System.Net.Security;
using System.Net.Sockets;
using System.Net.WebSockets;
using System.Text;

namespace Enfilade.Net
{
    /// <summary>
    /// Opens a WebSocket over a <see cref="BlockingStream"/>, which ClientWebSocket cannot do.
    /// </summary>
    internal static class Handshake
    {
        private const int LongestReplyBytes = 16 * 1024;

        // A socket that died unnoticed fails once something is written to it.
        private static readonly TimeSpan KeepAlive = TimeSpan.FromSeconds(2);

        /// <summary>Blocks until it is open. Gives null if the server answers otherwise.</summary>
        public static WebSocket? Open(Socket socket, Uri url, string? token)
        {
            socket.NoDelay = true;
            socket.Connect(url.IdnHost, url.Port);
            Stream stream = new NetworkStream(socket);
            if (url.Scheme == Uri.UriSchemeHttps)
            {
                var secure = new SslStream(stream);
                secure.AuthenticateAsClient(url.IdnHost);
                stream = secure;
            }
            string key = Convert.ToBase64String(Guid.NewGuid().ToByteArray());
            stream.Write(Encoding.ASCII.GetBytes(
                $"GET {url.PathAndQuery} HTTP/1.1\r\nHost: {url.Authority}\r\n" +
                "Connection: Upgrade\r\nUpgrade: websocket\r\n" +
                $"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n" +
                (token == null ? "" : $"Authorization: Bearer {token}\r\n") + "\r\n"));
            return ReadHead(stream).StartsWith("HTTP/1.1 101", StringComparison.Ordinal)
                ? WebSocket.CreateFromStream(new BlockingStream(stream), false, null, KeepAlive)
                : null;
        }

        // A byte at a time, as all that follows the empty line is the WebSocket's.
        private static string ReadHead(Stream stream)
        {
            var head = new StringBuilder();
            while (head.Length < 4 || head.ToString(head.Length - 4, 4) != "\r\n\r\n")
            {
                int next = stream.ReadByte();
                if (next < 0 || head.Length == LongestReplyBytes)
                    throw new IOException("it gave no HTTP reply");
                head.Append((char)next);
            }
            return head.ToString();
        }
    }
}
