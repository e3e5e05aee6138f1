// A player that takes objectives and shoots whom it meets: `Bot [ADDRESS] [SECONDS]`.
// A token, if the server wants one, is taken from ENFILADE_TOKEN.
using System;
using System.Diagnostics;
using System.Linq;
using System.Numerics;
using System.Threading;
using Enfilade;
using Enfilade.V1;

double seconds = 30;
if (args.Length > 2 || (args.Length == 2 && !double.TryParse(args[1], out seconds)))
{
    Console.Error.WriteLine("usage: Bot [ADDRESS] [SECONDS]");
    return 2;
}

int shots = 0, kills = 0;
try
{
    string address = args.Length > 0 ? args[0] : "127.0.0.1:8080";
    using var server = new Server(address, Environment.GetEnvironmentVariable("ENFILADE_TOKEN"));
    using Player player = server.Play(new Join());
    player.Opened += match => Console.WriteLine($"Playing in '{match.Id}'.");
    player.Lost += error => Console.WriteLine($"Reconnecting. {error.Message}");
    player.SnapshotArrived += snapshot =>
    {
        string? me = snapshot.Player?.Character.Name;
        foreach (Event happening in snapshot.Events)
        {
            if (happening.Shot != null && happening.Actor == me) shots++;
            if (happening.Killed is { } killed && killed.By == me) kills++;
        }
    };

    // An engine would steer and poll in its own loop, and then draw player.Shown.
    var route = new Route(server);
    for (var clock = Stopwatch.StartNew(); clock.Elapsed.TotalSeconds < seconds; Thread.Sleep(16))
    {
        if (player.IsPlaying) Steer(player, route);
        player.Poll();
    }
    await player.CloseAsync();
}
catch (Exception error) when (error is EnfiladeException or ArgumentException)
{
    Console.Error.WriteLine($"error: {error.Message}");
    return 1;
}
Console.WriteLine($"It fired {shots} shots, and has {kills} kills.");
return 0;

static void Steer(Player player, Route route)
{
    Vector3? enemy = NearestEnemy(player);
    Vector3 move = route.Follow(player, Goal(player));
    Vector3 line = enemy - (player.Position + player.EyeHeight * Vector3.UnitY) ?? move;
    PlayerInput input = player.Input;
    input.Facing = float.RadiansToDegrees(MathF.Atan2(line.X, line.Z));
    input.Pitch = float.RadiansToDegrees(MathF.Atan2(line.Y, new Vector2(line.X, line.Z).Length()));
    (input.MoveX, input.MoveZ) = (move.X, move.Z);
    input.Aim = input.Fire = enemy != null;

    PlayerState own = player.Snapshot.Player;
    input.Reload = own.Ammunition[(int)own.WeaponSlot].Loaded == 0;
}

// The nearest objective that is not its side's or, with none, the other side's base.
static Vector3 Goal(Player player)
{
    string side = player.Snapshot.Player.Character.Faction;
    Vec3? theirBase = player.Level!.Spawns.FirstOrDefault(spawn => spawn.Faction != side)?.At;
    return player.Snapshot.Objectives
        .Where(objective => objective.Owner != side)
        .Select(objective => objective.At.ToVector())
        .DefaultIfEmpty(theirBase.ToVector())
        .MinBy(place => Vector3.Distance(place, player.Position));
}

// Its chest, as drawn: the server tests shots against what was on the screen.
static Vector3? NearestEnemy(Player player)
{
    Vector3? nearest = null;
    float least = float.MaxValue;
    string side = player.Snapshot.Player.Character.Faction;
    foreach (ref readonly CharacterState other in player.Shown)
    {
        if (other.Health == 0 || other.Faction == side) continue;
        float distance = Vector3.Distance(other.Position, player.Position);
        if (distance < least) (nearest, least) = (other.Position + Vector3.UnitY, distance);
    }
    return nearest;
}
