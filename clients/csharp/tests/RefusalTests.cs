using System;
using Enfilade.V1;
using Google.Protobuf;

namespace Enfilade.Tests
{
    /// <summary>Each mistake gets an error that names it.</summary>
    internal static class RefusalTests
    {
        public static void AWrongTokenOrRole()
        {
            using var stranger = new Server(Stage.Address, "not-the-token");
            Expect.Ends(stranger.Play(new Join()), StatusCode.Unauthenticated, "token");
            using Server player = Stage.As("PLAYER");
            Expect.Ends(player.Puppeteer(), StatusCode.PermissionDenied, "player's token");
            Expect.Throws<EnfiladeException>(
                () => Call<ListMatchesResponse>(player, new ListMatchesRequest()),
                "PermissionDenied");
        }

        public static void AMatchOrFactionThatIsNotThere()
        {
            using Server server = Stage.As("PLAYER");
            Expect.Ends(server.Play(new Join { MatchId = "zz" }), StatusCode.NotFound, "zz");
            Expect.Ends(
                server.Play(new Join { Faction = "teal" }), StatusCode.InvalidArgument, "teal");
        }

        public static void AServerThatIsNotThere()
        {
            var closed = new Relay();
            closed.Dispose();
            using var server = new Server(closed.Address);
            Expect.Ends(server.Watch(), StatusCode.Unavailable, closed.Address);
            Expect.Throws<EnfiladeException>(
                () => Call<GetMatchResponse>(server, new GetMatchRequest()), closed.Address);
        }

        public static void BadArguments()
        {
            Expect.Throws<ArgumentException>(() => _ = new Server("ftp://localhost"), "HOST:PORT");
            Expect.Throws<ArgumentException>(
                () => _ = new Server(Stage.Address, "a\n"), "line break");
            using var stage = new Stage(Stage.Range);
            Expect.Throws<ArgumentException>(
                () => stage.Director.Play(new Join { Encoding = Encoding.Plain }), "compact");
            Expect.Throws<ArgumentException>(() => stage.Call<Vec3>(new Join()), "no call takes");
            Expect.Throws<ArgumentException>(
                () => stage.Call<Vec3>(new GetMatchRequest()), "gives a GetMatchResponse");
            Player player = stage.Play();
            player.Input.Facing = float.NaN;
            Expect.Throws<InvalidOperationException>(player.Poll, "NaN");
        }

        private static void Call<T>(Server server, IMessage request) where T : IMessage, new() =>
            server.CallAsync<T>(request).GetAwaiter().GetResult();
    }
}
