using System;
using System.Numerics;
using System.Threading.Tasks;
using Enfilade.Decoding;
using Enfilade.Motion;
using Enfilade.Net;
using Enfilade.V1;
using Google.Protobuf;

namespace Enfilade
{
    /// <summary>
    /// Plays in a match. It sends <see cref="Input"/> once a tick at any frame rate, predicts where
    /// that takes the body, and takes the body back after a lost connection.
    /// </summary>
    public sealed class Player : MatchClient
    {
        private const double CatchUpSeconds = 0.25; // The server queues no more inputs than this.
        private const double PauseSeconds = 0.6; // After this much silence, the body waits too.

        private readonly Join _join;
        private readonly PlayRequest _acknowledgement = new();
        private readonly PlayRequest _inputRequest = new() { Inputs = { new PlayerInput() } };
        private readonly MessagePool _pool = new();
        private Task<(GetLevelResponse, Navmesh)>? _download;
        private string _levelHash = "";
        private Navmesh? _navmesh;
        private Prediction? _prediction;
        private uint _sequence;
        private double _inputAt;
        private double _snapshotAt;

        internal Player(Server server, Endpoint endpoint, Join join)
            : base(server, endpoint, "v1/play")
        {
            _join = join.Clone();
            _join.Encoding = Encoding.Compact;
            _join.Resumable = true;
            _join.Chained = true;
        }

        /// <summary>
        /// The controls as they are now: set them before each poll. A button that is down for only
        /// one poll still reaches the server. Sequence and ShownTick are filled in as it is sent.
        /// </summary>
        public PlayerInput Input { get; } = new();

        /// <summary>The level, or null while it is fetched.</summary>
        public GetLevelResponse? Level { get; private set; }

        /// <summary>Whether the body and the level have come, so that inputs are sent.</summary>
        public bool IsPlaying => State == ClientState.Open && _prediction != null;

        /// <summary>
        /// Where to draw the player's own feet: predicted, and smooth between ticks.
        /// </summary>
        public Vector3 Position { get; private set; }

        /// <summary>How far above its feet to put the camera.</summary>
        public float EyeHeight { get; private set; }

        /// <summary>
        /// The metres by which the latest snapshot showed the prediction to be wrong.
        /// </summary>
        public float Correction { get; private set; }

        /// <summary>As a Join's ResumeToken, it lets another process take this body over.</summary>
        public string ResumeToken => _join.ResumeToken;

        /// <summary>
        /// Sends what a player may say besides its controls, such as <c>Signals</c>. It is dropped
        /// if the stream is not open.
        /// </summary>
        public void Send(PlayRequest request)
        {
            if (request is not { Join: null, Inputs: { Count: 0 }, Ack: 0, Leave: false })
                throw new ArgumentException("Join, Inputs, Ack and Leave are the client's to send");
            if (State != ClientState.Open) return;
            Connection!.Send(request);
            Connection.EndMessage();
        }

        private protected override IMessage FirstRequest() => new PlayRequest { Join = _join };

        private protected override IMessage Acknowledgement(uint sequence)
        {
            _acknowledgement.Ack = sequence;
            return _acknowledgement;
        }

        private protected override void OnOpened(Connection connection)
        {
            _join.ResumeToken = Match.ResumeToken;
            _prediction = null;
            _download = null;
            if (Level != null && _levelHash == Match.LevelHash) return;
            (Level, _navmesh, _levelHash) = (null, null, Match.LevelHash);
            _download = DownloadAsync(connection);
        }

        private protected override void TakeReplies()
        {
            base.TakeReplies();
            if (!TryTake(ref _download, out var downloaded)) return;
            (Level, _navmesh) = downloaded;
            Reconcile();
        }

        private protected override void OnSnapshot(bool isFresh)
        {
            if (Now - _snapshotAt > PauseSeconds) RestartInputs();
            _snapshotAt = Now;
            if (isFresh) _prediction = null;
            Reconcile();
        }

        private protected override void OnFrame(double seconds)
        {
            if (_prediction == null) return;
            double tickSeconds = 1.0 / Match.TickRate;
            // In a pause the last input is finished and no other begun.
            double now = Math.Min(Now, _snapshotAt + PauseSeconds);
            _inputAt = Math.Max(_inputAt, now - CatchUpSeconds);
            PlayerInput next = _inputRequest.Inputs[0];
            GatherInput(next);
            while (_inputAt + tickSeconds <= now)
            {
                _inputAt += tickSeconds;
                next.Sequence = ++_sequence;
                next.ShownTick = ShownTick;
                _prediction.Apply(next);
                Connection!.Send(_inputRequest);
                _pool.Clear(next);
                if (_inputAt + tickSeconds <= now) GatherInput(next);
            }
            Position = _prediction.Show(seconds, (float)((now - _inputAt) / tickSeconds));
            EyeHeight = _prediction.EyeHeight;
        }

        private protected override void OnLeaving() =>
            Connection!.Send(new PlayRequest { Leave = true });

        private protected override bool MayRetryAfter(StatusCode code)
        {
            bool wasResuming = State == ClientState.Reconnecting && ResumeToken != "";
            if (code != StatusCode.NotFound || !wasResuming) return base.MayRetryAfter(code);
            _join.ResumeToken = ""; // The body has gone, so the player joins afresh.
            return true;
        }

        private async Task<(GetLevelResponse, Navmesh)> DownloadAsync(Connection connection)
        {
            var request = new GetLevelRequest { MatchId = Match.Id };
            var level = await Server.CallAsync<GetLevelResponse>(request, connection.Cancellation)
                .ConfigureAwait(false);
            return (level, new Navmesh(level));
        }

        private void Reconcile()
        {
            if (_navmesh == null) return;
            if (Snapshot.Player is not { Character: not null } state)
            {
                _prediction = null;
                return;
            }
            _navmesh.SetStanding(Snapshot.StandingBlockers);
            // A body that was taken over has had inputs from another process.
            _sequence = Math.Max(_sequence, state.LastInput);
            if (_prediction == null)
            {
                _prediction = new Prediction(_navmesh, Match, state, Snapshot.Tick);
                RestartInputs();
            }
            Correction = _prediction.Reconcile(Match, state, Snapshot.Tick);
        }

        // Nothing is made up for, and no button is remembered, from while the player could not act.
        private void RestartInputs()
        {
            _inputAt = Now;
            _pool.Clear(_inputRequest.Inputs[0]);
        }

        // Buttons stay down until they are sent, and numbers are the newest.
        private void GatherInput(PlayerInput next)
        {
            if (!float.IsFinite(Input.MoveX + Input.MoveZ + Input.Facing + Input.Pitch))
                throw new InvalidOperationException($"Input has a NaN or an infinity: {Input}");
            next.MergeFrom(Input); // This passes over all that is false or 0.
            (next.MoveX, next.MoveZ) = (Input.MoveX, Input.MoveZ);
            (next.Facing, next.Pitch) = (Input.Facing, Input.Pitch);
            (next.WeaponSlot, next.GrenadeSlot) = (Input.WeaponSlot, Input.GrenadeSlot);
        }
    }
}
