using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;
using Enfilade;
using Enfilade.V1;

/// <summary>Asks the server for the way once a second, and never waits for the answer.</summary>
internal sealed class Route
{
    private const float ReachedMeters = 0.4f;

    private readonly Server _server;
    private Queue<Vector3> _corners = new();
    private Task<FindPathResponse>? _answer;
    private uint _askedInSecond = uint.MaxValue;

    public Route(Server server) => _server = server;

    /// <summary>The direction to move in, or zero.</summary>
    public Vector3 Follow(Player player, Vector3 goal)
    {
        if (_answer is { IsCompletedSuccessfully: true })
            _corners = new(_answer.Result.Path.Points.Skip(1).Select(point => point.ToVector()));
        if (_answer is { IsCompleted: true }) _answer = null;

        uint second = player.Snapshot.Tick / player.Match.TickRate;
        if (_answer == null && second != _askedInSecond)
        {
            _askedInSecond = second;
            _answer = _server.CallAsync<FindPathResponse>(new FindPathRequest
            {
                MatchId = player.Match.Id,
                From = new Vec3().Set(player.Position),
                To = new Vec3().Set(goal),
            });
        }

        for (; _corners.TryPeek(out Vector3 corner); _corners.Dequeue())
        {
            Vector3 line = corner - player.Position;
            if (line.Length() > ReachedMeters) return Vector3.Normalize(line);
        }
        return Vector3.Zero;
    }
}
