using System;
using System.Diagnostics;
using System.Threading.Tasks;
using Enfilade.Decoding;
using Enfilade.Motion;
using Enfilade.Net;
using Enfilade.V1;
using Google.Protobuf;

namespace Enfilade
{
    /// <summary>Where a client's stream stands.</summary>
    public enum ClientState
    {
        /// <summary>It has not yet been open.</summary>
        Connecting,

        /// <summary>The server has accepted it.</summary>
        Open,

        /// <summary>It was lost, and is being opened again.</summary>
        Reconnecting,

        /// <summary>It is over for good.</summary>
        Closed,
    }

    /// <summary>
    /// What players, spectators and puppeteers share: a stream of snapshots that is opened again
    /// when it is lost. Use it from one thread. Only <see cref="Poll"/> raises its events.
    /// </summary>
    public abstract class MatchClient : IDisposable
    {
        private const double OpeningSeconds = 10;
        private const double FirstRetrySeconds = 0.25;
        private const double LongestRetrySeconds = 2;

        private readonly Stopwatch _clock = Stopwatch.StartNew();
        private readonly Endpoint _endpoint;
        private readonly string _path;
        private readonly Heartbeat _heartbeat;
        private readonly Interpolation _interpolation = new();
        private SnapshotReader _reader = new();
        private Task<GetMatchResponse>? _newRules;
        private Task _closing = Task.CompletedTask;
        private double _dialAt;
        private double _lostAt;
        private bool _isPolling;

        private protected MatchClient(Server server, Endpoint endpoint, string path)
        {
            Server = server;
            _endpoint = endpoint;
            _path = path;
            _heartbeat = new Heartbeat(endpoint);
        }

        /// <summary>The server accepted the stream, for the first time or after a loss.</summary>
        public event Action<MatchInfo>? Opened;

        /// <summary>
        /// For each snapshot in turn. Read its events here, as a poll may bring several.
        /// </summary>
        public event Action<Snapshot>? SnapshotArrived;

        /// <summary>The stream was lost, and the client will try to open it again.</summary>
        public event Action<EnfiladeException>? Lost;

        /// <summary>Whether the stream is open.</summary>
        public ClientState State { get; private set; }

        /// <summary>How long to go on trying after a loss. It begins as a minute.</summary>
        public TimeSpan ReconnectFor { get; set; } = TimeSpan.FromMinutes(1);

        /// <summary>The rules and the name tables, kept up to date. Empty until it opens.</summary>
        public MatchInfo Match { get; private set; } = new();

        /// <summary>
        /// The latest snapshot, with its effects expanded and its characters in
        /// <see cref="Characters"/>. Its Sequence is 0 before the first. Its messages are used
        /// again for later snapshots: change none, and Clone any that you keep.
        /// </summary>
        public Snapshot Snapshot => _reader.Snapshot;

        /// <summary>Everyone in the latest snapshot, in order of id, until the next poll.</summary>
        public ReadOnlySpan<CharacterState> Characters => _reader.Characters;

        /// <summary>
        /// Everyone as at <see cref="ShownTick"/>, to be drawn, until the next poll.
        /// </summary>
        public ReadOnlySpan<CharacterState> Shown => _interpolation.Shown;

        /// <summary>A fractional tick that moves smoothly, about three behind the latest.</summary>
        public double ShownTick => _interpolation.ShownTick;

        private protected Server Server { get; }

        /// <summary>Null while it waits to try again, and once it is closed.</summary>
        private protected Connection? Connection { get; private set; }

        /// <summary>The time of the present poll, in seconds.</summary>
        private protected double Now { get; private set; }

        /// <summary>
        /// Reads what has come, raises events and sends. Call it each frame; it never waits.
        /// </summary>
        /// <exception cref="EnfiladeException">Once, when the stream has ended for
        /// good.</exception>
        public void Poll()
        {
            if (_isPolling) throw new InvalidOperationException("Poll was called within a poll");
            if (State == ClientState.Closed) return;
            double seconds = _clock.Elapsed.TotalSeconds - Now;
            Now += seconds;
            _isPolling = true;
            try
            {
                if (Connection == null && Now >= _dialAt) Dial();
                if (Receive() is { } failure) Fail(failure);
                _interpolation.Advance(seconds);
                if (State == ClientState.Open) OnFrame(seconds);
                Connection?.Flush();
            }
            finally
            {
                _isPolling = false;
            }
        }

        /// <summary>
        /// Leaves the match. Wait for it before the program exits, so that the server hears.
        /// </summary>
        public Task CloseAsync()
        {
            if (State == ClientState.Open) OnLeaving();
            State = ClientState.Closed;
            _closing = Connection?.CloseAsync() ?? _closing;
            Connection = null;
            return _closing;
        }

        /// <summary>Leaves the match, in the background.</summary>
        public void Dispose()
        {
            _ = CloseAsync();
            GC.SuppressFinalize(this);
        }

        /// <summary>Takes the result of a call that has finished, or throws its failure.</summary>
        private protected static bool TryTake<T>(ref Task<T>? call, out T result)
        {
            result = default!;
            if (call is not { IsCompleted: true } finished) return false;
            call = null;
            result = finished.GetAwaiter().GetResult();
            return true;
        }

        private protected abstract IMessage FirstRequest();

        private protected abstract IMessage Acknowledgement(uint sequence);

        private protected virtual void OnOpened(Connection connection) { }

        /// <param name="isFresh">Whether it does not follow from the one before.</param>
        private protected virtual void OnSnapshot(bool isFresh) { }

        /// <summary>
        /// Takes up the calls that have finished. If it throws, the stream has failed.
        /// </summary>
        private protected virtual void TakeReplies()
        {
            if (TryTake(ref _newRules, out GetMatchResponse rules)) Match = rules.Match;
        }

        private protected virtual void OnFrame(double seconds) { }

        private protected virtual void OnLeaving() { }

        /// <summary>Whether another try could end differently.</summary>
        private protected virtual bool MayRetryAfter(StatusCode code) =>
            State != ClientState.Connecting && code is StatusCode.Unavailable or
                StatusCode.DeadlineExceeded or StatusCode.Cancelled or StatusCode.ResourceExhausted;

        private void Dial()
        {
            _dialAt = Now;
            Connection = new Connection(_endpoint, _path, FirstRequest());
        }

        // Gives the reason if the connection has failed. An event's handler may close it at any
        // point.
        private EnfiladeException? Receive()
        {
            if (Connection is not { } connection) return null;
            EnfiladeException? ending = connection.Ending; // First, so that no message is missed.
            while (Connection != null && connection.TryReceive(out ReadOnlySpan<byte> message))
            {
                bool wasOpen = State == ClientState.Open, isWhole;
                try
                {
                    isWhole = Read(connection, message);
                }
                catch (EnfiladeException error)
                {
                    return error;
                }
                if (isWhole) SnapshotArrived?.Invoke(Snapshot);
                else if (!wasOpen && State == ClientState.Open) Opened?.Invoke(Match);
            }
            return Connection == null ? null : ending ?? CheckOn(connection);
        }

        private EnfiladeException? CheckOn(Connection connection)
        {
            bool isOpen = State == ClientState.Open;
            bool isSilent = isOpen
                ? _heartbeat.IsLost(Now, connection.Cancellation)
                : Now - _dialAt > OpeningSeconds;
            if (isSilent)
                return new(StatusCode.Unavailable, $"no answer from {_endpoint.Address}");
            try
            {
                if (isOpen) TakeReplies();
                return null;
            }
            catch (EnfiladeException error)
            {
                return error;
            }
        }

        // Says whether the message completed a snapshot. All three kinds of response have the same
        // two fields, so one reading serves.
        private bool Read(Connection connection, ReadOnlySpan<byte> message)
        {
            _heartbeat.Hear(Now);
            var field = WireField.First(message);
            if (field.Number == PlayResponse.MatchFieldNumber) Open(connection, field.Content);
            if (field.Number != PlayResponse.SnapshotFieldNumber) return false;

            var (round, jumps) = (Snapshot.Round, Snapshot.Jumps);
            if (!_reader.Add(Match, field.Content)) return false;
            connection.Send(Acknowledgement(Snapshot.Sequence));
            bool isFresh = Snapshot.Round != round || Snapshot.Jumps != jumps;
            if (isFresh) _interpolation.Clear();
            _interpolation.Add(Snapshot, Characters, Match.TickRate);
            if (ChangesDefinitions(Snapshot))
            {
                _newRules = Server.CallAsync<GetMatchResponse>(
                    new GetMatchRequest { MatchId = Match.Id }, connection.Cancellation);
            }
            OnSnapshot(isFresh);
            return true;
        }

        private static bool ChangesDefinitions(Snapshot snapshot)
        {
            for (int i = 0; i < snapshot.Events.Count; i++)
            {
                if (snapshot.Events[i].DefinitionsChanged != null) return true;
            }
            return false;
        }

        private void Open(Connection connection, ReadOnlySpan<byte> matchInfo)
        {
            try
            {
                Match = MatchInfo.Parser.ParseFrom(matchInfo);
            }
            catch (InvalidProtocolBufferException error)
            {
                throw EnfiladeException.Malformed(error.Message, error);
            }
            _reader = new SnapshotReader();
            _newRules = null;
            State = ClientState.Open;
            OnOpened(connection);
        }

        private void Fail(EnfiladeException failure)
        {
            Connection?.Dispose();
            Connection = null;
            bool wasOpen = State == ClientState.Open;
            if (wasOpen) _lostAt = Now;
            if (!MayRetryAfter(failure.Code) || Now - _lostAt >= ReconnectFor.TotalSeconds)
            {
                State = ClientState.Closed;
                throw failure;
            }
            // The longer it has been gone, the longer the wait.
            _dialAt = Now + Math.Clamp(Now - _lostAt, FirstRetrySeconds, LongestRetrySeconds);
            if (!wasOpen) return;
            State = ClientState.Reconnecting;
            Lost?.Invoke(failure);
        }
    }
}
