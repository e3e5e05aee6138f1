using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Enfilade.Net;
using Enfilade.V1;
using Google.Protobuf;

namespace Enfilade
{
    /// <summary>A server and a token for it. Nothing connects until it is used.</summary>
    public sealed class Server : IDisposable
    {
        private readonly Endpoint _endpoint;

        /// <param name="address">HOST:PORT of <c>--http</c>, or an http(s) URL.</param>
        /// <param name="token">A token or a ticket, if the server wants one.</param>
        public Server(string address, string? token = null) =>
            _endpoint = new Endpoint(address, token);

        /// <summary>Joins a match. The stream is always compact and resumable.</summary>
        public Player Play(Join join)
        {
            RefusePlain(join.Encoding);
            return new Player(this, _endpoint, join);
        }

        /// <summary>Watches a match: with no request, all of the default one.</summary>
        public Spectator Watch(WatchRequest? watch = null) => new(this, _endpoint, Compact(watch));

        /// <summary>Watches a match, and moves the game's own characters in it.</summary>
        public Puppeteer Puppeteer(WatchRequest? watch = null) =>
            new(this, _endpoint, Compact(watch));

        /// <summary>
        /// Calls the method of ControlService or MatchService that takes this type of request.
        /// The parts of a GetLevelResponse come joined.
        /// </summary>
        /// <exception cref="EnfiladeException">It was refused, or had no answer.</exception>
        public async Task<TResponse> CallAsync<TResponse>(
            IMessage request, CancellationToken cancel = default)
            where TResponse : IMessage, new()
        {
            var method = ControlServiceReflection.Descriptor.Services
                .Concat(MatchServiceReflection.Descriptor.Services)
                .SelectMany(service => service.Methods)
                .FirstOrDefault(each => each.InputType == request.Descriptor);
            if (method == null || method.IsClientStreaming || request is WatchRequest)
                throw new ArgumentException($"no call takes a {request.Descriptor.Name}");
            var response = new TResponse();
            if (method.OutputType != response.Descriptor)
                throw new ArgumentException($"{method.Name} gives a {method.OutputType.Name}");

            string path = $"{method.Service.FullName}/{method.Name}";
            byte[] reply = await _endpoint.PostAsync(path, request.ToByteArray(), cancel)
                .ConfigureAwait(false);
            try
            {
                response.MergeFrom(reply);
            }
            catch (InvalidProtocolBufferException error)
            {
                throw EnfiladeException.Malformed(error.Message, error);
            }
            return response;
        }

        /// <summary>Ends its calls. Dispose of its streams first.</summary>
        public void Dispose() => _endpoint.Dispose();

        private static WatchRequest Compact(WatchRequest? watch)
        {
            WatchRequest copy = watch?.Clone() ?? new WatchRequest();
            RefusePlain(copy.Encoding);
            copy.Encoding = Encoding.Compact;
            return copy;
        }

        private static void RefusePlain(Encoding encoding)
        {
            if (encoding == Encoding.Plain)
                throw new ArgumentException("streams are compact: leave Encoding unset");
        }
    }
}
