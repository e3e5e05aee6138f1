using System;
using System.IO;
using System.Linq;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Net.Sockets;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Tasks;
using Google.Protobuf;
using Google.Protobuf.WellKnownTypes;

namespace Enfilade.Net
{
    /// <summary>Makes requests to one server with one token, and explains its refusals.</summary>
    internal sealed class Endpoint : IDisposable
    {
        // A call may bake a level or run a million ticks, so only its caller can set a limit.
        private readonly HttpClient _http = new() { Timeout = Timeout.InfiniteTimeSpan };
        private readonly string? _token;

        public Endpoint(string address, string? token)
        {
            string url = address.Contains("://") ? address : $"http://{address}";
            if (!Uri.TryCreate(url.TrimEnd('/') + "/", UriKind.Absolute, out Uri? parsed) ||
                parsed.Scheme is not ("http" or "https"))
                throw new ArgumentException($"'{address}' is not HOST:PORT or an http(s) URL");
            Address = parsed;
            if (string.IsNullOrEmpty(token)) return;
            if (token.Any(letter => letter is <= ' ' or > '~'))
                throw new ArgumentException("the token has a space, a line break or the like");
            _http.DefaultRequestHeaders.Authorization = new("Bearer", token);
            _token = token;
        }

        public Uri Address { get; }

        public Task<byte[]> PostAsync(string path, byte[] body, CancellationToken cancel)
        {
            var content = new ByteArrayContent(body);
            content.Headers.ContentType = new MediaTypeHeaderValue("application/x-protobuf");
            return RequestAsync(HttpMethod.Post, path, content, cancel);
        }

        public Task<byte[]> GetAsync(string path, CancellationToken cancel) =>
            RequestAsync(HttpMethod.Get, path, null, cancel);

        /// <summary>Blocks. Disposing of the socket ends the wait.</summary>
        public WebSocket Open(Socket socket, string path, CancellationToken cancel)
        {
            if (Handshake.Open(socket, new Uri(Address, path), _token) is { } open) return open;
            // A plain request is refused for the same reason, which HttpClient can read.
            GetAsync(path, cancel).GetAwaiter().GetResult();
            throw new IOException("it does not take WebSockets");
        }

        public void Dispose() => _http.Dispose();

        private async Task<byte[]> RequestAsync(
            HttpMethod method, string path, HttpContent? content, CancellationToken cancel)
        {
            using var request =
                new HttpRequestMessage(method, new Uri(Address, path)) { Content = content };
            try
            {
                using var reply = await _http.SendAsync(request, cancel).ConfigureAwait(false);
                if (reply.IsSuccessStatusCode)
                    return await reply.Content.ReadAsByteArrayAsync().ConfigureAwait(false);
                string text = await reply.Content.ReadAsStringAsync().ConfigureAwait(false);
                throw ReadRefusal(text) ?? new EnfiladeException(StatusCode.Unavailable,
                    $"{Address} answered HTTP {(int)reply.StatusCode}, and not as Enfilade does");
            }
            // Mono lets a WebException through, where .NET wraps it.
            catch (Exception error)
                when (error is HttpRequestException or IOException or System.Net.WebException)
            {
                throw EnfiladeException.Unreachable(Address, error);
            }
        }

        // Null if the text is not the server's, such as a proxy's error page.
        private static EnfiladeException? ReadRefusal(string text)
        {
            try
            {
                var fields = Struct.Parser.ParseJson(text).Fields;
                return fields.TryGetValue("code", out var name) &&
                    fields.TryGetValue("message", out var message) &&
                    System.Enum.TryParse(
                        name.StringValue.Replace("_", ""), ignoreCase: true, out StatusCode code)
                    ? new EnfiladeException(code, message.StringValue)
                    : null;
            }
            catch (IOException error)
                when (error is InvalidJsonException or InvalidProtocolBufferException)
            {
                return null;
            }
        }
    }
}
