using System;
using System.Collections.Generic;
using Enfilade.Net;
using Enfilade.V1;
using Google.Protobuf;
using Google.Protobuf.Collections;

namespace Enfilade
{
    /// <summary>
    /// Moves a game's own characters in a match. Each message is encoded at once, so it may be
    /// changed and used again, and goes at the end of the present poll or the next. While the
    /// stream is not open, messages are dropped and the match has no puppets: set each one in every
    /// tick.
    /// </summary>
    public sealed class Puppeteer : MatchClient
    {
        // The longest that the server takes to notice that a stream has gone.
        private const double OldStreamSeconds = 45;

        private readonly HashSet<string> _names = new(); // Those that this connection has set.
        private readonly PuppeteerRequest _first;
        private readonly PuppeteerRequest _acknowledgement = new();
        private readonly PuppeteerRequest _request = new();
        private Part _lastPart;
        private double _oldStreamEndsBy;

        internal Puppeteer(Server server, Endpoint endpoint, WatchRequest watch)
            : base(server, endpoint, "v1/puppeteer") => _first = new() { Watch = watch };

        // The lists of a request, in the order in which the server carries them out.
        private enum Part { Removed, Puppets, Grenades, Bursts, Damage }

        /// <summary>Adds a puppet or moves it, and may fire its weapon.</summary>
        public void Set(Puppet puppet)
        {
            Send(Part.Puppets, _request.Puppets, puppet);
            _names.Add(puppet.Name);
        }

        /// <summary>Takes a puppet out of the match.</summary>
        /// <returns>False if it has not been set since the stream last opened.</returns>
        public bool Remove(string name)
        {
            if (!_names.Remove(name)) return false;
            Send(Part.Removed, _request.Removed, name);
            return true;
        }

        /// <summary>Shows the AI a grenade that the game is flying.</summary>
        public void Show(ShowGrenade grenade) =>
            Send(Part.Grenades, _request.Grenades, grenade);

        /// <summary>Sets off an explosion, or smoke.</summary>
        public void Burst(Burst burst) =>
            Send(Part.Bursts, _request.Bursts, burst);

        /// <summary>Reports a hit that the game decided.</summary>
        public void Damage(Damage damage) =>
            Send(Part.Damage, _request.Damage, damage);

        private protected override IMessage FirstRequest() => _first;

        private protected override IMessage Acknowledgement(uint sequence)
        {
            _acknowledgement.Ack = sequence;
            return _acknowledgement;
        }

        private protected override void OnOpened(Connection connection) => _names.Clear();

        // Until the server ends a lost stream, the puppets are still that one's.
        private protected override bool MayRetryAfter(StatusCode code)
        {
            if (code == StatusCode.AlreadyExists) return Now < _oldStreamEndsBy;
            _oldStreamEndsBy = Now + OldStreamSeconds;
            return base.MayRetryAfter(code);
        }

        private void Send<T>(Part part, RepeatedField<T> list, T entry)
        {
            if (State == ClientState.Closed)
                throw new InvalidOperationException("the puppeteer is closed");
            if (State != ClientState.Open) return;
            // The server takes a message list by list. A new message keeps the caller's order.
            if (part < _lastPart) Connection!.EndMessage();
            _lastPart = part;
            list.Add(entry);
            Connection!.Send(_request);
            list.RemoveAt(0);
        }
    }
}
