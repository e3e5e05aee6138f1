// A game that moves its own hero, and uses Enfilade for the guards: `HostGame [ADDRESS]`.
// The director's token, if the server wants one, is taken from ENFILADE_TOKEN.
using System;
using System.Numerics;
using System.Threading;
using Enfilade;
using Enfilade.V1;

const string Scenario = @"
level: range
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns: [{name: guards, faction: red, at: [0, 0, 0], count: 3, radius: 3}]
";
const float Radius = 12, Speed = 3;
const int TicksBetweenShots = 15;

int health = 1000, kills = 0;
try
{
    string address = args.Length > 0 ? args[0] : "127.0.0.1:8080";
    using var server = new Server(address, Environment.GetEnvironmentVariable("ENFILADE_TOKEN"));
    var created = await server.CallAsync<CreateMatchResponse>(
        new CreateMatchRequest { ScenarioYaml = Scenario, Speed = 2 });
    string id = created.Summary.Id;

    using Puppeteer host = server.Puppeteer(new WatchRequest { MatchId = id });
    var hero = new Puppet { Name = "hero", Faction = "blue", At = new(), Velocity = new() };
    bool isOver = false;
    host.SnapshotArrived += snapshot =>
    {
        foreach (Event happening in snapshot.Events)
        {
            if (happening is { Actor: "hero", Damaged: { } hit }) health -= hit.Amount;
            if (happening.Killed?.By == "hero") kills++;
        }
        Vector3? guard = null;
        foreach (ref readonly CharacterState other in host.Characters)
        {
            if (other.Faction == "red" && other.Health > 0) guard = other.Position;
        }
        isOver = guard == null || health <= 0;

        // The hero circles the guards. As each message has its health, the game keeps that.
        float angle = Speed / Radius * snapshot.Tick / host.Match.TickRate;
        hero.At.Set(Radius * new Vector3(MathF.Sin(angle), 0, MathF.Cos(angle)));
        hero.Velocity.Set(Speed * new Vector3(MathF.Cos(angle), 0, -MathF.Sin(angle)));
        hero.Facing = float.RadiansToDegrees(angle) + 180;
        hero.Health = Math.Max(health, 0);
        hero.FireAt = guard is { } feet && snapshot.Tick % TicksBetweenShots == 0
            ? new Vec3().Set(feet + Vector3.UnitY)
            : null;
        host.Set(hero);
    };
    for (; !isOver; Thread.Sleep(8)) host.Poll();

    await host.CloseAsync();
    await server.CallAsync<EndMatchResponse>(new EndMatchRequest { MatchId = id });
}
catch (Exception error) when (error is EnfiladeException or ArgumentException)
{
    Console.Error.WriteLine($"error: {error.Message}");
    return 1;
}
Console.WriteLine($"The hero has {Math.Max(health, 0)} health left, and {kills} kills.");
return 0;
