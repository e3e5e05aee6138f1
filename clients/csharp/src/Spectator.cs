using Enfilade.Net;
using Enfilade.V1;
using Google.Protobuf;

namespace Enfilade
{
    /// <summary>Watches a match. <see cref="Enfilade.Server.Watch"/> makes one.</summary>
    public sealed class Spectator : MatchClient
    {
        private readonly WatchAcknowledgedRequest _first;
        private readonly WatchAcknowledgedRequest _acknowledgement = new();

        internal Spectator(Server server, Endpoint endpoint, WatchRequest watch)
            : base(server, endpoint, "v1/watch") => _first = new() { Watch = watch };

        private protected override IMessage FirstRequest() => _first;

        private protected override IMessage Acknowledgement(uint sequence)
        {
            _acknowledgement.Ack = sequence;
            return _acknowledgement;
        }
    }
}
