using System;
using System.Collections.Generic;
using System.Linq;
using Enfilade.V1;
using Google.Protobuf;

namespace Enfilade.Tests
{
    /// <summary>A match of a test's own, on the server that the check started.</summary>
    internal sealed class Stage : IDisposable
    {
        /// <summary>Open ground with a player spawn at the origin, and nobody on it.</summary>
        public const string Range = @"
level: range
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns: [{faction: blue, at: [0, 0, 0], radius: 0}]
";

        private readonly List<IDisposable> _owned = new();

        public Stage(string yaml) : this(new CreateMatchRequest { ScenarioYaml = yaml }) { }

        public Stage(CreateMatchRequest request) =>
            Id = Call<CreateMatchResponse>(request).Summary.Id;

        public static string Address { get; set; } = "";

        public Server Director { get; } = As("DIRECTOR");

        public string Id { get; }

        /// <summary>The tokens are in the same variables that the server reads.</summary>
        public static Server As(string role, string? address = null) =>
            new(address ?? Address, Environment.GetEnvironmentVariable($"ENFILADE_{role}_TOKEN"));

        /// <summary>A list that grows by copies of the client's events.</summary>
        public static List<Event> EventsOf(MatchClient client)
        {
            var events = new List<Event>();
            client.SnapshotArrived += snapshot => events.AddRange(snapshot.Events.Clone());
            return events;
        }

        public T Call<T>(IMessage request) where T : IMessage, new() =>
            Director.CallAsync<T>(request).GetAwaiter().GetResult();

        public void Command(Command command) => Call<SendCommandsResponse>(
            new SendCommandsRequest { MatchId = Id, Commands = { command } });

        /// <summary>The server's own word on a character, or null if there is none.</summary>
        public Character? Truth(string name) =>
            Call<GetStateResponse>(
                new GetStateRequest { MatchId = Id, Query = new StateQuery { Snapshot = true } })
            .State.Snapshot.Characters.FirstOrDefault(character => character.Name == name);

        /// <summary>Joins as "ada" with a player's token, and waits until it can move.</summary>
        public Player Play(string? address = null, string resumeToken = "")
        {
            var join = new Join { MatchId = Id, Name = "ada", ResumeToken = resumeToken };
            Player player = Own(Own(As("PLAYER", address)).Play(join));
            player.Until(() => player.IsPlaying);
            return player;
        }

        public Puppeteer Puppeteer(string? address = null)
        {
            var watch = new WatchRequest { MatchId = Id };
            Puppeteer host = Own(Own(As("DIRECTOR", address)).Puppeteer(watch));
            host.Until(() => host.Snapshot.Sequence > 0);
            return host;
        }

        public void Dispose()
        {
            for (int i = _owned.Count - 1; i >= 0; i--) _owned[i].Dispose();
            Call<EndMatchResponse>(new EndMatchRequest { MatchId = Id });
            Director.Dispose();
        }

        private T Own<T>(T thing) where T : IDisposable
        {
            _owned.Add(thing);
            return thing;
        }
    }
}
