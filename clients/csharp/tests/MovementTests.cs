using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using Enfilade.Motion;
using Enfilade.V1;
using Google.Protobuf;
using Google.Protobuf.Collections;
using Json = Google.Protobuf.WellKnownTypes.Value;

namespace Enfilade.Tests
{
    /// <summary>The prediction, against what the simulation did with the same inputs.</summary>
    internal static class MovementTests
    {
        private static readonly Json Vectors = Json.Parser.ParseJson(
            File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "movement_vectors.json")));

        private static readonly MatchInfo Match = new()
        {
            TickRate = (uint)Vectors.Get("tick_rate").NumberValue,
            Archetypes = { Vectors.Get("archetype").As<ArchetypeInfo>() },
        };

        private static readonly Navmesh Ground = new(new GetLevelResponse
        {
            Polygons = { Vectors.List("polygons").Select(As<NavPolygon>) },
        });

        public static void FollowsEveryTestVector()
        {
            int ticks = 0;
            foreach (Json vector in Vectors.List("cases"))
            {
                var prediction = new Prediction(Ground, Match, StateOf(vector.Get("start")), 0);
                foreach (var (input, state) in TicksOf(vector))
                {
                    prediction.Apply(input);
                    ExpectAt(prediction, state);
                    ticks++;
                }
            }
            Expect.That(ticks > 0, "the file would have vectors");
            Console.WriteLine($"       {Vectors.List("cases").Count} cases, {ticks} ticks");
        }

        public static void MendsAWrongGuessWithoutAJump()
        {
            Json vector = Vectors.List("cases")[0];
            var ticks = TicksOf(vector).Take(8).ToList();
            PlayerState wrong = StateOf(vector.Get("start"));
            wrong.Character.Position.X += 0.3;
            var prediction = new Prediction(Ground, Match, wrong, 0);
            foreach (var tick in ticks) prediction.Apply(tick.Input);
            Vector3 shown = prediction.Show(0, 1);

            Expect.That(prediction.Reconcile(Match, ticks[2].State, 3) > 0.1, "it would be mended");
            ExpectAt(prediction, ticks[^1].State);
            Expect.Near(prediction.Show(0, 1), shown, 1e-5);
            Expect.Near(prediction.Show(2, 1), prediction.Body.Position, 1e-5);
        }

        public static void InputsThatTheServerStoodInForAreNotCountedTwice()
        {
            Json vector = Vectors.List("cases")[0];
            var ticks = TicksOf(vector).Take(8).ToList();
            var prediction = new Prediction(Ground, Match, StateOf(vector.Get("start")), 0);
            foreach (var tick in ticks) prediction.Apply(tick.Input);
            // Inputs 3 to 5 are held up. The server repeats the second, and then drops them.
            uint now = 0;
            foreach (uint lastInput in new uint[] { 1, 2, 2, 2, 2, 6 })
            {
                PlayerState state = ticks[(int)now++].State;
                state.LastInput = lastInput;
                Expect.Near(prediction.Reconcile(Match, state, now), 0, 0.01);
            }
        }

        public static void InputsThatWereNeverSentAreNotAwaited()
        {
            var standIns = new StandIns();
            Expect.Equal(standIns.Count(tick: 10, lastInput: 5, pending: 3, tickRate: 30), 0);
            Expect.Equal(standIns.Count(tick: 50, lastInput: 8, pending: 3, tickRate: 30), 0);
            Expect.Equal(standIns.Count(tick: 51, lastInput: 8, pending: 4, tickRate: 30), 1);
        }

        public static void InputsMoveNeitherTheDeadNorAClimber()
        {
            PlayerState dead = StateOf(Vectors.List("cases")[0].Get("start"));
            PlayerState climber = dead.Clone();
            dead.Character.Health = 0;
            climber.Character.Action = V1.Action.Ladder;
            foreach (PlayerState state in new[] { dead, climber })
            {
                var prediction = new Prediction(Ground, Match, state, 0);
                prediction.Apply(new PlayerInput { Sequence = 1, MoveX = 1 });
                ExpectAt(prediction, state);
            }
        }

        private static void ExpectAt(Prediction prediction, PlayerState state)
        {
            Expect.Near(prediction.Body.Position, state.Character.Position.ToVector(),
                Vectors.Get("tolerance").NumberValue);
            Expect.Equal(prediction.Body.RollTimer, state.RollTimer);
        }

        private static IEnumerable<(PlayerInput Input, PlayerState State)> TicksOf(Json vector)
        {
            uint sequence = 0;
            foreach (Json run in vector.List("runs"))
            {
                foreach (Json numbers in run.List("states"))
                {
                    PlayerInput input = run.Get("input").As<PlayerInput>();
                    PlayerState state = StateOf(numbers);
                    input.Sequence = state.LastInput = ++sequence;
                    yield return (input, state);
                }
            }
        }

        private static PlayerState StateOf(Json list)
        {
            double[] numbers = list.ListValue.Values.Select(each => each.NumberValue).ToArray();
            var position = new Vec3 { X = numbers[0], Y = numbers[1], Z = numbers[2] };
            return new PlayerState
            {
                Character = new Character { Position = position, Health = 100 },
                Polygon = (uint)numbers[3],
                RollTimer = (uint)numbers[4],
            };
        }

        private static Json Get(this Json json, string key) => json.StructValue.Fields[key];

        private static RepeatedField<Json> List(this Json json, string key) =>
            json.Get(key).ListValue.Values;

        private static T As<T>(this Json json) where T : IMessage, new() =>
            JsonParser.Default.Parse<T>(json.ToString());
    }
}
